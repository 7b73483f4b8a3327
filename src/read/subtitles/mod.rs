//! SRT and WebVTT files.

mod cues;
mod markup;
mod overlaps;

use super::toml::Input;
use crate::animation::Subtitles;
use crate::error::Result;
use crate::limits;
use crate::source_text::SourceText;

/// The file that a value names. It is read once, however many outputs use it.
pub fn read(value: Input) -> Result<Subtitles> {
    let (reader, path) = (value.reader, value.path()?);
    let load = || parse(&reader.open(&path, &limits::FILE_BYTES)?);
    reader.subtitles.get_or_read(path.display().to_string(), load).map_err(|error| value.blame(error))
}

pub fn parse(source: &SourceText) -> Result<Subtitles> {
    overlaps::stacked(source, cues::read(source)?)
}
