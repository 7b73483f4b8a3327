//! Cuts the glides between keys into shorter ones, with the same motion.

use super::reduce::{Ease, Key};
use crate::time::Time;

/// In nanoseconds. A quicker change is seen as a jump.
const SHORTEST_GLIDE: i64 = 1_000_000;

/// Halves each glide until every one of its numbers takes a step that `is_short`.
pub fn in_steps(keys: &[Key], is_short: fn(f64, f64) -> bool) -> Vec<Key> {
    let mut steps = Vec::new();
    keys.windows(2).for_each(|ends| add_glide(&mut steps, ends[0].clone(), &ends[1], is_short));
    steps.extend(keys.last().cloned());
    steps
}

/// Adds `from`, and as many keys as it takes to get to `to`.
fn add_glide(steps: &mut Vec<Key>, from: Key, to: &Key, is_short: fn(f64, f64) -> bool) {
    let numbers = || from.value.iter().zip(&to.value);
    if (to.time - from.time).nanos() < SHORTEST_GLIDE || numbers().all(|(&a, &b)| is_short(a, b)) {
        return steps.push(from);
    }
    let (progress, [first, second]) = (from.ease.at(0.5), halves(from.ease));
    let middle = Key {
        time: Time::from_nanos(from.time.nanos().midpoint(to.time.nanos())),
        value: numbers().map(|(a, b)| a + (b - a) * progress).collect(),
        ease: second,
    };
    add_glide(steps, Key { ease: first, ..from }, &middle, is_short);
    add_glide(steps, middle, to, is_short);
}

/// The easing of each half of the time, by de Casteljau's construction.
fn halves(ease: Ease) -> [Ease; 2] {
    if ease == Ease::LINEAR {
        return [ease; 2];
    }
    let (Ease([a, b]), middle) = (ease, ease.at(0.5));
    [
        Ease([a / 2.0, a / 2.0 + b / 4.0].map(|height| height / middle)),
        Ease([(a + 2.0 * b + 1.0) / 4.0, b.midpoint(1.0)].map(|height| (height - middle) / (1.0 - middle))),
    ]
}
