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

/// At most 256 colours, in order of first use.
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
        Some(palette)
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
    pub fn write_row(&self, row: &[Run], width: u32, out: &mut Vec<u8>) {
        const UNFILTERED: u8 = 0;
        match self {
            Self::Indexed(palette) => {
                out.push(UNFILTERED);
                row.iter()
                    .for_each(|run| out.resize(out.len() + run.length as usize, palette.index(run.color)));
            }
            Self::Rgb => write_differences::<3>(row, width, out),
            Self::Rgba => write_differences::<4>(row, width, out),
        }
    }
}

/// PNG's `Sub` filter: all but the first pixel of a run is zeros.
fn write_differences<const CHANNELS: usize>(row: &[Run], width: u32, out: &mut Vec<u8>) {
    const SUB: u8 = 1;
    out.push(SUB);
    let (mut at, mut left) = (out.len(), [0; 4]);
    out.resize(at + width as usize * CHANNELS, 0);
    for &Run { length, color: Rgba(color) } in row {
        let difference: [u8; CHANNELS] =
            std::array::from_fn(|channel| color[channel].wrapping_sub(left[channel]));
        out[at..at + CHANNELS].copy_from_slice(&difference);
        (at, left) = (at + length as usize * CHANNELS, color);
    }
}
