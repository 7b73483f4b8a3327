//! Each output format: its facts and its encoder. `list.rs` names them all. Nothing here knows of paths or flags.

mod board;
mod encode;
mod export;
mod format;
mod frames;
mod geometry;
mod icons;
mod list;
mod movie;
mod options;
#[cfg(feature = "webp")]
mod pet;
mod pipeline;
mod png;
mod preset;
mod sheet;
mod svg;
mod vector;

pub use board::Board;
pub use encode::{Files, in_memory};
pub use export::Export;
pub use format::{Encoder, Format, ImageFormat, Spool};
pub use frames::Frames;
pub use geometry::{channels, write_geometry};
pub use icons::{ICON_SET, Icon, IconArtist};
pub use movie::budget;
pub use options::{ATLASES, Atlas, Options};
pub use preset::{PRESETS, Preset};
pub use vector::TOLERANCES;
