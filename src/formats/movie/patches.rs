//! What GIF, APNG and WebP share: changed rectangles, merged frames and delays that add up exactly.

use std::io;

use crate::draw::{Picture, PixelBox, Quantiser};
use crate::formats::frames::Frames;
use crate::formats::pipeline;

/// The part of a frame that has to be stored.
pub struct Patch {
    pub region: PixelBox,
    pub picture: Picture,
    /// Its transparent pixels keep what was there; otherwise it replaces the region.
    pub is_overlay: bool,
}

impl Patch {
    pub fn whole(picture: &Picture) -> Self {
        Self::replacing(picture, picture.whole())
    }

    pub fn replacing(picture: &Picture, region: PixelBox) -> Self {
        Self { region, picture: picture.crop(region), is_overlay: false }
    }

    /// What turns `before` into `picture`, given a region that holds all their differences.
    pub fn between(before: &Picture, picture: &Picture, region: PixelBox) -> Self {
        match picture.overlay_on(before, region) {
            Some(picture) => Self { region, picture, is_overlay: true },
            None => Self::replacing(picture, region),
        }
    }
}

/// A frame, and what it follows.
pub struct NextFrame<'a> {
    pub picture: &'a Picture,
    /// The frame before, and where this one differs from it.
    pub since: Option<(&'a Picture, PixelBox)>,
}

/// Encodes each changed frame in parallel, and hands them to `write` in order, each with its delay.
///
/// Delays are in ticks of which a second has `ticks_a_second`, and fit in 16 bits. They are
/// differences of rounded times, so rounding never adds up.
pub fn encode_changes<T: Send>(
    frames: &Frames,
    quantiser: Option<&Quantiser>,
    ticks_a_second: u32,
    encode: impl Fn(NextFrame) -> io::Result<T> + Sync,
    mut write: impl FnMut(T, u16) -> io::Result<()>,
) -> io::Result<()> {
    let schedule = &frames.schedule;
    let tick = |index| schedule.tick(index, ticks_a_second);
    let end = tick(schedule.count());
    // Browsers stretch a delay of 10 ms or less to 100 ms, so a last frame cut that short is left out.
    let is_too_brief = |ticks: u64| ticks * 100 <= ticks_a_second.into();
    let ends_in_a_sliver =
        schedule.count() > 1 && is_too_brief(end - tick(schedule.count() - 1)) && !is_too_brief(tick(1));
    let most_merged = (u64::from(u16::MAX) / (tick(1) + 1) - 1).max(1) as u32;

    let draw = |index| {
        let picture = frames.picture(index);
        quantiser.map(|quantiser| quantiser.posterise(&picture)).unwrap_or(picture)
    };
    let compare = |index: u32, before: Option<&Picture>, picture: &Picture| {
        frames.frame_done();
        let forced = index.is_multiple_of(most_merged).then_some(PixelBox::FIRST_PIXEL);
        let since = match before {
            Some(before) => Some((before, picture.changed_from(before).or(forced)?)),
            None => None,
        };
        Some((tick(index), encode(NextFrame { picture, since })))
    };
    let mut showing: Option<(u64, T)> = None;
    let mut end_showing = |showing: Option<(u64, T)>, at: u64| {
        showing.map_or(Ok(()), |(start, encoded)| write(encoded, (at - start) as u16))
    };
    pipeline::in_pairs(
        schedule.count() - u32::from(ends_in_a_sliver),
        draw,
        compare,
        |changed| match changed {
            Some((start, encoded)) => end_showing(showing.replace((start, encoded?)), start),
            None => Ok(()),
        },
    )?;
    end_showing(showing, end)
}
