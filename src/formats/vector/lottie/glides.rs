//! Android and Flutter blend colours in linear light, and other players in sRGB. The two agree over
//! a short step, so a long glide is cut into several.

use crate::formats::vector::reduce::{Ease, Key};
use crate::time::Time;

/// In levels of 255.
const LARGEST_GAP: f64 = 1.5;
/// In nanoseconds. A quicker change is seen as a jump.
const SHORTEST_GLIDE: i64 = 1_000_000;

/// The same motion in sRGB, with more keys.
pub fn in_short_steps(keys: &[Key]) -> Vec<Key> {
    let mut steps = Vec::new();
    keys.windows(2).for_each(|ends| add_glide(&mut steps, ends[0].clone(), &ends[1]));
    steps.extend(keys.last().cloned());
    steps
}

/// Adds `from`, and as many keys as it takes to get to `to`.
fn add_glide(steps: &mut Vec<Key>, from: Key, to: &Key) {
    let channels = || from.value.iter().zip(&to.value);
    if (to.time - from.time).nanos() < SHORTEST_GLIDE || channels().all(|(&a, &b)| gap(a, b) <= LARGEST_GAP) {
        return steps.push(from);
    }
    let (progress, [first, second]) = (from.ease.at(0.5), halves(from.ease));
    let middle = Key {
        time: Time::from_nanos(from.time.nanos().midpoint(to.time.nanos())),
        value: channels().map(|(a, b)| a + (b - a) * progress).collect(),
        ease: second,
    };
    add_glide(steps, Key { ease: first, ..from }, &middle);
    add_glide(steps, middle, to);
}

/// About how far apart the two blends get. Light is the level, plus an offset, to a power, and
/// this is how far a chord strays from that curve.
fn gap(from: f64, to: f64) -> f64 {
    const POWER: f64 = 2.4;
    const OFFSET: f64 = 0.055 * 255.0;
    (POWER - 1.0) * (to - from) * (to - from) / (8.0 * (from.midpoint(to) + OFFSET))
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
