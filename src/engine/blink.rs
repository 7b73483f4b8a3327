//! When the eyes blink.

use super::random::Random;
use crate::math::sat;

/// Blinks of one kind, by the second at which each is fully shut.
#[derive(Debug)]
pub struct Blinks {
    shut_at: Vec<f64>,
    closing: f64,
    opening: f64,
}

impl Blinks {
    /// The spontaneous blinks that start before `end`.
    pub fn scheduled(seed: u32, end: f64) -> Self {
        const LENGTH: f64 = 0.18;
        const DOUBLE_BLINK_CHANCE: f64 = 0.18;
        let mut random = Random::new(seed);
        let mut starts = Vec::new();
        // Seeded avatars side by side must not share even their first blink, and it must miss every poster time.
        let mut next = if seed == 0 { 1.4 } else { 1.3 + 1.6 * random.draw() };
        while next < end {
            starts.push(next);
            next += 1.9 + 2.7 * random.draw();
            if random.draw() < DOUBLE_BLINK_CHANCE {
                starts.push(next);
                next += 0.24;
            }
        }
        Self::new(starts, 0.45 * LENGTH, 0.55 * LENGTH)
    }

    /// The blinks that hide a change of state, from their starts in time order.
    pub fn forced(starts: Vec<f64>) -> Self {
        Self::new(starts, 0.1, 0.1)
    }

    fn new(starts: Vec<f64>, closing: f64, opening: f64) -> Self {
        Self { shut_at: starts.into_iter().map(|start| start + closing).collect(), closing, opening }
    }

    /// Drops whole blinks, so that none is cut short: those that start or end at a second that is not allowed.
    pub fn allow(&mut self, is_allowed: impl Fn(f64) -> bool) {
        self.shut_at.retain(|shut| is_allowed(shut - self.closing) && is_allowed(shut + self.opening));
    }

    /// Drops the blinks that a seam at any of these seconds would cut.
    pub fn drop_across(&mut self, seams: [f64; 2]) {
        const ROUNDING: f64 = 1e-9;
        let cuts = |shut: f64, seam: f64| shut - self.closing + ROUNDING < seam && seam < shut + self.opening;
        self.shut_at.retain(|&shut| !seams.iter().any(|&seam| cuts(shut, seam)));
    }

    /// The seconds at which each blink starts, is shut, and ends.
    pub fn corners(&self) -> impl Iterator<Item = f64> {
        self.shut_at.iter().flat_map(|&shut| [shut - self.closing, shut, shut + self.opening])
    }

    /// 1 is open and 0 shut. Of overlapping blinks, the nearest on each side is the most shut.
    pub fn lid(&self, seconds: f64) -> f64 {
        let (past, coming) = self.shut_at.split_at(self.shut_at.partition_point(|&shut| shut <= seconds));
        let rising = past.last().map_or(1.0, |shut| (seconds - shut) / self.opening);
        let falling = coming.first().map_or(1.0, |shut| (shut - seconds) / self.closing);
        sat(rising.min(falling))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn seed_zero_gives_the_measured_schedule() {
        let blinks = Blinks::scheduled(0, 13.0);
        let starts: Vec<_> =
            blinks.shut_at.iter().map(|shut| format!("{:.4}", shut - blinks.closing)).collect();
        assert_eq!(starts, ["1.4000", "5.2171", "9.6872", "9.9272", "12.8489"]);
    }
}
