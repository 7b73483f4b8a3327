//! Chooses a palette and maps colours to it.
//!
//! General quantisers know no alpha, shift flat colours a little, and use floats whose rounding
//! depends on the CPU. This one works in integers and keeps each large flat colour exact.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::picture::Picture;
use super::premultiplied::{premultiplied, straight};
use crate::color::Rgba;

/// How many pixels have each colour.
#[derive(Default)]
pub struct Histogram(FxHashMap<Rgba, u64>);

impl Histogram {
    pub fn of(picture: &Picture, weight: u64) -> Self {
        let mut counts = FxHashMap::default();
        picture
            .runs()
            .iter()
            .for_each(|run| *counts.entry(run.color).or_default() += weight * u64::from(run.length));
        Self(counts)
    }

    pub fn merged(mut self, other: Self) -> Self {
        other.0.into_iter().for_each(|(color, count)| *self.0.entry(color).or_default() += count);
        self
    }
}

#[derive(Clone, Copy)]
struct Sample {
    color: Rgba,
    /// Premultiplied, so that distance is how different two colours look.
    position: [u8; 4],
    weight: u64,
}

/// The sums from which a set of samples' mean and spread follow.
#[derive(Clone, Copy, Default)]
struct Moments {
    weight: u64,
    sums: [u64; 4],
}

impl Moments {
    fn plus(self, sample: &Sample) -> Self {
        let sums =
            std::array::from_fn(|axis| self.sums[axis] + sample.weight * u64::from(sample.position[axis]));
        Self { weight: self.weight + sample.weight, sums }
    }

    fn combined(self, other: Self, combine: fn(u64, u64) -> u64) -> Self {
        Self {
            weight: combine(self.weight, other.weight),
            sums: std::array::from_fn(|axis| combine(self.sums[axis], other.sums[axis])),
        }
    }

    /// The squared error that standing for these samples by their mean takes away.
    fn explained(&self) -> u128 {
        self.sums.iter().map(|&sum| u128::from(sum).pow(2)).sum::<u128>() / u128::from(self.weight.max(1))
    }
}

/// Samples that one palette entry stands for, and the best way to cut them in two.
struct Cluster {
    samples: Vec<Sample>,
    gain: u128,
    axis: usize,
    /// The highest level on `axis` that goes to the first half.
    level: u8,
}

impl Cluster {
    fn new(samples: Vec<Sample>) -> Self {
        let whole = samples.iter().fold(Moments::default(), Moments::plus);
        let mut best = (0, 0, 0);
        for axis in 0..4 {
            let mut levels = [Moments::default(); 256];
            for sample in &samples {
                let level = &mut levels[usize::from(sample.position[axis])];
                *level = level.plus(sample);
            }
            let mut below = Moments::default();
            for (level, moments) in (0..=u8::MAX).zip(levels).filter(|(_, moments)| moments.weight > 0) {
                below = below.combined(moments, u64::wrapping_add);
                let above = whole.combined(below, u64::wrapping_sub);
                if above.weight > 0 {
                    best = best.max((
                        (below.explained() + above.explained() + 2).saturating_sub(whole.explained()),
                        axis,
                        level,
                    ));
                }
            }
        }
        Self { samples, gain: best.0, axis: best.1, level: best.2 }
    }
}

/// The samples' mean, unless one flat colour is most of them.
fn representative(samples: &[Sample]) -> Rgba {
    let Moments { weight, sums } = samples.iter().fold(Moments::default(), Moments::plus);
    match samples.iter().find(|sample| 2 * sample.weight > weight) {
        Some(flat) => flat.color,
        None => straight(sums.map(|sum| ((sum + weight / 2) / weight.max(1)) as u8)),
    }
}

pub struct Quantiser {
    /// The first is transparent.
    pub colors: Vec<Rgba>,
    /// Each entry's premultiplied colour and index, in order of green.
    positions: Vec<([u8; 4], u8)>,
    /// Recent answers, each packed with its question. They save time and never change a result.
    memo: Vec<AtomicU64>,
}

const REFINEMENTS: u32 = 2;
const GREEN: usize = 1;
const MEMO_BITS: u32 = 16;

impl Quantiser {
    /// Keeps cutting whichever cluster gains most from it.
    pub fn new(histogram: Histogram, size: usize) -> Self {
        let visible = histogram.0.into_iter().filter(|(color, _)| color.alpha() > 0);
        let samples = visible.map(|(color, weight)| Sample { color, position: premultiplied(color), weight });
        let mut clusters = vec![Cluster::new(samples.collect())];
        while clusters.len() + 1 < size {
            let Some(widest) =
                (0..clusters.len()).max_by_key(|&at| clusters[at].gain).filter(|&at| clusters[at].gain > 0)
            else {
                break;
            };
            let Cluster { samples, axis, level, .. } = clusters.swap_remove(widest);
            let halves: (Vec<_>, Vec<_>) =
                samples.into_iter().partition(|sample| sample.position[axis] <= level);
            clusters.extend([halves.0, halves.1].map(Cluster::new));
        }
        // Common colours first: a GIF frame that uses only low indices gets shorter codes.
        clusters.sort_by_cached_key(|cluster| {
            std::cmp::Reverse(cluster.samples.iter().map(|sample| sample.weight).sum::<u64>())
        });
        let mut quantiser =
            Self::of(clusters.iter().map(|cluster| representative(&cluster.samples)).collect());
        let samples: Vec<_> = clusters.into_iter().flat_map(|cluster| cluster.samples).collect();
        for _ in 0..REFINEMENTS {
            quantiser = quantiser.refined(&samples);
        }
        quantiser
    }

    fn of(visible: Vec<Rgba>) -> Self {
        let colors: Vec<_> = [Rgba::TRANSPARENT].into_iter().chain(visible).collect();
        let mut positions: Vec<_> =
            colors.iter().map(|&color| premultiplied(color)).zip(0..=u8::MAX).collect();
        positions.sort_by_key(|(position, _)| position[GREEN]);
        Self { colors, positions, memo: (0..1 << MEMO_BITS).map(|_| AtomicU64::new(0)).collect() }
    }

    /// One round of k-means: each entry moves to the middle of the samples that are nearest to it.
    fn refined(&self, samples: &[Sample]) -> Self {
        let nearest: Vec<u8> = samples.par_iter().map(|sample| self.search(sample.position)).collect();
        let mut members = vec![Vec::new(); self.colors.len()];
        samples.iter().zip(nearest).for_each(|(sample, index)| members[usize::from(index)].push(*sample));
        Self::of(
            members[1..]
                .iter()
                .filter(|samples| !samples.is_empty())
                .map(|samples| representative(samples))
                .collect(),
        )
    }

    /// The nearest entry. An opaque colour is given an opaque one.
    pub fn index(&self, color: Rgba) -> u8 {
        let question = u32::from_le_bytes(color.0);
        let slot = &self.memo[(question.wrapping_mul(0x9e37_79b1) >> (32 - MEMO_BITS)) as usize];
        let known = slot.load(Relaxed);
        // An empty slot reads as "transparent is entry 0", which is so.
        if known >> 8 == u64::from(question) {
            return known as u8;
        }
        let index = self.search(premultiplied(color));
        slot.store(u64::from(question) << 8 | u64::from(index), Relaxed);
        index
    }

    /// Works outward from the same green, until green alone is farther off than the best so far.
    fn search(&self, wanted: [u8; 4]) -> u8 {
        let gap = |position: [u8; 4], axis: usize| u32::from(position[axis].abs_diff(wanted[axis])).pow(2);
        let mut best = (u32::MAX, 0);
        let mut visit = |&(position, index): &([u8; 4], u8)| {
            let penalty = if wanted[3] == u8::MAX && position[3] < u8::MAX { 1 << 20 } else { 0 };
            best = best.min((
                gap(position, 0) + gap(position, 1) + gap(position, 2) + gap(position, 3) + penalty,
                index,
            ));
            gap(position, GREEN) <= best.0
        };
        let (darker, lighter) = self
            .positions
            .split_at(self.positions.partition_point(|(position, _)| position[GREEN] < wanted[GREEN]));
        lighter.iter().all(&mut visit);
        darker.iter().rev().all(visit);
        best.1
    }

    pub fn posterise(&self, picture: &Picture) -> Picture {
        picture.recolored(|color| self.colors[usize::from(self.index(color))])
    }
}
