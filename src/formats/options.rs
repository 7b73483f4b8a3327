//! What encoders can be told.

use std::num::NonZeroU32;

use crate::playback::Speed;
use crate::time::Rate;

/// How to encode. Start from [`Format::options`](crate::Format::options); each format heeds only its own.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// Frames a second.
    pub fps: Rate,
    /// Of playback.
    pub speed: Speed,
    /// Lowers the frame rate and the quality until the file fits.
    pub max_bytes: Option<u64>,
    /// How far any one property of animated SVG or Lottie may stray between its keys, in units.
    pub tolerance: f64,
    /// Takes each labelled part alone, as a set, in a format that holds one.
    pub each: bool,
    /// Who reads a sheet.
    pub atlas: Atlas,
    /// A sheet's frames are neither trimmed nor merged, and each animation starts a row.
    pub grid: bool,
    /// A grid with this many cells in a row.
    pub columns: Option<NonZeroU32>,
    /// Pixels between a sheet's cells and round its page. With fewer than the default, 2, filtering can bleed one into the next.
    pub padding: u32,
    /// The longest side of a sheet's page. The default, 4096, is safe on any GPU.
    pub page_size: u32,
    /// A video leaves the sound out, as stickers must.
    pub(crate) is_silent: bool,
}

impl Options {
    pub(super) const USUAL: Self = Self {
        fps: Rate::whole::<30>(),
        speed: Speed::NORMAL,
        max_bytes: None,
        tolerance: 0.25,
        atlas: Atlas::Pixi,
        each: false,
        grid: false,
        padding: 2,
        columns: None,
        page_size: 4096,
        is_silent: false,
    };
}

/// Who reads a sprite sheet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Atlas {
    Pixi,
    Phaser,
    Css,
    Aseprite,
}

pub const ATLASES: &[(&str, Atlas)] =
    &[("pixi", Atlas::Pixi), ("phaser", Atlas::Phaser), ("css", Atlas::Css), ("aseprite", Atlas::Aseprite)];
