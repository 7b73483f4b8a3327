//! Android and Flutter blend colours in linear light, and other players in sRGB. The two agree over
//! a short step, so a long glide is cut into several.

use crate::formats::vector::reduce::Key;
use crate::formats::vector::steps::in_steps;

/// In levels of 255.
const LARGEST_GAP: f64 = 1.5;

/// The same motion in sRGB, with more keys.
pub fn in_short_steps(keys: &[Key]) -> Vec<Key> {
    in_steps(keys, |from, to| gap(from, to) <= LARGEST_GAP)
}

/// About how far apart the two blends get. Light is the level, plus an offset, to a power, and
/// this is how far a chord strays from that curve.
fn gap(from: f64, to: f64) -> f64 {
    const POWER: f64 = 2.4;
    const OFFSET: f64 = 0.055 * 255.0;
    (POWER - 1.0) * (to - from) * (to - from) / (8.0 * (from.midpoint(to) + OFFSET))
}
