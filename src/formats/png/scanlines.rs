//! PNG's filtered rows, written straight from runs.

use super::runs::{Coder, Source};
use crate::color::Rgba;
use crate::draw::{Picture, Run};

/// How pixels are stored.
pub enum Layout {
    Indexed(Palette),
    Rgb,
    Rgba,
}

/// At most 256 colours.
pub struct Palette {
    pub colors: Vec<Rgba>,
    /// Each colour with its index, at or soon after its hash. It is looked up for every run.
    slots: Box<[Option<(Rgba, u8)>; SLOTS]>,
}

const SLOTS: usize = 512;

impl Palette {
    /// At most 256.
    pub fn of_colors(colors: &[Rgba]) -> Self {
        let mut palette = Self { colors: colors.into(), slots: Box::new([None; SLOTS]) };
        colors
            .iter()
            .zip(0..=u8::MAX)
            .for_each(|(&color, index)| palette.slots[palette.slot(color)] = Some((color, index)));
        palette
    }

    /// With the index of each run, if the picture has few enough colours.
    pub fn of(picture: &Picture) -> Option<(Self, Vec<u8>)> {
        let (mut seen, mut indices) = (Self::of_colors(&[]), vec![0; picture.runs().len()]);
        for (index, &Run { color, .. }) in indices.iter_mut().zip(picture.runs()) {
            let slot = seen.slot(color);
            *index = match seen.slots[slot] {
                Some((_, known)) => known,
                None => {
                    let new = seen.colors.len().try_into().ok()?;
                    seen.colors.push(color);
                    seen.slots[slot].insert((color, new)).1
                }
            };
        }
        // Opaque entries at the end need no alpha written for them.
        let mut moved = [0; 256];
        seen.colors.sort_by_key(|color| color.opaque().is_some());
        for (index, &color) in (0..=u8::MAX).zip(&seen.colors) {
            if let Some((_, old)) = &mut seen.slots[seen.slot(color)] {
                moved[usize::from(std::mem::replace(old, index))] = index;
            }
        }
        indices.iter_mut().for_each(|index| *index = moved[usize::from(*index)]);
        Some((seen, indices))
    }

    /// Where a colour is, or would go.
    #[inline]
    fn slot(&self, color: Rgba) -> usize {
        const GOLDEN_RATIO: u32 = 0x9e37_79b1;
        let mut slot =
            (u32::from_le_bytes(color.0).wrapping_mul(GOLDEN_RATIO) >> (32 - SLOTS.ilog2())) as usize;
        while self.slots[slot].is_some_and(|(known, _)| known != color) {
            slot = (slot + 1) % SLOTS;
        }
        slot
    }

    fn index(&self, color: Rgba) -> u8 {
        self.slots[self.slot(color)].map_or(0, |(_, index)| index)
    }
}

impl Layout {
    /// As plain bytes, with no filter.
    pub fn write_unfiltered_row(&self, row: &[Run], width: u32, out: &mut Vec<u8>) {
        match self {
            Self::Indexed(palette) => add_pixels(row, width, out, |color| [palette.index(color)]),
            Self::Rgb => add_pixels(row, width, out, |color| color.rgb().0),
            Self::Rgba => add_pixels(row, width, out, |color| color.0),
        }
    }
}

fn add_pixels<const N: usize>(runs: &[Run], width: u32, out: &mut Vec<u8>, bytes: impl Fn(Rgba) -> [u8; N]) {
    let start = out.len() + 1;
    out.resize(start + width as usize * N, 0);
    let (pixels, mut at) = (out[start..].as_chunks_mut::<N>().0, 0);
    for run in runs {
        pixels[at..at + run.length as usize].fill(bytes(run.color));
        at += run.length as usize;
    }
}

/// A picture's rows with their filter bytes, in the form that makes a run of pixels a run of bytes.
pub struct Scanlines<'a> {
    pub picture: &'a Picture,
    pub layout: Layout,
    /// Of each run, if the layout has a palette.
    indices: Vec<u8>,
}

impl<'a> Scanlines<'a> {
    /// In the smallest layout that loses nothing.
    pub fn new(picture: &'a Picture) -> Self {
        match Palette::of(picture) {
            Some((palette, indices)) => Self { picture, layout: Layout::Indexed(palette), indices },
            None if picture.runs().iter().all(|run| run.color.opaque().is_some()) => {
                Self { layout: Layout::Rgb, ..Self::rgba(picture) }
            }
            None => Self::rgba(picture),
        }
    }

    pub fn rgba(picture: &'a Picture) -> Self {
        Self { picture, layout: Layout::Rgba, indices: Vec::new() }
    }

    /// With no filter.
    #[inline(always)]
    fn feed_indices(&self, out: &mut impl Coder) {
        // The filter byte is 0, and the margins' colour usually is, so one run goes on from row to row.
        let (mut indices, mut zeros) = (&self.indices[..], 0);
        for mut row in self.picture.rows() {
            let mut own;
            (own, indices) = indices.split_at(row.len());
            zeros += 1;
            if let ([0, rest @ ..], [first, runs @ ..]) = (own, row) {
                (zeros, own, row) = (zeros + first.length, rest, runs);
            }
            if !row.is_empty() {
                out.run(0, std::mem::take(&mut zeros));
            }
            if let ([rest @ .., 0], [runs @ .., last]) = (own, row) {
                (zeros, own, row) = (last.length, rest, runs);
            }
            for (run, &index) in row.iter().zip(own) {
                out.run(index, run.length);
            }
            out.end_row();
        }
        if zeros > 0 {
            out.run(0, zeros);
        }
    }

    /// With PNG's `Sub` filter, which makes zeros of all but the first pixel of a run.
    #[inline(always)]
    fn feed_differences<const CHANNELS: usize>(&self, out: &mut impl Coder) {
        const SUB: u8 = 1;
        for row in self.picture.rows() {
            out.bytes_and_zeros([SUB], 0);
            let mut left = &[0; 4];
            for Run { length, color: Rgba(color) } in row {
                let steps: [u8; CHANNELS] =
                    std::array::from_fn(|channel| color[channel].wrapping_sub(left[channel]));
                out.bytes_and_zeros(steps, (length - 1) * CHANNELS as u32);
                left = color;
            }
            out.end_row();
        }
    }
}

impl Source for Scanlines<'_> {
    #[inline(always)]
    fn feed(&self, out: &mut impl Coder) {
        match self.layout {
            Layout::Indexed(_) => self.feed_indices(out),
            Layout::Rgb => self.feed_differences::<3>(out),
            Layout::Rgba => self.feed_differences::<4>(out),
        }
    }
}
