//! How a looping timeline returns to its opening.

use super::frame::Dot;
use super::life::{Life, Phases};
use super::moment::Moment;
use super::pose::Pose;
use crate::math::{Lerp, ease_in_out3, sat};
use crate::time::Time;

/// Drift closes over the loop's last seconds: slowly enough that it does not look hurried.
const LIFE_CLOSES_OVER: f64 = 6.0;

#[derive(Debug)]
pub struct WayBack {
    start: Time,
    end: Time,
    opening: Moment,
    route: Route,
    winding: f64,
}

/// What the pose has to do to get back.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Route {
    /// It repeats by itself.
    Stay,
    /// The opening state is still running, so its dots can travel home instead of cross-fading.
    Rewind,
    Blend,
}

impl WayBack {
    /// It takes the last `length` before `end`. `moment` gives what the timeline would show without it.
    pub fn new(end: Time, length: Time, route: Route, moment: impl Fn(Time) -> Moment) -> Self {
        let length = length.min(end);
        let mut opening = moment(Time::ZERO);
        opening.pose.sources().for_each(|source| source.change = u32::MAX);
        // A body that is still turning is best met half way.
        let midway = moment(end - Time::from_nanos(length.nanos() / 2));
        let winding = midway.pose.winding_toward(&opening.pose);
        opening.dials = opening.dials.wound_toward(&midway.dials);
        Self { start: end - length, end, opening, route, winding }
    }

    pub fn apply(&self, time: Time, moment: Moment) -> Moment {
        if time <= self.start {
            return moment;
        }
        let (weight, opening) = (self.weight(time), &self.opening);
        let blended = moment.pose.blend(&opening.pose, weight, self.winding);
        Moment {
            pose: match self.route {
                Route::Stay => moment.pose,
                Route::Rewind => Pose { dots: self.rewind(&moment.pose.dots, weight), ..blended },
                Route::Blend => blended,
            },
            dials: moment.dials.lerp(&opening.dials, weight),
            look: moment.look.lerp(&opening.look, weight),
            tint: moment.tint.lerp(&opening.tint, weight),
        }
    }

    /// A dot that the opening lacks, or has not yet lit, fades where it is.
    fn rewind(&self, dots: &[Dot], weight: f64) -> Vec<Dot> {
        let rewind = |dot: &Dot| {
            let is_its_own = |home: &&Dot| home.source.index == dot.source.index && home.opacity > 0.0;
            let home = self
                .opening
                .pose
                .dots
                .iter()
                .find(is_its_own)
                .copied()
                .unwrap_or(Dot { opacity: 0.0, ..*dot });
            let [radius, opacity] = [dot.radius, dot.opacity].lerp(&[home.radius, home.opacity], weight);
            Dot { center: dot.center.lerp(&home.center, weight), radius, opacity, ..*dot }
        };
        dots.iter().map(rewind).collect()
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
