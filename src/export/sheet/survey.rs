//! A first look at a sheet's frames: their trimmed boxes, which are equal, and how they group.

use std::borrow::Cow;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::Range;

use crate::draw::{Picture, Region};
use crate::engine::Cue;
use crate::error::{Error, Result};
use crate::export::{Progress, pipeline};
use crate::job::{Animation, Sheet};
use crate::time::Time;

/// Sprites are kept up to this much, and drawn again after that.
const MOST_KEPT_BYTES: usize = 32 << 20;

pub struct Survey<'a> {
    pub frames: Vec<Surveyed<'a>>,
    /// They cover `frames`, in order.
    pub groups: Vec<Group>,
}

pub struct Surveyed<'a> {
    animation: &'a Animation,
    cue: Cue,
    /// The part of the canvas that goes in the sheet.
    pub trim: Region,
    /// Equal for equal sprites.
    pub fingerprint: u64,
    kept: Option<Picture>,
}

/// One named animation of the atlas.
pub struct Group {
    pub name: String,
    pub frames: Range<usize>,
}

impl<'a> Survey<'a> {
    pub fn new(sheet: &Sheet, animations: &'a [Animation], progress: &dyn Progress) -> Result<Self> {
        let (mut frames, mut groups, mut room) = (Vec::new(), Vec::new(), MOST_KEPT_BYTES);
        for (reel, animation) in sheet.reels.iter().zip(animations) {
            for chapter in reel.stage.montage.chapters() {
                let [start, end] = [
                    chapter.start,
                    if chapter.end < animation.duration() { chapter.end } else { Time::from_nanos(i64::MAX) },
                ]
                .map(|time| frames.len() + reel.schedule.frames_before(time) as usize);
                groups.extend((start < end).then_some(Group { name: chapter.name, frames: start..end }));
            }
            let look = |index| {
                let cue = reel.schedule.cue(index);
                let picture = animation.paint(cue);
                let trim = if sheet.is_grid {
                    picture.whole()
                } else {
                    picture.drawn().unwrap_or(Region::FIRST_PIXEL)
                };
                let (sprite, mut hasher) = (picture.crop(trim), DefaultHasher::new());
                sprite.hash(&mut hasher);
                progress.frame_done();
                Surveyed { animation, cue, trim, fingerprint: hasher.finish(), kept: Some(sprite) }
            };
            pipeline::in_order(reel.schedule.count(), look, |mut frame| {
                room = room
                    .saturating_sub(frame.kept.as_ref().map_or(0, |sprite| 2 * size_of_val(sprite.runs())));
                frame.kept.take_if(|_| room == 0);
                frames.push(frame);
                Ok::<_, Error>(())
            })?;
        }
        Ok(Self { frames, groups })
    }

    pub fn sprite(&self, frame: usize) -> Cow<'_, Picture> {
        let Surveyed { animation, cue, trim, kept, .. } = &self.frames[frame];
        kept.as_ref().map_or_else(|| Cow::Owned(animation.paint(*cue).crop(*trim)), Cow::Borrowed)
    }
}
