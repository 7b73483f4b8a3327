//! How a looping timeline returns to its opening.

use std::ops::Range;

use super::blended_pose::BlendedPose;
use super::face::Look;
use super::frame::Dot;
use super::life::{Life, Phases};
use super::pose::Pose;
use super::rig::Overrides;
use crate::math::{Gap, Lerp, ease_in_out3, sat, turned_toward};
use crate::time::Time;

/// Drift closes over the loop's last seconds: slowly enough that it does not look hurried.
const LIFE_CLOSES_OVER: f64 = 6.0;

/// Values this near each other are the same but for rounding.
const ROUNDING: f64 = 1e-6;

#[derive(Debug)]
pub struct LoopClosure {
    /// The part of the timeline that loops.
    pub part: Range<Time>,
    start: Time,
    opening: BlendedPose,
    /// Where the part would end with no way back. What is there as it opened is left alone.
    ending: BlendedPose,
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

impl LoopClosure {
    /// It takes the last `length` of `part`. `blended` gives what the timeline would show without it.
    pub fn new(part: Range<Time>, length: Time, route: Route, blended: impl Fn(Time) -> BlendedPose) -> Self {
        let mut opening = blended(part.start);
        opening.pose.sources().for_each(|source| source.change = !source.change);
        // A body that is still turning is best met half way.
        let midway = blended(part.end - Time::from_nanos(length.nanos() / 2));
        let winding = midway.pose.winding_toward(&opening.pose);
        opening.overrides = opening.overrides.wound_toward(&midway.overrides);
        Self { start: part.end - length, ending: blended(part.end), part, opening, route, winding }
    }

    pub fn apply(&self, time: Time, now: BlendedPose) -> BlendedPose {
        if time <= self.start {
            return now;
        }
        let Self { opening, ending, .. } = self;
        let weight = self.weight(time);
        let share = |gap: f64| if gap < ROUNDING { 0.0 } else { weight };
        let quantity = |quantity: usize| {
            let gap = ending
                .overrides
                .effect(quantity, &opening.overrides)
                .gap(&opening.overrides.effect(quantity, &opening.overrides));
            now.overrides.0[quantity].lerp(&opening.overrides.0[quantity], share(gap))
        };
        let last_look = Look { spin: turned_toward(ending.look.spin, opening.look.spin), ..ending.look };
        BlendedPose {
            overrides: Overrides(std::array::from_fn(quantity)),
            look: now.look.lerp(&opening.look, share(last_look.gap(&opening.look))),
            tint: now.tint.lerp(&opening.tint, share(ending.tint.gap(&opening.tint))),
            pose: if self.route == Route::Stay { now.pose } else { self.pose(now.pose, weight) },
        }
    }

    fn pose(&self, now: Pose, weight: f64) -> Pose {
        let (opening, ending) = (&self.opening.pose, &self.ending.pose);
        let mut pose = now.blend(opening, weight, self.winding);
        if self.route == Route::Rewind {
            pose.dots = self.rewind(&now.dots, weight);
        }
        macro_rules! keep_what_closes {
            ($($($field:tt).+),+) => {$(
                if ending.$($field).+.gap(&opening.$($field).+) < ROUNDING {
                    pose.$($field).+ = now.$($field).+;
                }
            )+};
        }
        keep_what_closes!(profile, center, face.gaze, face.split, face.eyes, face_opacity, eye_offset);
        keep_what_closes!(badge_radius, notch_radius, posture, wander, blinking);
        if turned_toward(ending.rotation, opening.rotation).gap(&opening.rotation) < ROUNDING {
            pose.rotation = now.rotation;
        }
        if opening.dots.iter().chain(&ending.dots).all(|dot| dot.opacity == 0.0) {
            pose.dots = now.dots;
        }
        if opening.arcs.iter().chain(&ending.arcs).all(|arc| arc.opacity == 0.0) {
            pose.arcs = now.arcs;
        }
        pose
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

    /// Slowly cross-fades to the motion that leads up to the opening, which keeps drift within its usual
    /// reach and leaves the way back next to nothing to do.
    pub fn life(&self, phases: &Phases, time: Time) -> Life {
        let [seconds, opens, end] = [time, self.part.start, self.part.end].map(Time::seconds);
        let progress = sat(1.0 - (end - seconds) / (end - opens).min(LIFE_CLOSES_OVER));
        let leading_up =
            phases.life_at(seconds - end + opens).lerp(&phases.life_at(opens), self.weight(time));
        phases.life_at(seconds).lerp(&leading_up, progress * progress * (3.0 - 2.0 * progress))
    }

    fn weight(&self, time: Time) -> f64 {
        ease_in_out3((time - self.start).fraction_of(self.part.end - self.start))
    }
}
