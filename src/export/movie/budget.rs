//! Finds the best frame rate and quality that fit in a number of bytes. The length never changes.

use std::path::Path;

use super::frames::Frames;
use super::{video, write_pixels};
use crate::error::{Result, error};
use crate::export::Progress;
use crate::input::MovieFormat;
use crate::output::{in_memory, through_a_file};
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

pub fn fit(path: &Path, best: Frames, most: u64, progress: &dyn Progress) -> Result<Vec<u8>> {
    let rung = |&(fps, thrift): &(u32, u8)| {
        let fps = Rate::new(fps, 1).map_or(best.schedule.fps(), |fps| fps.min(best.schedule.fps()));
        Frames { schedule: best.schedule.at_rate(fps), thrift, progress: None, ..best.clone() }
    };
    let mut rungs: Vec<_> = LADDER.iter().map(rung).collect();
    rungs.dedup_by_key(|frames| describe(frames));
    rungs[0].progress = best.progress;

    // Rungs before `first` are too large, and `fitting` is the best known to fit.
    let (mut first, mut end, mut fitting, mut smallest) = (0, rungs.len(), None, (0, 0));
    while first < end {
        let tried = if first == 0 { 0 } else { (first + end) / 2 };
        let bytes = encode(path, &rungs[tried])?;
        if bytes.len() as u64 <= most {
            (end, fitting) = (tried, Some(bytes));
        } else {
            (first, smallest) = (tried + 1, (tried, bytes.len()));
        }
    }
    let Some(bytes) = fitting else {
        let reached = format!("the smallest is {} bytes, at {}", smallest.1, describe(&rungs[smallest.0]));
        let error = error!("{} cannot fit in {most} bytes: {reached}", path.display());
        return Err(error.help("make it shorter or smaller"));
    };
    progress.frames_dropped((best.schedule.count() - rungs[end].schedule.count()) as usize);
    progress.note(&format!(
        "{}: {} bytes of {most}, at {}",
        path.display(),
        bytes.len(),
        describe(&rungs[end])
    ));
    Ok(bytes)
}

fn encode(path: &Path, frames: &Frames) -> Result<Vec<u8>> {
    match frames.movie.format {
        MovieFormat::Pixels(format) => in_memory(&mut |out| write_pixels(frames, format, path, out)),
        MovieFormat::Video(format) => through_a_file(&|file| video::write(frames, format, file)),
    }
}

fn describe(frames: &Frames) -> String {
    let quality = match (frames.movie.format, frames.colors()) {
        (MovieFormat::Video(format), _) => format!("CRF {}", video::rate_factor(format, frames.thrift)),
        (_, Some(colors)) => format!("{colors} colours"),
        (_, None) => "full colour".into(),
    };
    format!("{} fps with {quality}", frames.schedule.fps())
}
