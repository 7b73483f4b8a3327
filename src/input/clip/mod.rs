//! Clips, from TOML or from a recording in CSV.

mod builder;
mod columns;
mod meta;
mod recording;
mod survey;
mod table;
mod timing;
pub mod toml;

use std::path::Path;

pub use builder::ClipBuilder;
pub use recording::{is_recording, read as read_recording};
pub use timing::{EASINGS, MODES, channel_mode, easing, retime};

use super::limits;
use super::reader::Reader;
use super::value::read_toml;
use crate::engine::RiggedClip;
use crate::error::Result;

pub fn load(reader: &Reader, path: &Path) -> Result<RiggedClip> {
    let source = reader.open(path, &limits::FILE_BYTES)?;
    if is_recording(&source) {
        read_recording(reader, &source)
    } else {
        read_toml(reader, &source, toml::read)
    }
}
