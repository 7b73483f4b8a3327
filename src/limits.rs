//! How much botctl takes on. Input past a limit is refused by the limit's name.

use crate::error::{ErrorKind, Result, error};
use crate::time::Rate;

pub struct Limit {
    pub most: usize,
    name: &'static str,
}

pub const FILE_BYTES: Limit = Limit::new(64 << 20, "64 MiB for an input file");
/// A list of a million frames is larger than any other input may be.
pub const MANIFEST_BYTES: Limit = Limit::new(512 << 20, "512 MiB for a manifest or a record");
pub const TOML_TOKENS: Limit = Limit::new(
    4_000_000,
    "4,000,000 words, marks and spaces in one block, sample or target of a TOML file, or outside them",
);
pub const TOML_BLANKS: Limit =
    Limit::new(32_000_000, "32,000,000 blank lines, indents and comments in a TOML file");
pub const SVG_BYTES: Limit = Limit::new(4 << 20, "4 MiB for an SVG shape, with all that it reuses");
pub const SVG_DEPTH: Limit = Limit::new(100, "100 nested elements in an SVG shape");
pub const SHAPE_POINTS: Limit = Limit::new(200_000, "200,000 points in a shape");
pub const CUSTOM_PARTS: Limit = Limit::new(1000, "1,000 custom shapes, and as many expressions, in a run");
pub const BLOCKS: Limit = Limit::new(100_000, "100,000 blocks");
pub const CYCLES: Limit = Limit::new(1000, "1,000 saved montages in a file");
pub const SAMPLES: Limit = Limit::new(1_000_000, "1,000,000 samples");
pub const CHANNELS: Limit = Limit::new(256, "256 channels");
pub const CLIPS: Limit = Limit::new(256, "256 clips across a montage");
pub const STATUSES: Limit = Limit::new(256, "256 animations in a dotLottie");
pub const STOPS: Limit = Limit::new(32, "32 colours in a gradient");
pub const CHANGES: Limit = Limit::new(100_000, "100,000 changes of state or skin in clips");
pub const CAPTION: Limit = Limit::new(500, "500 characters in a caption");
pub const SUBTITLES: Limit = Limit::new(100_000, "100,000 subtitles");
pub const OVERLAPS: Limit = Limit::new(20, "20 subtitles at one time");
pub const NAME: Limit = Limit::new(1000, "1,000 characters in a name");
pub const FRAMES: Limit = Limit::new(1_000_000, "1,000,000 frames in a run");
pub const TARGETS: Limit = Limit::new(100_000, "100,000 targets in a run");

pub const PAGE_SIDE: Limit = Limit::new(16_384, "16384 px a side for a sheet's page");

impl Limit {
    pub const fn new(most: usize, name: &'static str) -> Self {
        Self { most, name }
    }

    pub fn check(&self, count: usize) -> Result<()> {
        if count > self.most {
            Err(error!("this is over the limit of {}", self.name).of_kind(ErrorKind::Limit))
        } else {
            Ok(())
        }
    }
}

pub fn frame_rate(fps: Rate) -> Result<Rate> {
    const MOST: Rate = Rate::whole::<240>();
    if fps > MOST {
        Err(error!("{fps} is over the limit of {MOST} fps").of_kind(ErrorKind::Limit))
    } else {
        Ok(fps)
    }
}
