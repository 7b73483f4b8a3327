//! PNG's filtered rows, written straight from runs.

use rustc_hash::FxHashMap;

use super::runs::RunCoder;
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
        let mut palette = Self { colors: Vec::with_capacity(256), indices: FxHashMap::default() };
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
        palette
            .indices
            .extend(palette.colors.iter().map(|color| u32::from_le_bytes(color.0)).zip(0..=u8::MAX));
        Some(palette)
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

/// Filtered rows on their way to the compressor, and the Adler-32 of all that have passed.
///
/// The checksum is summed a run at a time. Summed a byte at a time, it costs more than compressing.
#[derive(Default)]
pub struct Scanlines {
    coder: RunCoder,
    /// Adler-32's two sums, without the 1 that the first starts from.
    sums: [u64; 2],
    length: u64,
}

const ADLER_MODULUS: u64 = 65521;

impl Scanlines {
    pub fn with_capacity(tokens: usize) -> Self {
        Self { coder: RunCoder::with_capacity(tokens), ..Self::default() }
    }

    pub fn into_stream(self) -> Vec<u8> {
        /// Deflate with a 32 KiB window, at its fastest.
        const ZLIB_HEADER: [u8; 2] = [0x78, 0x01];
        let (checksum, mut stream) = (self.checksum(), ZLIB_HEADER.to_vec());
        self.coder.finish(&mut stream);
        stream.extend(checksum.to_be_bytes());
        stream
    }

    fn checksum(&self) -> u32 {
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

    /// With no filter.
    fn add_indices(&mut self, runs: &[Run], width: u32, palette: &Palette) {
        let length = 1 + width as usize;
        let (mut at, mut plain, mut weighted) = (1, 0, 0);
        self.coder.add_run(0, 1);
        for run in runs {
            let (index, count) = (palette.index(run.color), u64::from(run.length));
            self.coder.add_run(index, run.length);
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
        self.coder.add_bytes([SUB]);
        let (mut at, mut left, mut plain, mut weighted) = (1, [0; 4], 1, length as u64);
        for &Run { length: count, color: Rgba(color) } in runs {
            let steps: [u8; CHANNELS] =
                std::array::from_fn(|channel| color[channel].wrapping_sub(left[channel]));
            self.coder.add_bytes_and_zeros(steps, (count - 1) * CHANNELS as u32);
            let sum: u32 = steps.iter().map(|&byte| u32::from(byte)).sum();
            let by_place: u32 = (0..).zip(steps).map(|(place, byte)| place * u32::from(byte)).sum();
            plain += u64::from(sum);
            weighted += u64::from(sum) * (length - at) as u64 - u64::from(by_place);
            (at, left) = (at + count as usize * CHANNELS, color);
        }
        self.sum_row(length, plain, weighted);
    }
}
