//! Tommy Ettinger's public-domain Mulberry32 generator.

pub struct Random(u32);

impl Random {
    /// Seed 0 gives the measured sequence. The golden-ratio step keeps neighbouring seeds apart.
    pub fn new(seed: u32) -> Self {
        Self(seed.wrapping_mul(0x9e37_79b9).wrapping_add(0x5eed))
    }

    /// A number in [0, 1).
    pub fn draw(&mut self) -> f64 {
        self.0 = self.0.wrapping_add(0x6d2b_79f5);
        let mut x = (self.0 ^ self.0 >> 15).wrapping_mul(self.0 | 1);
        x ^= x.wrapping_add((x ^ x >> 7).wrapping_mul(x | 61));
        f64::from(x ^ x >> 14) / 4_294_967_296.0
    }
}
