//! The shape of the way from one key to the next.

use crate::math::ease_in_out3;

/// How every segment's fraction is shaped.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Easing {
    /// At a steady rate.
    #[default]
    Linear,
    /// Ease-in-out cubic.
    Cubic,
}

/// The way to one key. It has each [`Easing`], and what animators need besides.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum Ease {
    /// At a steady rate.
    #[default]
    Linear,
    /// Ease-in-out cubic.
    Cubic,
    /// It stays, and jumps on the key.
    Hold,
    /// It jumps as soon as it leaves the key before.
    Jump,
    /// It passes through keys without stopping, unless it turns back there, and never overshoots one.
    Smooth,
    /// CSS's `cubic-bezier(x1, y1, x2, y2)`, with each x from 0 to 1.
    Bezier([f64; 4]),
}

impl Ease {
    pub(crate) const RULE: &str =
        "a cubic-bezier has four numbers: each x is from 0 to 1, and each y within ±100";

    /// How much of the way is covered after a `fraction` of the time, from rest to rest.
    pub(crate) fn at(self, fraction: f64) -> f64 {
        Segment { seconds: 1.0, distance: 1.0, ease: self }.progress(fraction, || [None; 2])
    }

    pub(crate) fn is_valid(self) -> bool {
        let Self::Bezier([x1, y1, x2, y2]) = self else { return true };
        [x1, x2].iter().all(|x| (0.0..=1.0).contains(x)) && [y1, y2].iter().all(|y| y.abs() <= 100.0)
    }
}

impl From<Easing> for Ease {
    fn from(easing: Easing) -> Self {
        match easing {
            Easing::Linear => Self::Linear,
            Easing::Cubic => Self::Cubic,
        }
    }
}

/// The way between two keys of one channel.
#[derive(Clone, Copy)]
pub(super) struct Segment {
    pub seconds: f64,
    pub distance: f64,
    pub ease: Ease,
}

impl Segment {
    /// How much of the distance is covered after a `fraction` of the time. `neighbours` gives the segments
    /// before and after.
    pub fn progress(self, fraction: f64, neighbours: impl FnOnce() -> [Option<Self>; 2]) -> f64 {
        match self.ease {
            Ease::Linear => fraction,
            Ease::Cubic => ease_in_out3(fraction),
            Ease::Hold => 0.0,
            Ease::Jump => 1.0,
            Ease::Smooth => {
                let [before, after] = neighbours();
                let (first, last) = (self.pace_beside(before, 1.0), self.pace_beside(after, 0.0));
                bezier(first / 3.0, 1.0 - last / 3.0, fraction)
            }
            Ease::Bezier([x1, y1, x2, y2]) => {
                let (mut low, mut high) = (0.0_f64, 1.0);
                for _ in 0..36 {
                    let middle = low.midpoint(high);
                    if bezier(x1, x2, middle) < fraction { low = middle } else { high = middle }
                }
                bezier(y1, y2, low.midpoint(high))
            }
        }
    }

    /// Its speed where it meets `other`, at that one's `end` (0 or 1), as a multiple of its own mean speed.
    fn pace_beside(self, other: Option<Self>, end: f64) -> f64 {
        /// Any faster would overshoot (Fritsch and Carlson, 1980).
        const FASTEST: f64 = 3.0;
        const STEP: f64 = 1e-3;
        let Some(other) = other else { return 0.0 };
        let ratio = (other.distance / other.seconds) / (self.distance / self.seconds);
        let pace = match other.ease {
            _ if !(ratio > 0.0 && ratio.is_finite()) => 0.0,
            // The harmonic mean of the two speeds, weighted by the segments' lengths (Fritsch and Butland, 1984).
            Ease::Smooth => {
                let (own, others) = (self.seconds + 2.0 * other.seconds, 2.0 * self.seconds + other.seconds);
                (own + others) / (own + others / ratio)
            }
            _ => {
                let [from, to] = [0.0, STEP].map(|step| other.ease.at(end * (1.0 - STEP) + step));
                ratio * (to - from) / STEP
            }
        };
        pace.clamp(0.0, FASTEST)
    }
}

/// One coordinate of a cubic Bézier from 0 to 1.
fn bezier(first: f64, second: f64, k: f64) -> f64 {
    let rest = 1.0 - k;
    3.0 * rest * k * (rest * first + k * second) + k * k * k
}
