//! Samples the scene densely enough that straight lines between samples tell all.

use rayon::prelude::*;

use super::parts::{Property, Reading};
use super::reduce::distance;
use crate::animation::Animation;
use crate::math::turned_toward;
use crate::time::Time;

const LONGEST_STEP: i64 = 40_000_000;
/// How finely, in nanoseconds, it finds the instant at which a part comes or goes.
const SHORTEST_STEP: i64 = 100_000;

pub struct Sample {
    pub time: Time,
    /// Something changes course here, so it is a good place for a key.
    pub is_landmark: bool,
    pub reading: Reading,
}

pub struct Sampler<'a> {
    pub animation: &'a Animation,
    pub tolerance: f64,
}

impl Sampler<'_> {
    /// From the first landmark to just before the last. Each is also sampled just before, in case it is a step.
    pub fn across(&self, landmarks: &[Time]) -> Vec<Sample> {
        let steps = landmarks.windows(2).flat_map(|ends| {
            let (start, length) = (ends[0], (ends[1] - ends[0]).nanos() - 1);
            let count = (length + LONGEST_STEP - 1) / LONGEST_STEP;
            let at = move |step: i64| {
                (start + Time::from_nanos(length * step / count.max(1)), step == 0 || step == count)
            };
            (0..count.max(1)).map(move |step| (at(step), at(step + 1), step == 0))
        });
        let fill = |(from, to, is_first): ((Time, bool), (Time, bool), bool)| {
            let mut samples = vec![self.sample(from.0, from.1)];
            if to.0 > from.0 {
                self.extend(&mut samples, self.sample(to.0, to.1));
            }
            samples.into_iter().skip(usize::from(!is_first))
        };
        steps.collect::<Vec<_>>().into_par_iter().with_max_len(4).flat_map_iter(fill).collect()
    }

    fn sample(&self, time: Time, is_landmark: bool) -> Sample {
        Sample { time, is_landmark, reading: Reading::of(&self.animation.scene(time.into())) }
    }

    /// Adds `next`, after as many samples as it takes to get there.
    fn extend(&self, samples: &mut Vec<Sample>, next: Sample) {
        if let Some(last) = samples.last().filter(|last| (next.time - last.time).nanos() > SHORTEST_STEP) {
            let middle = self.sample(Time::from_nanos(last.time.nanos().midpoint(next.time.nanos())), false);
            if !self.is_straight(&last.reading, &middle.reading, &next.reading) {
                self.extend(samples, middle);
                return self.extend(samples, next);
            }
            samples.push(middle);
        }
        samples.push(next);
    }

    fn is_straight(&self, before: &Reading, middle: &Reading, after: &Reading) -> bool {
        let mut entries = before.entries.iter().zip(&middle.entries).zip(&after.entries);
        [before, after].iter().all(|end| end.entries.len() == middle.entries.len())
            && entries.all(|((first, entry), last)| {
                let values = middle.values(entry).iter().zip(before.values(first)).zip(after.values(last));
                let gap = |from: f64, to: f64| {
                    if entry.track.1 == Property::Rotation {
                        turned_toward(to, from) - from
                    } else {
                        to - from
                    }
                };
                let bulge =
                    values.map(|((&value, &first), &last)| (gap(value, first) + gap(value, last)) / 2.0);
                first.track == entry.track
                    && last.track == entry.track
                    && distance(bulge) * entry.lever <= self.tolerance
            })
    }
}
