//! The sequence of states, with their fades, dressed in gliding shapes and expressions.

use std::ops::Range;

use super::catalog::{NEUTRAL, SHAPES};
use super::glide::Glides;
use super::pose::Pose;
use super::skin::Change;
use super::skin_table::{Mix, SkinTable};
use super::state::State;
use super::timeline_spec::TimelineSpec;
use crate::math::ease_out5;
use crate::time::Time;

pub const SKIN_GLIDE: Time = Time::from_millis(450);

#[derive(Debug)]
pub struct StateTrack {
    /// Never empty; the first starts at 0.
    runs: Vec<StateRun>,
    skins: SkinTable,
    shapes: Glides<Mix>,
    expressions: Glides<Mix>,
    /// The period of a state that loops alone. It starts that far in, already in steady motion.
    pub period: Option<Time>,
}

/// One stretch of a state.
#[derive(Debug)]
struct StateRun {
    start: Time,
    state: State,
    fade: Option<Fade>,
}

#[derive(Debug)]
struct Fade {
    /// What was on screen, if the change came inside another fade. Otherwise the run before runs on.
    frozen: Option<Box<Pose>>,
    winding: f64,
}

impl StateTrack {
    /// The spec's changes must be in time order.
    pub fn new(spec: &TimelineSpec) -> Self {
        let mut skins = SkinTable::default();
        let shape = skins.add_shape(spec.skin.shape.as_ref().unwrap_or(&SHAPES[0].value));
        let expression = skins.add_expression(&spec.skin.expression.unwrap_or(NEUTRAL));
        let mut states = Self {
            runs: vec![StateRun { start: Time::ZERO, state: State::Idle, fade: None }],
            skins,
            shapes: Glides::new(shape, SKIN_GLIDE),
            expressions: Glides::new(expression, SKIN_GLIDE),
            period: None,
        };
        let mut changes = spec.changes.iter().peekable();
        while let Some((_, change)) = changes.next_if(|(time, _)| *time == Time::ZERO) {
            states.apply(Time::ZERO, change);
        }
        states.prepare(Time::ZERO);
        for (time, change) in changes {
            states.apply(*time, change);
            states.prepare(*time);
        }
        if let ([only], true) = (states.runs.as_slice(), spec.looped.is_some()) {
            states.period = only.state.period();
        }
        states
    }

    fn apply(&mut self, time: Time, change: &Change) {
        match change {
            Change::State(state) => self.begin(time, *state),
            Change::Shape(shape) => self.shapes.set(time, self.skins.add_shape(shape)),
            Change::Expression(face) => self.expressions.set(time, self.skins.add_expression(face)),
            Change::Color(_) | Change::Look(_) => {}
        }
    }

    /// Solves the eye fits for all that can be on screen from `time` until the next change.
    fn prepare(&mut self, time: Time) {
        let [shapes, expressions] = [&self.shapes, &self.expressions]
            .map(|glides| [time, time + SKIN_GLIDE].map(|time| glides.at(time)));
        let last = self.runs.len() - 1;
        let still_running = self.running_fade(last, time).is_some_and(|fade| fade.frozen.is_none());
        for run in &self.runs[last - usize::from(still_running)..] {
            self.skins.prepare(run.state, &shapes, &expressions);
        }
    }

    fn begin(&mut self, start: Time, state: State) {
        // A state that is replaced as it starts was never on screen.
        self.runs.pop_if(|run| run.start == start);
        let fade = self.runs.len().checked_sub(1).map(|last| {
            let frozen =
                self.running_fade(last, start).map(|_| Box::new(self.pose(start).without_remnants()));
            // At the start itself, a rotation of exactly half a turn would be a toss-up.
            let instant = Time::from_nanos(1000);
            let origin = frozen.as_deref().cloned().unwrap_or_else(|| self.solo(last, start + instant));
            Fade { frozen, winding: origin.winding_toward(&state.pose(instant)) }
        });
        self.runs.push(StateRun { start, state, fade });
    }

    fn running_fade(&self, index: usize, time: Time) -> Option<&Fade> {
        let run = &self.runs[index];
        run.fade.as_ref().filter(|_| time < run.start + run.state.fade())
    }

    fn run_at(&self, time: Time) -> usize {
        self.runs.partition_point(|run| run.start <= time).saturating_sub(1)
    }

    /// One run's own pose, with no fade.
    fn solo(&self, index: usize, time: Time) -> Pose {
        let run = &self.runs[index];
        let mut pose = run.state.pose(time - run.start + self.period.unwrap_or_default());
        self.skins.dress(&mut pose, run.state, &self.shapes.at(time), &self.expressions.at(time));
        pose.sources().for_each(|source| source.change = index as u32);
        pose
    }

    pub fn pose(&self, time: Time) -> Pose {
        let index = self.run_at(time);
        let (run, pose) = (&self.runs[index], self.solo(index, time));
        let Some(fade) = self.running_fade(index, time) else { return pose };
        let weight = ease_out5((time - run.start).fraction_of(run.state.fade()));
        match &fade.frozen {
            Some(origin) => origin.blend(&pose, weight, fade.winding),
            None => self.solo(index - 1, time).blend(&pose, weight, fade.winding),
        }
    }

    pub fn state(&self, time: Time) -> State {
        self.runs[self.run_at(time)].state
    }

    /// Whether one state is alone on screen at `opens`, and all through `span`.
    pub fn is_as_it_opened(&self, opens: Time, span: Range<Time>) -> bool {
        let [first, last] = [opens, span.start].map(|time| self.run_at(time));
        self.run_at(span.end - Time::from_nanos(1)) == last
            && self.running_fade(first, opens).or(self.running_fade(last, span.start)).is_none()
            && self.runs[last].state == self.runs[first].state
    }

    /// When a change of state forces a blink, in seconds.
    pub fn forced_blinks(&self) -> Vec<f64> {
        let blinking = self.runs.iter().skip(1).filter(|run| run.state.blinks_on_entry());
        blinking.map(|run| run.start.seconds()).collect()
    }
}
