//! The sequence of states, with their fades, dressed in gliding shapes and expressions.

use super::State;
use super::catalog::{NEUTRAL, SHAPES};
use super::glide::Glides;
use super::pose::Pose;
use super::script::Script;
use super::skin::Change;
use super::wardrobe::{Mix, Wardrobe};
use crate::math::ease_out5;
use crate::time::Time;
use std::ops::Range;

pub const SKIN_GLIDE: Time = Time::from_millis(450);

#[derive(Debug)]
pub struct Story {
    /// Never empty; the first starts at 0.
    acts: Vec<Act>,
    wardrobe: Wardrobe,
    shapes: Glides<Mix>,
    expressions: Glides<Mix>,
    /// The period of a state that loops alone. It starts that far in, already in steady motion.
    pub period: Option<Time>,
}

/// One run of a state.
#[derive(Debug)]
struct Act {
    start: Time,
    state: State,
    fade: Option<Fade>,
}

#[derive(Debug)]
struct Fade {
    /// What was on screen, if the change came inside another fade. Otherwise the act before runs on.
    frozen: Option<Box<Pose>>,
    winding: f64,
}

impl Story {
    /// The script's changes must be in time order.
    pub fn new(script: &Script) -> Self {
        let mut wardrobe = Wardrobe::default();
        let shape = wardrobe.add_shape(script.skin.shape.as_ref().unwrap_or(&SHAPES[0].value));
        let expression = wardrobe.add_expression(&script.skin.expression.unwrap_or(NEUTRAL));
        let mut story = Self {
            acts: vec![Act { start: Time::ZERO, state: State::Idle, fade: None }],
            wardrobe,
            shapes: Glides::new(shape, SKIN_GLIDE),
            expressions: Glides::new(expression, SKIN_GLIDE),
            period: None,
        };
        let mut changes = script.changes.iter().peekable();
        while let Some((_, change)) = changes.next_if(|(time, _)| *time == Time::ZERO) {
            story.apply(Time::ZERO, change);
        }
        story.prepare(Time::ZERO);
        for (time, change) in changes {
            story.apply(*time, change);
            story.prepare(*time);
        }
        if let ([only], true) = (story.acts.as_slice(), script.looped.is_some()) {
            story.period = only.state.period();
        }
        story
    }

    fn apply(&mut self, time: Time, change: &Change) {
        match change {
            Change::State(state) => self.begin(time, *state),
            Change::Shape(shape) => self.shapes.set(time, self.wardrobe.add_shape(shape)),
            Change::Expression(face) => self.expressions.set(time, self.wardrobe.add_expression(face)),
            Change::Color(_) | Change::Look(_) => {}
        }
    }

    /// Solves the eye fits for all that can be on screen from `time` until the next change.
    fn prepare(&mut self, time: Time) {
        let [shapes, expressions] = [&self.shapes, &self.expressions]
            .map(|glides| [time, time + SKIN_GLIDE].map(|time| glides.at(time)));
        let last = self.acts.len() - 1;
        let still_running = self.running_fade(last, time).is_some_and(|fade| fade.frozen.is_none());
        for act in &self.acts[last - usize::from(still_running)..] {
            self.wardrobe.prepare(act.state, &shapes, &expressions);
        }
    }

    fn begin(&mut self, start: Time, state: State) {
        // A state that is replaced as it starts was never on screen.
        self.acts.pop_if(|act| act.start == start);
        let fade = self.acts.len().checked_sub(1).map(|last| {
            let frozen =
                self.running_fade(last, start).map(|_| Box::new(self.pose(start).without_remnants()));
            // At the start itself, a rotation of exactly half a turn would be a toss-up.
            let instant = Time::from_nanos(1000);
            let origin = frozen.as_deref().cloned().unwrap_or_else(|| self.solo(last, start + instant));
            Fade { frozen, winding: origin.winding_toward(&state.pose(instant)) }
        });
        self.acts.push(Act { start, state, fade });
    }

    fn running_fade(&self, index: usize, time: Time) -> Option<&Fade> {
        let act = &self.acts[index];
        act.fade.as_ref().filter(|_| time < act.start + act.state.fade())
    }

    fn act_at(&self, time: Time) -> usize {
        self.acts.partition_point(|act| act.start <= time).saturating_sub(1)
    }

    /// One act's own pose, with no fade.
    fn solo(&self, index: usize, time: Time) -> Pose {
        let act = &self.acts[index];
        let mut pose = act.state.pose(time - act.start + self.period.unwrap_or_default());
        self.wardrobe.dress(&mut pose, act.state, &self.shapes.at(time), &self.expressions.at(time));
        pose.sources().for_each(|source| source.change = index as u32);
        pose
    }

    pub fn pose(&self, time: Time) -> Pose {
        let index = self.act_at(time);
        let (act, pose) = (&self.acts[index], self.solo(index, time));
        let Some(fade) = self.running_fade(index, time) else { return pose };
        let weight = ease_out5((time - act.start).fraction_of(act.state.fade()));
        match &fade.frozen {
            Some(origin) => origin.blend(&pose, weight, fade.winding),
            None => self.solo(index - 1, time).blend(&pose, weight, fade.winding),
        }
    }

    pub fn state(&self, time: Time) -> State {
        self.acts[self.act_at(time)].state
    }

    /// Whether one state is alone on screen at `opens`, and all through `span`.
    pub fn is_as_it_opened(&self, opens: Time, span: Range<Time>) -> bool {
        let [first, last] = [opens, span.start].map(|time| self.act_at(time));
        self.act_at(span.end - Time::from_nanos(1)) == last
            && self.running_fade(first, opens).or(self.running_fade(last, span.start)).is_none()
            && self.acts[last].state == self.acts[first].state
    }

    /// When a change of state forces a blink, in seconds.
    pub fn forced_blinks(&self) -> Vec<f64> {
        let blinking = self.acts.iter().skip(1).filter(|act| act.state.blinks_on_entry());
        blinking.map(|act| act.start.seconds()).collect()
    }
}
