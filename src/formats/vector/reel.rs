//! A set's animations, end to end on one timeline.
//!
//! A player may blend every property from any moment of one to the start of another. So no angle is left wound
//! up, and a part that an animation lacks waits, unseen, where it will appear.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use rayon::prelude::*;

use super::parts::{Part, Property};
use super::plan::Vector;
use super::reduce::{Ease, Key};
use super::steps::in_steps;
use super::tracks::{Animated, Tracks, push};
use crate::error::Result;
use crate::formats::frames::Frames;
use crate::math::turned_toward;
use crate::time::{Rate, Time};

pub struct Reel<'a> {
    pub tracks: Tracks,
    /// Never empty.
    pub takes: Vec<Take<'a>>,
}

/// One animation's place on the reel.
pub struct Take<'a> {
    pub vector: Vector<'a>,
    /// On a whole frame.
    pub start: Time,
    /// It holds its ends for a frame more, since players differ on whether a marker has its last instant.
    held: Range<Time>,
}

impl Take<'_> {
    pub fn end(&self) -> Time {
        self.start + self.vector.sequence.schedule.length()
    }
}

impl<'a> Reel<'a> {
    pub fn new(frames: &Frames<'a>) -> Result<Self> {
        let (mut takes, mut first_frame) = (Vec::new(), 0_u32);
        for sequence in &frames.export.sequences {
            let time = |frame| sequence.schedule.fps().time_of(frame, Rate::ONE);
            let next = first_frame.saturating_add(sequence.schedule.count()).saturating_add(2);
            let held = time(first_frame.saturating_sub(1))..time(next - 1);
            takes.push(Take {
                vector: Vector::new(sequence, frames.export)?,
                start: time(first_frame),
                held,
            });
            first_frame = next;
        }
        let reduce = |(take, animation): (&Take, _)| Tracks::new(animation, &take.vector);
        let mut each: Vec<_> = takes.par_iter().zip(frames.animations).map(reduce).collect();
        Ok(Self { tracks: if each.len() == 1 { each.remove(0) } else { join(each, &takes) }, takes })
    }

    /// Which take is at a time on the reel, and the time in its own animation.
    pub fn source_of(&self, time: Time) -> (usize, Time) {
        let index = self.takes.partition_point(|take| take.held.start <= time).saturating_sub(1);
        let Take { vector, start, .. } = &self.takes[index];
        let share = (time - *start).fraction_of(vector.sequence.schedule.length()).clamp(0.0, 1.0);
        let length = (vector.range.to() - vector.range.from()).nanos() - 1;
        (index, vector.range.from() + Time::from_nanos((share * length as f64) as i64))
    }

    pub fn length(&self) -> Time {
        self.takes.last().map_or(Time::ZERO, Take::end)
    }
}

fn join(each: Vec<Tracks>, takes: &[Take]) -> Tracks {
    let mut parts: BTreeMap<Part, Animated> = BTreeMap::new();
    let mut changes = 0;
    for (Tracks(own), take) in each.into_iter().zip(takes) {
        // Each animation numbers its own dots and rings.
        let numbers = BTreeSet::from_iter(own.keys().filter_map(|part| Some(part.clone().mark()?.change)));
        let renumbered = BTreeMap::from_iter(numbers.into_iter().zip(changes..));
        changes += renumbered.len() as u32;
        for (mut part, Animated { fixed, properties }) in own {
            part.mark().into_iter().for_each(|mark| mark.change = renumbered[&mark.change]);
            let joined = parts.entry(part).or_insert(Animated { fixed, ..Animated::default() });
            for (property, keys) in properties {
                let keys = if property == Property::Rotation { unwound(&keys) } else { keys };
                append(joined.properties.entry(property).or_default(), keys, property, take);
            }
        }
    }
    let end = takes.last().map_or(Time::ZERO, |take| take.held.end);
    for (&property, track) in parts.values_mut().flat_map(|animated| &mut animated.properties) {
        let home = track[0].value.clone();
        wait(track, &home, property, end);
        if let [first, last] = &track[..]
            && first.value == last.value
        {
            track.pop();
        }
    }
    Tracks(parts)
}

fn append(track: &mut Vec<Key>, keys: Vec<Key>, property: Property, take: &Take) {
    let (Some(first), Some(last)) = (keys.first(), keys.last()) else { return };
    let home = track.first().unwrap_or(first).value.clone();
    wait(track, &home, property, take.held.start);
    let closing = still(take.held.end - Time::from_nanos(1), &last.value);
    push(track, still(take.held.start, &first.value));
    keys.into_iter().for_each(|key| push(track, Key { time: take.start + key.time, ..key }));
    push(track, closing);
}

/// Fills the time from the track's last key, if its part is away until then.
fn wait(track: &mut Vec<Key>, home: &[f64], property: Property, until: Time) {
    let from = track.last().map_or(Time::ZERO, |last| last.time + Time::from_nanos(1));
    let value = if property == Property::Opacity { &[0.0] } else { home };
    if from < until {
        [from, until - Time::from_nanos(1)].into_iter().for_each(|time| push(track, still(time, value)));
    }
}

fn still(time: Time, value: &[f64]) -> Key {
    Key { time, value: value.into(), ease: Ease::LINEAR }
}

/// The same turning, which jumps a whole turn back whenever it has passed half a one.
fn unwound(keys: &[Key]) -> Vec<Key> {
    let (mut unwound, mut turns) = (Vec::new(), None);
    for key in in_steps(keys, |from, to| (to - from).abs() <= 30.0) {
        let (angle, nearest) = (key.value[0], turned_toward(key.value[0], 0.0));
        let before = turns.replace(angle - nearest).filter(|before| (angle - before - nearest).abs() > 180.0);
        unwound.extend(before.map(|before| still(key.time, &[angle - before])));
        unwound.push(Key { value: [nearest].into(), ..key });
    }
    unwound
}
