//! An animation as vectors, which has a stretch of time instead of frames.

use super::reel::Reel;
use super::schedule::Schedule;
use crate::engine::Paper;
use crate::error::{Result, error};
use crate::input::{Format, Settings, VectorFormat};
use crate::playback::{PlayRange, Speed};
use crate::time::Time;

#[derive(Debug)]
pub struct Vector {
    pub reel: Reel,
    pub format: VectorFormat,
    pub range: PlayRange,
    speed: Speed,
    /// How far any one property may stray between its keys, in units.
    pub tolerance: f64,
}

impl Vector {
    pub fn new(reel: Reel, format: VectorFormat, settings: &Settings) -> Result<Self> {
        /// Its keys are all held in memory, here and by whatever plays it.
        const LONGEST: Time = Time::from_millis(600_000);
        let Schedule::Even { range, speed, .. } = reel.schedule else {
            return Err(error!("{} has no frames to pick with `at` or `keyframes`", Format::Vector(format))
                .help("`from` and `to` pick a part"));
        };
        if range.to() - range.from() > LONGEST {
            return Err(error!("this is over the limit of 10 minutes for animated SVG and Lottie"));
        }
        Ok(Self { reel, format, range, speed, tolerance: settings.tolerance.unwrap_or(0.25) })
    }

    /// When a timeline time comes in the output. One outside the range gives its nearer end.
    pub fn output_time(&self, time: Time) -> Time {
        self.speed.rate().time_to_play(time.clamp(self.range.from(), self.range.to()) - self.range.from())
    }

    /// The time that stands for the whole: the poster of the state that it starts in, as far as that is shown.
    pub fn poster(&self) -> Time {
        let mut spans = self.reel.stage.montage.spans();
        let opening = spans.find(|span| span.block.end() > self.range.from());
        let poster = opening
            .map(|span| (span.block.start + span.state.poster()).min(span.block.end() - Time::from_nanos(1)));
        poster.filter(|&time| self.range.contains(time)).unwrap_or(self.range.from())
    }

    pub fn has_true_holes(&self) -> bool {
        self.reel.stage.skin.paper == Some(Paper::Transparent)
    }
}
