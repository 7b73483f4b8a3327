//! A clip's values at a time. Nothing depends on what was asked before.

use std::sync::Arc;

use super::clip::{Clip, Column, Easing, Mode, Value};
use crate::math::{Lerp, ease_in_out3};
use crate::time::Time;

/// A place in a clip: a sample, and how far the values have moved toward the next.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Position {
    sample: usize,
    /// `None` on the sample, and where it holds.
    progress: Option<f64>,
}

/// A clip's values at one time.
#[derive(Clone, Debug, PartialEq)]
pub struct Snapshot {
    /// Clamped to the clip.
    pub time: Time,
    /// The sample's index and id, if the time is a sample's.
    pub sample: Option<(usize, String)>,
    /// Each channel's name and value.
    pub values: Vec<(Arc<str>, Value)>,
}

impl Clip {
    /// Of several samples at `time`, it gives the last. It takes O(log samples).
    pub fn evaluate(&self, time: Time) -> Snapshot {
        let time = time.clamp(Time::ZERO, self.duration());
        self.snapshot(time, self.locate(time))
    }

    /// One sample by its index, even if others share its time.
    pub fn sample(&self, index: usize) -> Option<Snapshot> {
        Some(self.snapshot(*self.samples.times.get(index)?, self.on_sample(index)))
    }

    fn snapshot(&self, time: Time, position: Position) -> Snapshot {
        let sample = (self.samples.times[position.sample] == time)
            .then(|| (position.sample, self.id(position.sample)));
        Snapshot { time, sample, values: self.values(position).collect() }
    }

    pub(crate) fn on_sample(&self, index: usize) -> Position {
        Position { sample: index.min(self.samples.times.len() - 1), progress: None }
    }

    pub(crate) fn locate(&self, time: Time) -> Position {
        let times = &self.samples.times;
        let sample = times.partition_point(|&at| at <= time.max(Time::ZERO)).saturating_sub(1);
        let gap = times.get(sample + 1).map(|&next| next - times[sample]);
        let moving = gap.filter(|&gap| time > times[sample] && self.max_gap.is_none_or(|most| gap <= most));
        let progress = moving.map(|gap| (time - times[sample]).fraction_of(gap));
        Position {
            sample,
            progress: if self.easing == Easing::Cubic { progress.map(ease_in_out3) } else { progress },
        }
    }

    pub(crate) fn values(&self, position: Position) -> impl Iterator<Item = (Arc<str>, Value)> {
        self.samples
            .channels
            .iter()
            .enumerate()
            .map(move |(channel, (name, _))| (name.clone(), self.value(channel, position)))
    }

    pub(crate) fn value(&self, channel: usize, Position { sample, progress }: Position) -> Value {
        match (&self.samples.channels[channel].1, progress) {
            (Column::Numbers(numbers), Some(progress)) => {
                Value::Number(between(numbers[sample], numbers[sample + 1], progress, self.modes[channel]))
            }
            (Column::Numbers(numbers), None) => Value::Number(numbers[sample]),
            (Column::Flags(flags), _) => Value::Flag(flags[sample]),
            (Column::Texts(texts), _) => Value::Text(texts[sample].clone()),
        }
    }
}

fn between(from: f64, to: f64, progress: f64, mode: Mode) -> f64 {
    // `rem_euclid` rounds a tiny negative angle up to 360 itself.
    let wrap = |degrees: f64| degrees.rem_euclid(360.0) % 360.0;
    let forward = wrap(wrap(to) - wrap(from));
    match mode {
        Mode::Hold => from,
        // In halves, so that the distance between two huge numbers cannot overflow.
        Mode::Linear => 2.0 * (from / 2.0).lerp(&(to / 2.0), progress),
        Mode::AngleShortest if forward >= 180.0 => wrap(wrap(from) + (forward - 360.0) * progress),
        Mode::Angle | Mode::AngleShortest => wrap(wrap(from) + forward * progress),
    }
}
