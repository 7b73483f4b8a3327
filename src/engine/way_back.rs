//! How a looping timeline returns to its opening.

use super::life::{Life, Phases};
use super::moment::Moment;
use crate::math::{Lerp, ease_in_out3, sat};
use crate::time::Time;

/// Drift closes over the loop's last seconds: slowly enough that it does not look hurried.
const LIFE_CLOSES_OVER: f64 = 6.0;

#[derive(Debug)]
pub struct WayBack {
    start: Time,
    end: Time,
    opening: Moment,
    /// `None` if the pose repeats by itself and needs no help.
    winding: Option<f64>,
}

impl WayBack {
    /// It takes the last `length` before `end`. `moment` gives what the timeline would show without it.
    pub fn new(end: Time, length: Time, pose_repeats: bool, moment: impl Fn(Time) -> Moment) -> Self {
        let length = length.min(end);
        let mut opening = moment(Time::ZERO);
        opening.pose.sources().for_each(|source| source.change = u32::MAX);
        // A body that is still turning is best met half way.
        let midway = moment(end - Time::from_nanos(length.nanos() / 2));
        let winding = (!pose_repeats).then(|| midway.pose.winding_toward(&opening.pose));
        Self { start: end - length, end, opening, winding }
    }

    pub fn apply(&self, time: Time, moment: Moment) -> Moment {
        if time <= self.start {
            return moment;
        }
        let (weight, opening) = (self.weight(time), &self.opening);
        Moment {
            pose: match self.winding {
                Some(winding) => moment.pose.blend(&opening.pose, weight, winding),
                None => moment.pose,
            },
            look: moment.look.lerp(&opening.look, weight),
            tint: moment.tint.lerp(&opening.tint, weight),
        }
    }

    /// Slowly cross-fades to the motion that leads up to time 0, which keeps drift within its usual
    /// reach and leaves the way back next to nothing to do.
    pub fn life(&self, phases: &Phases, time: Time) -> Life {
        let (seconds, end) = (time.seconds(), self.end.seconds());
        let progress = sat(1.0 - (end - seconds) / end.min(LIFE_CLOSES_OVER));
        let leading_up = phases.life_at(seconds - end).lerp(&phases.life_at(0.0), self.weight(time));
        phases.life_at(seconds).lerp(&leading_up, progress * progress * (3.0 - 2.0 * progress))
    }

    fn weight(&self, time: Time) -> f64 {
        ease_in_out3((time - self.start).fraction_of(self.end - self.start))
    }
}
