//! An animation as keys for each property of each part.

use std::collections::BTreeMap;
use std::iter::repeat;

use rayon::prelude::*;

use super::parts::{self, Entry, Fixed, Part, Property};
use super::plan::Vector;
use super::reduce::{Ease, Key, Point, reduce};
use super::sampler::{Sample, Sampler};
use super::shapes::CAPSULE_NUMBERS;
use crate::animation::Animation;
use crate::gradient::Gradient;
use crate::math::turned_toward;
use crate::time::Time;

/// Samples are reduced a stretch at a time, so only keys add up in memory.
const STRETCH: Time = Time::from_millis(3000);
/// Lines between samples stray by a quarter of what the sampler allows; the keys may have the rest.
const KEYS_SHARE: f64 = 0.75;

/// Key times are the output's: from 0, at its speed.
pub struct Tracks(pub BTreeMap<Part, Animated>);

#[derive(Default)]
pub struct Animated {
    pub fixed: Option<Fixed>,
    /// A property that never changes has one key. Opacity is 0 whenever the part is not there.
    pub properties: BTreeMap<Property, Vec<Key>>,
}

/// One property's keys, for an unbroken time in which its part is there.
struct Run {
    track: (Part, Property),
    keys: Vec<Key>,
}

impl Tracks {
    pub fn new(animation: &Animation, vector: &Vector) -> Self {
        let (from, to) = (vector.range.from(), vector.range.to());
        let sampler = Sampler { animation, tolerance: vector.tolerance };
        let landmarks = landmarks(animation, from, to);
        let reduce_stretch =
            |stretch: &&[Time]| runs(&sampler.across(stretch), KEYS_SHARE * vector.tolerance);
        let mut parts: BTreeMap<Part, Animated> = BTreeMap::new();
        let mut add = |Run { track: (part, property), keys }| {
            let new = |part: &Part| Animated {
                fixed: parts::fixed(&animation.scene(keys[0].time.into()), part),
                ..Animated::default()
            };
            let track = parts.entry(part).or_insert_with_key(new).properties.entry(property).or_default();
            append(track, keys, property, from);
        };
        rayon::scope(|_| stretches(&landmarks).iter().flat_map(reduce_stretch).for_each(&mut add));

        for (&property, keys) in parts.values_mut().flat_map(|animated| &mut animated.properties) {
            let numbers = keys.iter().map(|key| key.value.len()).max().unwrap_or(0);
            for key in keys.iter_mut().filter(|key| key.value.len() < numbers) {
                key.value = key.value.iter().copied().chain(repeat(0.0)).take(numbers).collect();
            }
            if let Some(last) =
                keys.last().filter(|last| property == Property::Opacity && !are_adjacent(last.time, to))
            {
                push(keys, hidden(last.time));
            }
            if matches!(keys.as_slice(), [.., before, last] if are_alike(before, last)) {
                keys.pop();
            }
            keys.shrink_to_fit();
            keys.iter_mut().for_each(|key| key.time = vector.output_time(key.time));
        }
        Self(parts)
    }

    /// The gradients on the body and its dots, lowest first, with their opacities; and whether the flat colour ever shows.
    pub fn washes(&self) -> (Vec<(&Gradient, &[Key])>, bool) {
        let washes = Vec::from_iter(self.0.iter().filter_map(|(part, animated)| match part {
            Part::Wash(gradient) => Some((&**gradient, animated.keys(Property::Opacity))),
            _ => None,
        }));
        let is_covered = washes.iter().any(|(_, keys)| keys.iter().all(|key| key.value[0] >= 1.0));
        (washes, !is_covered)
    }

    pub fn within(
        &self,
        belongs: impl Fn(&Part) -> bool,
    ) -> impl DoubleEndedIterator<Item = (&Part, &Animated)> {
        self.0.iter().filter(move |(part, _)| belongs(part))
    }
}

impl Animated {
    pub fn keys(&self, property: Property) -> &[Key] {
        self.properties.get(&property).map_or(&[], Vec::as_slice)
    }
}

/// From `from` to `to`, no farther apart than a stretch.
fn landmarks(animation: &Animation, from: Time, to: Time) -> Vec<Time> {
    let mut landmarks = vec![from];
    for next in animation.landmarks().into_iter().filter(|&time| from < time && time < to).chain([to]) {
        while let Some(filler) = landmarks.last().map(|&last| last + STRETCH).filter(|&filler| filler < next)
        {
            landmarks.push(filler);
        }
        landmarks.push(next);
    }
    landmarks
}

/// Each ends on the landmark that the next starts on.
fn stretches(landmarks: &[Time]) -> Vec<&[Time]> {
    let (mut stretches, mut rest) = (Vec::new(), landmarks);
    while let [first, _, ..] = rest {
        let last = (rest.partition_point(|&time| time <= *first + STRETCH) - 1).max(1);
        stretches.push(&rest[..=last]);
        rest = &rest[last..];
    }
    stretches
}

fn runs(samples: &[Sample], tolerance: f64) -> Vec<Run> {
    // For each track, the samples that have it, and its entry in each.
    let mut tracks: BTreeMap<&(Part, Property), Vec<(usize, &Entry)>> = BTreeMap::new();
    for (index, sample) in samples.iter().enumerate() {
        sample
            .reading
            .entries
            .iter()
            .for_each(|entry| tracks.entry(&entry.track).or_default().push((index, entry)));
    }
    let reduce_run = |run: &[(usize, &Entry)]| {
        let track = run[0].1.track.clone();
        let mut angles = Vec::new();
        for &(index, entry) in run.iter().filter(|_| track.1 == Property::Rotation) {
            let angle = samples[index].reading.values(entry)[0];
            angles.push(turned_toward(angle, angles.last().copied().unwrap_or(angle)));
        }
        // An eye that does not bend has straight sides, which take fewer numbers.
        let values = |&(index, entry): &(usize, &Entry)| samples[index].reading.values(entry);
        let is_straight = matches!(track, (Part::Eye(_), Property::Form))
            && run.iter().all(|read| values(read)[CAPSULE_NUMBERS..].iter().all(|&step| step == 0.0));
        let numbers = if is_straight { CAPSULE_NUMBERS } else { run[0].1.numbers.len() };
        let point = |(at, &(index, entry)): (usize, &(usize, &Entry))| {
            let Sample { time, is_landmark, ref reading } = samples[index];
            Point {
                time,
                value: angles.get(at..=at).unwrap_or(&reading.values(entry)[..numbers]),
                lever: entry.lever,
                is_landmark,
            }
        };
        Run { track, keys: reduce(&run.iter().enumerate().map(point).collect::<Vec<_>>(), tolerance) }
    };
    let unbroken: Vec<_> =
        tracks.values().flat_map(|entries| entries.chunk_by(|a, b| a.0 + 1 == b.0)).collect();
    unbroken.into_par_iter().with_max_len(4).map(reduce_run).collect()
}

fn are_adjacent(earlier: Time, later: Time) -> bool {
    (later - earlier).nanos() <= 1
}

fn hidden(time: Time) -> Key {
    Key { time, value: [0.0].into(), ease: Ease::LINEAR }
}

/// Joins a run to those before it. While its part is away, only opacity matters.
fn append(track: &mut Vec<Key>, mut run: Vec<Key>, property: Property, from: Time) {
    let left_at = track.last().map(|last| last.time);
    if property == Property::Opacity && !are_adjacent(left_at.unwrap_or(from), run[0].time) {
        left_at.into_iter().chain([run[0].time]).for_each(|time| push(track, hidden(time)));
    }
    if let Some(last) = track.last().filter(|_| property == Property::Rotation) {
        let turns = turned_toward(run[0].value[0], last.value[0]) - run[0].value[0];
        run.iter_mut().for_each(|key| key.value[0] += turns);
    }
    run.into_iter().for_each(|key| push(track, key));
}

/// Takes the last key's place if that says nothing new: it is alike and at the same instant, or inside a hold.
pub(super) fn push(track: &mut Vec<Key>, key: Key) {
    let is_spare = match track.as_slice() {
        [.., last] if !are_alike(last, &key) => false,
        [.., before, last] => are_adjacent(last.time, key.time) || are_alike(before, last),
        rest => !rest.is_empty(),
    };
    track.truncate(track.len() - usize::from(is_spare));
    track.push(key);
}

fn are_alike(a: &Key, b: &Key) -> bool {
    a.value.len() == b.value.len() && a.value.iter().zip(&b.value).all(|(a, b)| (a - b).abs() < 1e-4)
}
