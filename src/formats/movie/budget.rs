//! Finds the best frame rate and quality that fit in a number of bytes. The length never changes.

use crate::animation::Schedule;
use crate::error::{ErrorKind, Result, error};
use crate::formats::format::Quality;
use crate::formats::frames::Frames;
use crate::time::Rate;

/// From best to smallest: the highest frame rate, and the thrift. Each rung gives up whichever
/// shows less, and none takes anything back, so sizes fall and the ladder can be bisected.
const LADDER: [(u32, u8); 13] = [
    (240, 0),
    (240, 1),
    (50, 2),
    (30, 2),
    (25, 3),
    (20, 3),
    (20, 4),
    (15, 4),
    (12, 4),
    (10, 4),
    (10, 5),
    (8, 5),
    (5, 5),
];

pub struct Fitted {
    pub bytes: Vec<u8>,
    pub schedule: Schedule,
    /// Such as "20 fps with 64 colours".
    pub choice: String,
}

pub fn fit(
    best: &Frames,
    most: u64,
    quality: Quality,
    encode: impl Fn(&Frames) -> Result<Vec<u8>>,
) -> Result<Fitted> {
    let describe = |frames: &Frames| format!("{} fps with {}", frames.schedule.fps(), quality(frames.thrift));
    let rung = |&(fps, thrift): &(u32, u8)| {
        let fps = Rate::new(fps, 1).map_or(best.schedule.fps(), |fps| fps.min(best.schedule.fps()));
        Frames { schedule: best.schedule.at_rate(fps), thrift, frame_done: &|| (), ..best.clone() }
    };
    let mut rungs: Vec<_> = LADDER.iter().map(rung).collect();
    rungs.dedup_by_key(|frames| describe(frames));
    rungs[0].frame_done = best.frame_done;

    // Rungs before `first` are too large, and `fitting` is the best known to fit.
    let (mut first, mut end, mut fitting, mut smallest) = (0, rungs.len(), None, (0, 0));
    while first < end {
        let tried = if first == 0 { 0 } else { (first + end) / 2 };
        let bytes = encode(&rungs[tried])?;
        if bytes.len() as u64 <= most {
            (end, fitting) = (tried, Some(bytes));
        } else {
            (first, smallest) = (tried + 1, (tried, bytes.len()));
        }
    }
    let Some(bytes) = fitting else {
        let reached = format!("the smallest is {} bytes, at {}", smallest.1, describe(&rungs[smallest.0]));
        let error = error!("it cannot fit in {most} bytes: {reached}").of_kind(ErrorKind::Limit);
        return Err(error.help("make it shorter or smaller"));
    };
    Ok(Fitted { bytes, schedule: rungs[end].schedule.clone(), choice: describe(&rungs[end]) })
}
