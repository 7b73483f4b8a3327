//! The compiled timeline.

use super::State;
use super::blink::Blinks;
use super::catalog::BADGE_BLUE;
use super::coloring::{Paper, Tint};
use super::face::Look;
use super::frame::Frame;
use super::glide::Glides;
use super::life::Phases;
use super::moment::{Moment, Surroundings};
use super::script::{Change, Script};
use super::story::{SKIN_GLIDE, Story};
use super::way_back::WayBack;
use crate::color::Rgb;
use crate::time::Time;

const LOOK_GLIDE: Time = Time::from_millis(240);

/// An immutable animation. Frozen fades, eye offsets and blinks are all settled when it is
/// compiled, so any thread may sample any time in any order.
#[derive(Debug)]
pub struct Timeline {
    duration: Time,
    story: Story,
    looks: Glides<Look>,
    tints: Glides<Tint>,
    phases: Phases,
    scheduled_blinks: Blinks,
    forced_blinks: Blinks,
    badge_color: Rgb,
    eyes_are_holes: bool,
    way_back: Option<WayBack>,
}

impl Timeline {
    pub fn compile(mut script: Script) -> Self {
        script.changes.sort_by_key(|&(time, _)| time);
        let Script { skin, duration, .. } = &script;
        let tint = |color| Tint::new(color, skin.paper, script.background);
        let mut tints = Glides::new(tint(skin.color), SKIN_GLIDE);
        let mut looks = Glides::new(Look::FREE, LOOK_GLIDE);
        for (time, change) in &script.changes {
            match change {
                Change::Color(color) => tints.set(*time, tint(Some(*color))),
                Change::Look(look) => looks.set(*time, *look),
                Change::State(_) | Change::Shape(_) | Change::Expression(_) => {}
            }
        }
        let story = Story::new(&script);
        let seed = skin.seed.unwrap_or(0);
        let timeline = Self {
            way_back: None,
            duration: *duration,
            looks,
            tints,
            phases: Phases::new(seed),
            scheduled_blinks: Blinks::scheduled(seed, duration.seconds()),
            forced_blinks: Blinks::forced(story.forced_blinks()),
            story,
            badge_color: skin.badge.unwrap_or(BADGE_BLUE),
            eyes_are_holes: skin.paper == Some(Paper::Transparent),
        };
        if script.looped { timeline.joined() } else { timeline }
    }

    fn joined(mut self) -> Self {
        let pose_repeats =
            self.story.period.is_some_and(|period| self.duration.nanos() % period.nanos() == 0);
        let length = self.state(Time::ZERO).fade();
        self.way_back = Some(WayBack::new(self.duration, length, pose_repeats, |time| self.moment(time)));
        self.scheduled_blinks.finish_by(self.duration.seconds());
        self.forced_blinks.finish_by(self.duration.seconds());
        self
    }

    /// A time outside a loop wraps round, and outside any other timeline it gives the nearer end.
    fn within(&self, time: Time) -> Time {
        match self.way_back {
            Some(_) => Time::from_nanos(time.nanos().checked_rem_euclid(self.duration.nanos()).unwrap_or(0)),
            None => time.min(self.duration).max(Time::ZERO),
        }
    }

    pub fn duration(&self) -> Time {
        self.duration
    }

    pub fn state(&self, time: Time) -> State {
        self.story.state(self.within(time))
    }

    pub fn sample(&self, time: Time) -> Frame {
        let (asked, time) = (time, self.within(time));
        let seconds = time.seconds();
        let (moment, life) = match &self.way_back {
            Some(way_back) => (way_back.apply(time, self.moment(time)), way_back.life(&self.phases, time)),
            None => (self.moment(time), self.phases.life_at(seconds)),
        };
        moment.into_frame(&Surroundings {
            time: asked,
            state: self.state(time),
            life,
            lid: self.scheduled_blinks.lid(seconds).min(self.forced_blinks.lid(seconds)),
            badge_color: self.badge_color,
            eyes_are_holes: self.eyes_are_holes,
        })
    }

    fn moment(&self, time: Time) -> Moment {
        Moment { pose: self.story.pose(time), look: self.looks.at(time), tint: self.tints.at(time) }
    }
}
