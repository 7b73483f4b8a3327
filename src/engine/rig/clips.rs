//! The clips of a timeline: which are running, and how they ease in and let go.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::overrides::{Overrides, TURNING};
use super::rigging::RiggedClip;
use crate::engine::skin::Change;
use crate::math::ease_out5;
use crate::playback::{Position, Value};
use crate::time::Time;

const EASE: Time = Time::from_millis(240);

/// A clip's run on a timeline. It is held if the run is longer than the clip, and cut if shorter.
#[derive(Clone, Debug)]
pub struct Placement {
    pub start: Time,
    pub end: Time,
    pub clip: Arc<RiggedClip>,
}

/// A time to draw. It can name one clip sample, to tell apart several that share a time.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct SampleTime {
    pub time: Time,
    /// An index into [`Clips::all`], and one into that clip's samples.
    pub sample: Option<(u32, u32)>,
}

impl From<Time> for SampleTime {
    fn from(time: Time) -> Self {
        Self { time, sample: None }
    }
}

/// Later clips win over earlier ones, and blocks' clips come last.
#[derive(Clone, Debug, Default)]
pub struct Clips {
    pub all: Vec<Placement>,
    /// Where the blocks' clips start in `all`. They are in time order and do not overlap.
    pub first_on_block: usize,
    /// The timeline's.
    pub duration: Time,
}

impl Clips {
    /// The indices of the blocks' clips that have started by `time` and end after `since`.
    fn on_blocks(&self, time: Time, since: Time) -> std::ops::Range<usize> {
        let on_blocks = &self.all[self.first_on_block..];
        let first =
            on_blocks.partition_point(|placement| placement.end <= since && placement.end < self.duration);
        self.first_on_block + first
            ..self.first_on_block + on_blocks.partition_point(|placement| placement.start <= time)
    }

    fn position(&self, index: usize, instant: SampleTime) -> Position {
        let Placement { start, end, clip } = &self.all[index];
        match instant.sample {
            Some((pinned, sample)) if pinned as usize == index => clip.clip.on_sample(sample as usize),
            _ => clip.clip.locate(instant.time.min(*end) - *start),
        }
    }

    /// The clips that are running, weakest first. One runs on its last instant too, if that ends
    /// the timeline or is asked for by name.
    fn running(&self, instant: SampleTime) -> impl DoubleEndedIterator<Item = (&RiggedClip, Position)> {
        let candidates =
            (0..self.first_on_block).chain(self.on_blocks(instant.time, instant.time - Time::from_nanos(1)));
        let is_running = move |&index: &usize| {
            let end = self.all[index].end;
            instant.time < end
                || end >= self.duration
                || instant.sample.is_some_and(|(pinned, _)| pinned as usize == index)
        };
        candidates
            .filter(is_running)
            .map(move |index| (&*self.all[index].clip, self.position(index, instant)))
    }

    /// The value of the strongest running clip that has this channel.
    pub fn value(&self, name: &str, instant: SampleTime) -> Option<Value> {
        self.running(instant).rev().find_map(|(clip, position)| clip.value(name, position))
    }

    pub fn values(&self, instant: SampleTime) -> BTreeMap<Arc<str>, Value> {
        self.running(instant).flat_map(|(clip, position)| clip.clip.values(position)).collect()
    }

    /// Blocks' clips are summed, so that one hands over to the next with no dip toward rest between.
    pub fn overrides(&self, instant: SampleTime) -> Overrides {
        let sum = |indices: std::ops::Range<usize>| {
            let mut overrides = Overrides::default();
            indices.for_each(|index| self.add(index, instant, &mut overrides));
            overrides
        };
        let across = (0..self.first_on_block)
            .fold(Overrides::default(), |lower, index| sum(index..index + 1).over(&lower));
        sum(self.on_blocks(instant.time, instant.time - EASE)).over(&across)
    }

    fn add(&self, index: usize, instant: SampleTime, overrides: &mut Overrides) {
        let Placement { start, end, clip } = &self.all[index];
        let eased_since = |time: Time| ease_out5((instant.time - time).fraction_of(EASE));
        let eased_in = if *start <= Time::ZERO { 1.0 } else { eased_since(*start) };
        let weight = eased_in - eased_since(*end);
        if weight <= 0.0 {
            return;
        }
        // Easing must not spin through whole turns that the clip starts or ends on, nor jump where an angle wraps.
        let opening = (eased_in < 1.0 || *end - *start < EASE).then(|| clip.clip.locate(Time::ZERO));
        let mut values = clip.overrides(self.position(index, instant), opening);
        if weight < 1.0 {
            let edge = opening.map_or(values, |opening| clip.overrides(opening, None));
            for quantity in TURNING.map(|quantity| quantity as usize) {
                values[quantity] = values[quantity]
                    .zip(edge[quantity])
                    .map(|(value, edge)| value - 360.0 * (edge / 360.0).round());
            }
        }
        for (quantity, value) in overrides.0.iter_mut().zip(values) {
            quantity.weight += value.map_or(0.0, |_| weight);
            quantity.weighted += value.map_or(0.0, |value| weight * value);
        }
    }

    /// The clips' dated changes on the timeline's time, less those that a stronger clip overrules.
    /// Those on the very end of a block come first: the next block wins over them, and the rest win over blocks.
    pub fn changes(&self) -> [Vec<(Time, Change)>; 2] {
        let (mut closing, mut within) = (Vec::new(), Vec::new());
        for (index, Placement { start, end, clip }) in self.all.iter().enumerate() {
            for (offset, channel, change) in
                clip.changes.iter().filter(|(offset, ..)| *start + *offset <= *end)
            {
                let time = *start + *offset;
                let stronger = (index + 1..self.first_on_block)
                    .chain(self.on_blocks(time, time).filter(|_| index < self.first_on_block));
                let is_overruled = stronger
                    .map(|other| &self.all[other])
                    .any(|other| time < other.end && other.clip.has(channel));
                let list =
                    if time == *end && index >= self.first_on_block { &mut closing } else { &mut within };
                list.extend((!is_overruled).then(|| (time, change.clone())));
            }
        }
        [closing, within]
    }
}
