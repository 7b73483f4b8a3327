//! Exact time and rates.

use std::fmt;
use std::ops::{Add, Sub};

use num_rational::Ratio;

pub const NANOS_PER_SECOND: i64 = 1_000_000_000;

/// An instant or a length, in whole nanoseconds.
///
/// Sums are exact. A frame's time is computed from its index as an exact fraction and rounded
/// once, so the time that botctl prints for a frame gives that same frame back.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Time(i64);

impl Time {
    /// The start of every timeline.
    pub const ZERO: Self = Self(0);
    /// The longest timeline: 24 hours.
    pub const LIMIT: Self = Self(24 * 3600 * NANOS_PER_SECOND);

    /// A time in nanoseconds.
    pub const fn from_nanos(nanos: i64) -> Self {
        Self(nanos)
    }

    /// A time in milliseconds.
    pub const fn from_millis(millis: i64) -> Self {
        Self(millis.saturating_mul(1_000_000))
    }

    /// `numerator / denominator` nanoseconds, rounded to the nearest. Neither may be negative.
    pub(crate) fn from_fraction(numerator: i128, denominator: i128) -> Self {
        let nanos = numerator.saturating_add(denominator / 2).checked_div(denominator);
        Self(nanos.and_then(|nanos| i64::try_from(nanos).ok()).unwrap_or(i64::MAX))
    }

    /// The exact value, in nanoseconds.
    pub const fn nanos(self) -> i64 {
        self.0
    }

    /// The value in seconds.
    pub const fn seconds(self) -> f64 {
        self.0 as f64 / NANOS_PER_SECOND as f64
    }

    /// To the nearest tick. It must not be negative.
    pub(crate) fn in_ticks(self, ticks_a_second: u32) -> u64 {
        let second = i128::from(NANOS_PER_SECOND);
        ((i128::from(self.0) * i128::from(ticks_a_second) + second / 2) / second) as u64
    }

    /// How many times `whole` goes into this.
    pub(crate) fn fraction_of(self, whole: Self) -> f64 {
        self.0 as f64 / whole.0 as f64
    }
}

impl Add for Time {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }
}

impl Sub for Time {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }
}

/// Exact seconds with their unit, such as `1.2s`.
impl fmt::Display for Time {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let sign = if self.0 < 0 { "-" } else { "" };
        let (whole, nanos) = ((self.0 / NANOS_PER_SECOND).abs(), (self.0 % NANOS_PER_SECOND).abs());
        let decimals = format!(".{nanos:09}");
        f.pad(&format!("{sign}{whole}{}s", decimals.trim_end_matches('0').trim_end_matches('.')))
    }
}

/// A positive exact ratio: frames a second, or a playback speed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Rate(Ratio<u32>);

impl Rate {
    /// Normal speed.
    pub const ONE: Self = Self::whole::<1>();

    /// `numerator / denominator`, unless either is zero.
    pub fn new(numerator: u32, denominator: u32) -> Option<Self> {
        (numerator > 0 && denominator > 0).then(|| Self(Ratio::new(numerator, denominator)))
    }

    pub(crate) const fn whole<const N: u32>() -> Self {
        const { assert!(N > 0) };
        Self(Ratio::new_raw(N, 1))
    }

    /// The numerator, in lowest terms.
    pub fn numerator(self) -> u32 {
        *self.0.numer()
    }

    /// The denominator, in lowest terms.
    pub fn denominator(self) -> u32 {
        *self.0.denom()
    }

    /// The nearest float.
    pub fn value(self) -> f64 {
        f64::from(self.numerator()) / f64::from(self.denominator())
    }

    /// How long `span` takes to play at this speed.
    pub(crate) fn time_to_play(self, span: Time) -> Time {
        Time::from_fraction(i128::from(span.0) * i128::from(self.denominator()), self.numerator().into())
    }

    /// How much is played at this speed while `span` passes.
    pub(crate) fn time_played_in(self, span: Time) -> Time {
        Time::from_fraction(i128::from(span.0) * i128::from(self.numerator()), self.denominator().into())
    }

    /// The timeline time that `frames` frames at this frame rate cover when played at `speed`.
    pub(crate) fn time_of(self, frames: u32, speed: Self) -> Time {
        let seconds = i128::from(frames) * i128::from(speed.numerator()) * i128::from(self.denominator());
        let divisor = i128::from(speed.denominator()) * i128::from(self.numerator());
        Time::from_fraction(seconds * i128::from(NANOS_PER_SECOND), divisor)
    }
}

/// `30`, `12.5` where decimals are exact, else `30000/1001`.
impl fmt::Display for Rate {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if 1000 % self.denominator() == 0 { self.value().fmt(f) } else { self.0.fmt(f) }
    }
}
