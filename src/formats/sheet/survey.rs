//! A first look at a sheet's frames: their trimmed boxes, which are equal, and how they group.

use std::borrow::Cow;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::Range;

use super::plan::Sheet;
use crate::animation::Animation;
use crate::draw::{Picture, PixelBox};
use crate::engine::SampleTime;
use crate::error::{Error, Result};
use crate::formats::pipeline;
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
    instant: SampleTime,
    /// The part of the canvas that goes in the sheet.
    pub trim: PixelBox,
    /// Equal for equal sprites.
    pub fingerprint: u64,
    kept: Option<Picture>,
}

/// One named animation of the atlas.
pub struct Group {
    pub name: String,
    pub frames: Range<usize>,
    /// Only a whole is joined to itself, so the parts of a story do not.
    pub repeats: bool,
}

impl<'a> Survey<'a> {
    pub fn new(sheet: &Sheet, animations: &'a [Animation], frame_done: &(dyn Fn() + Sync)) -> Result<Self> {
        let (mut frames, mut groups, mut room) = (Vec::new(), Vec::new(), MOST_KEPT_BYTES);
        for (sequence, animation) in sheet.sequences.iter().zip(animations) {
            for chapter in sequence.montage.chapters() {
                let [start, end] = [
                    chapter.start,
                    if chapter.end < animation.duration() { chapter.end } else { Time::from_nanos(i64::MAX) },
                ]
                .map(|time| frames.len() + sequence.schedule.frames_before(time) as usize);
                let repeats = sequence.style.looped && end - start == sequence.schedule.count() as usize;
                groups.extend((start < end).then_some(Group {
                    name: chapter.name,
                    frames: start..end,
                    repeats,
                }));
            }
            let look = |index| {
                let instant = sequence.schedule.instant(index);
                let picture = animation.paint(instant);
                let trim = if sheet.is_grid {
                    picture.whole()
                } else {
                    picture.drawn().unwrap_or(PixelBox::FIRST_PIXEL)
                };
                let (sprite, mut hasher) = (picture.crop(trim), DefaultHasher::new());
                sprite.hash(&mut hasher);
                frame_done();
                Surveyed { animation, instant, trim, fingerprint: hasher.finish(), kept: Some(sprite) }
            };
            pipeline::in_order(sequence.schedule.count(), look, |mut frame| {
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
        let Surveyed { animation, instant, trim, kept, .. } = &self.frames[frame];
        kept.as_ref().map_or_else(|| Cow::Owned(animation.paint(*instant).crop(*trim)), Cow::Borrowed)
    }
}
