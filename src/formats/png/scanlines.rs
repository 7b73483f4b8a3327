//! PNG's filtered rows, written straight from runs.

use rustc_hash::FxHashMap;

use crate::color::Rgba;
use crate::draw::{Picture, Run};

/// How pixels are stored.
pub enum Layout {
    Indexed(Palette),
    Rgb,
    Rgba,
}

/// At most 256 colours.
#[derive(Default)]
pub struct Palette {
    pub colors: Vec<Rgba>,
    indices: FxHashMap<u32, u8>,
}

impl Palette {
    fn of(picture: &Picture) -> Option<Self> {
        let mut palette = Self::default();
        palette.indices.reserve(256);
        for run in picture.runs() {
            let key = u32::from_le_bytes(run.color.0);
            if !palette.indices.contains_key(&key) {
                palette.indices.insert(key, palette.colors.len().try_into().ok()?);
                palette.colors.push(run.color);
            }
        }
        // Opaque entries at the end need no alpha written for them.
        palette.colors.sort_by_key(|color| color.opaque().is_some());
        Some(Self::of_colors(&palette.colors))
    }

    /// At most 256.
    pub fn of_colors(colors: &[Rgba]) -> Self {
        Self {
            colors: colors.into(),
            indices: colors.iter().map(|color| u32::from_le_bytes(color.0)).zip(0..=u8::MAX).collect(),
        }
    }

    fn index(&self, color: Rgba) -> u8 {
        self.indices.get(&u32::from_le_bytes(color.0)).copied().unwrap_or(0)
    }
}

impl Layout {
    /// The smallest that loses nothing.
    pub fn for_picture(picture: &Picture) -> Self {
        match Palette::of(picture) {
            Some(palette) => Self::Indexed(palette),
            None if picture.runs().iter().all(|run| run.color.opaque().is_some()) => Self::Rgb,
            None => Self::Rgba,
        }
    }

    /// Appends one row, with its filter byte, in the form that makes a run of pixels a run of bytes.
    pub fn write_row(&self, row: &[Run], width: u32, out: &mut Scanlines) {
        match self {
            Self::Indexed(palette) => out.add_indices(row, width, palette),
            Self::Rgb => out.add_differences::<3>(row, width),
            Self::Rgba => out.add_differences::<4>(row, width),
        }
    }

    /// As [`Layout::write_row`] with no filter. The checksum is left to the compressor.
    pub fn write_unfiltered_row(&self, row: &[Run], width: u32, out: &mut Scanlines) {
        match self {
            Self::Indexed(palette) => out.add_indices(row, width, palette),
            Self::Rgb => out.add_pixels::<3>(row, width),
            Self::Rgba => out.add_pixels::<4>(row, width),
        }
    }
}

/// Filtered rows on their way to the compressor, and the Adler-32 of all that have passed.
///
/// The checksum is summed a run at a time. Summed a byte at a time, it costs more than compressing.
#[derive(Default)]
pub struct Scanlines {
    pub bytes: Vec<u8>,
    /// Adler-32's two sums, without the 1 that the first starts from.
    sums: [u64; 2],
    length: u64,
}

const ADLER_MODULUS: u64 = 65521;

impl Scanlines {
    pub fn checksum(&self) -> u32 {
        let [plain, weighted] = self.sums;
        (((weighted + self.length) % ADLER_MODULUS) << 16 | ((plain + 1) % ADLER_MODULUS)) as u32
    }

    /// Takes in a row of `length` bytes: their sum, and their sum weighted by distance from the row's end.
    fn sum_row(&mut self, length: usize, plain: u64, weighted: u64) {
        let [before, weighted_before] = self.sums;
        self.sums = [before + plain, weighted_before + before * length as u64 + weighted]
            .map(|sum| sum % ADLER_MODULUS);
        self.length += length as u64;
    }

    /// Appends a row of zeros and gives it.
    fn new_row(&mut self, length: usize) -> &mut [u8] {
        let start = self.bytes.len();
        self.bytes.resize(start + length, 0);
        &mut self.bytes[start..]
    }

    fn add_pixels<const CHANNELS: usize>(&mut self, runs: &[Run], width: u32) {
        let (pixels, _) = self.new_row(1 + width as usize * CHANNELS)[1..].as_chunks_mut::<CHANNELS>();
        let mut at = 0;
        for run in runs {
            pixels[at..at + run.length as usize].fill(std::array::from_fn(|channel| run.color.0[channel]));
            at += run.length as usize;
        }
    }

    /// With no filter.
    fn add_indices(&mut self, runs: &[Run], width: u32, palette: &Palette) {
        let length = 1 + width as usize;
        let (row, mut at, mut plain, mut weighted) = (self.new_row(length), 1, 0, 0);
        for run in runs {
            let (index, count) = (palette.index(run.color), u64::from(run.length));
            match run.length {
                1 => row[at] = index,
                _ => row[at..at + run.length as usize].fill(index),
            }
            plain += u64::from(index) * count;
            weighted += u64::from(index) * (count * (length - at) as u64 - count * (count - 1) / 2);
            at += run.length as usize;
        }
        self.sum_row(length, plain, weighted);
    }

    /// With PNG's `Sub` filter, which makes zeros of all but the first pixel of a run.
    fn add_differences<const CHANNELS: usize>(&mut self, runs: &[Run], width: u32) {
        const SUB: u8 = 1;
        let length = 1 + width as usize * CHANNELS;
        let row = self.new_row(length);
        row[0] = SUB;
        let (mut at, mut left, mut plain, mut weighted) = (1, [0; 4], 1, length as u64);
        for &Run { length: count, color: Rgba(color) } in runs {
            for (channel, byte) in row[at..at + CHANNELS].iter_mut().enumerate() {
                *byte = color[channel].wrapping_sub(left[channel]);
                plain += u64::from(*byte);
                weighted += u64::from(*byte) * (length - at - channel) as u64;
            }
            (at, left) = (at + count as usize * CHANNELS, color);
        }
        self.sum_row(length, plain, weighted);
    }
}
