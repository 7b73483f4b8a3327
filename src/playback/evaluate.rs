//! A clip's values at a time. Nothing depends on what was asked before.

use std::sync::Arc;

use super::clip::{Clip, Column, Mode, Value};
use super::ease::{Ease, Segment};
use crate::math::Lerp;
use crate::time::Time;

/// A place in a clip: a time, and the sample that it has reached.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Position {
    sample: usize,
    time: Time,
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
        let sample = index.min(self.samples.times.len() - 1);
        Position { sample, time: self.samples.times[sample] }
    }

    pub(crate) fn locate(&self, time: Time) -> Position {
        let time = time.max(Time::ZERO);
        Position { sample: self.samples.times.partition_point(|&at| at <= time).saturating_sub(1), time }
    }

    pub(crate) fn values(&self, position: Position) -> impl Iterator<Item = (Arc<str>, Value)> {
        let named = self.samples.channels.iter().enumerate();
        named.filter_map(move |(channel, (name, _))| Some((name.clone(), self.value(channel, position)?)))
    }

    /// Before its first key a number has that key's value, and any other channel has none.
    pub(crate) fn value(&self, channel: usize, Position { sample, time }: Position) -> Option<Value> {
        let key = match self.keys.of(channel) {
            Some(keys) => keys.partition_point(|&key| key as usize <= sample).checked_sub(1),
            None => Some(sample),
        };
        Some(match &self.samples.channels[channel].1 {
            Column::Numbers(numbers) => {
                let track = Track { clip: self, channel, numbers };
                Value::Number(key.map_or(numbers[0], |key| track.after(key, time)))
            }
            Column::Flags(flags) => Value::Flag(flags[key?]),
            Column::Texts(texts) => Value::Text(texts[key?].clone()),
        })
    }
}

/// One channel of numbers, by its own keys.
struct Track<'a> {
    clip: &'a Clip,
    channel: usize,
    numbers: &'a [f64],
}

impl Track<'_> {
    fn sample(&self, key: usize) -> usize {
        self.clip.keys.of(self.channel).map_or(key, |samples| samples[key] as usize)
    }

    fn time(&self, key: usize) -> Time {
        self.clip.samples.times[self.sample(key)]
    }

    /// The way on from a key, if the value moves there.
    fn segment(&self, key: usize) -> Option<Segment> {
        let (from, to) = (self.numbers[key], *self.numbers.get(key + 1)?);
        let forward = || wrap(wrap(to) - wrap(from));
        let distance = match self.clip.modes[self.channel] {
            Mode::Hold => return None,
            Mode::Linear => to - from,
            Mode::AngleShortest if forward() >= 180.0 => forward() - 360.0,
            Mode::Angle | Mode::AngleShortest => forward(),
        };
        let (length, eases) = (self.time(key + 1) - self.time(key), &self.clip.keys.eases);
        let own = eases.binary_search_by_key(&self.sample(key + 1), |&(sample, _)| sample as usize);
        let ease = own.map_or(self.clip.ease, |index| eases[index].1);
        let moves =
            length > Time::ZERO && ease != Ease::Hold && self.clip.max_gap.is_none_or(|most| length <= most);
        moves.then_some(Segment { seconds: length.seconds(), distance, ease })
    }

    /// At a time between a key and the next.
    fn after(&self, key: usize, time: Time) -> f64 {
        let (from, start) = (self.numbers[key], self.time(key));
        let Some(segment) = self.segment(key).filter(|_| time > start) else { return from };
        let neighbours =
            || [key.checked_sub(1).and_then(|before| self.segment(before)), self.segment(key + 1)];
        let progress = segment.progress((time - start).fraction_of(self.time(key + 1) - start), neighbours);
        if self.clip.modes[self.channel] == Mode::Linear {
            // In halves, so that the distance between two huge numbers cannot overflow.
            (2.0 * (from / 2.0).lerp(&(self.numbers[key + 1] / 2.0), progress)).clamp(f64::MIN, f64::MAX)
        } else {
            wrap(wrap(from) + segment.distance * progress)
        }
    }
}

/// `rem_euclid` rounds a tiny negative angle up to 360 itself.
fn wrap(degrees: f64) -> f64 {
    degrees.rem_euclid(360.0) % 360.0
}
