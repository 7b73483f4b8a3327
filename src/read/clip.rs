//! Clip files, in TOML or CSV.

use super::csv::recording;
use super::toml::{Input, clip, read_toml};
use crate::animation::Clip;
use crate::error::Result;
use crate::limits;

/// The clip that a value names. It is read once, however many blocks use it.
pub fn named_clip(path: Input) -> Result<Clip> {
    let (reader, file) = (path.reader, path.path()?);
    let map = reader.map.borrow();
    let load = || {
        let source = reader.open(&file, &limits::FILE_BYTES)?;
        if recording::is_recording(&source, &map) {
            // A montage may also have recordings that need no mapping.
            let map = if recording::is_mapped(&source, &map) { &map[..] } else { &[] };
            recording::read(reader, &source, map).map(Clip::from)
        } else {
            read_toml(reader, &source, clip::read)
        }
    };
    reader.clips.get_or_read(format!("{file:?} {map:?}"), load).map_err(|error| path.blame(error))
}
