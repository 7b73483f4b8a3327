//! Measures the energy in each hundredth of a second, as samples stream by.

use super::decode::Block;

pub const STEPS_A_SECOND: u64 = 100;

pub struct Meter {
    rate: u64,
    /// Samples so far, in one channel.
    position: u64,
    /// For each channel, the sum of this step's samples and that of their squares.
    sums: Vec<[f64; 2]>,
    energies: Vec<f32>,
}

impl Meter {
    /// `rate` is at least [`STEPS_A_SECOND`].
    pub fn new(rate: u32) -> Self {
        Self { rate: rate.into(), position: 0, sums: Vec::new(), energies: Vec::new() }
    }

    fn step_start(&self, step: usize) -> u64 {
        step as u64 * self.rate / STEPS_A_SECOND
    }

    pub fn add(&mut self, Block { channels, mut samples }: Block) {
        while !samples.is_empty() {
            self.sums.resize(self.sums.len().max(channels.len()), [0.0; 2]);
            let end = self.step_start(self.energies.len() + 1);
            let count = samples.len().min((end - self.position) as usize);
            for (sums, channel) in self.sums.iter_mut().zip(channels) {
                let [plain, squares] =
                    sums_of(channel.get(samples.start..samples.start + count).unwrap_or_default());
                *sums = [sums[0] + plain, sums[1] + squares];
            }
            (samples.start, self.position) = (samples.start + count, self.position + count as u64);
            if self.position == end {
                self.end_step();
            }
        }
    }

    /// Channels are measured apart, so that two in opposite phase do not cancel, and without their mean, which
    /// cannot be heard.
    fn end_step(&mut self) {
        let count = (self.position - self.step_start(self.energies.len())).max(1) as f64;
        let variances = self.sums.drain(..).map(|[plain, squares]| (squares - plain * plain / count) / count);
        let energy = variances.filter(|variance| variance.is_finite()).fold(0.0, f64::max);
        self.energies.push(energy.min(1e12) as f32);
    }

    pub fn finish(mut self) -> Vec<f32> {
        self.end_step();
        self.energies
    }
}

/// In lanes of a fixed number, so that it vectorises and still adds in the same order on every CPU.
fn sums_of(samples: &[f32]) -> [f64; 2] {
    let ((blocks, rest), mut plain, mut squares) = (samples.as_chunks::<8>(), [0.0; 8], [0.0; 8]);
    let mut add = |block: &[f32]| {
        for (lane, sample) in block.iter().map(|&sample| f64::from(sample)).enumerate() {
            plain[lane] += sample;
            squares[lane] += sample * sample;
        }
    };
    blocks.iter().for_each(|block| add(block));
    add(rest);
    [plain, squares].map(|lanes| lanes.iter().sum())
}
