//! An animation as vectors, which has a stretch of time instead of frames.

use std::ops::RangeInclusive;

use crate::animation::{FrameSequence, Schedule};
use crate::engine::Paper;
use crate::error::{Error, ErrorKind, Result, error};
use crate::formats::export::Export;
use crate::playback::{PlayRange, Speed};
use crate::time::Time;

pub const TOLERANCES: RangeInclusive<f64> = 0.02..=10.0;

#[derive(Debug)]
pub struct Vector<'a> {
    pub sequence: &'a FrameSequence,
    pub range: PlayRange,
    speed: Speed,
    /// How far any one property may stray between its keys, in units.
    pub tolerance: f64,
}

pub fn check_vector(export: &Export, _: &dyn Fn(Error)) -> Result<()> {
    let lengths = export
        .sequences
        .iter()
        .map(|sequence| Vector::new(sequence, export).map(|vector| vector.range.to() - vector.range.from()));
    /// Its keys are all held in memory, here and by whatever plays it.
    const LONGEST: Time = Time::from_millis(600_000);
    if lengths.collect::<Result<Vec<_>>>()?.into_iter().fold(Time::ZERO, |sum, length| sum + length) > LONGEST
    {
        return Err(error!("this is over the limit of 10 minutes for animated SVG and Lottie")
            .of_kind(ErrorKind::Limit));
    }
    let has_holes = |sequence: &FrameSequence| sequence.skin().paper == Some(Paper::Transparent);
    if export.sequences.iter().any(|sequence| has_holes(sequence) != has_holes(export.first())) {
        return Err(error!("the eyes can be holes in all of a set or in none, and these skins differ")
            .help("choose with --paper"));
    }
    Ok(())
}

impl<'a> Vector<'a> {
    pub fn new(sequence: &'a FrameSequence, export: &Export) -> Result<Self> {
        let tolerance = export.options.tolerance;
        let Schedule::Even { range, speed, .. } = sequence.schedule else {
            return Err(error!("it has no frames to pick with `at` or `keyframes`")
                .help("`from` and `to` pick a part"));
        };

        if !TOLERANCES.contains(&tolerance) {
            return Err(error!(
                "the tolerance is outside the range {} to {}",
                TOLERANCES.start(),
                TOLERANCES.end()
            ));
        }
        Ok(Self { sequence, range, speed, tolerance })
    }

    /// When a timeline time comes in the output. One outside the range gives its nearer end.
    pub fn output_time(&self, time: Time) -> Time {
        self.speed.rate().time_to_play(time.clamp(self.range.from(), self.range.to()) - self.range.from())
    }

    /// The time that stands for the whole: the poster of the state that it starts in, as far as that is shown.
    pub fn poster(&self) -> Time {
        let mut spans = self.sequence.montage.spans();
        let opening = spans.find(|span| span.end > self.range.from());
        let poster =
            opening.map(|span| (span.start + span.state.poster()).min(span.end - Time::from_nanos(1)));
        poster.filter(|&time| self.range.contains(time)).unwrap_or(self.range.from())
    }

    pub fn has_true_holes(&self) -> bool {
        self.sequence.skin().paper == Some(Paper::Transparent)
    }
}
