//! Reads back the list of files in a manifest. Anyone may have edited it, so it is not trusted.

use std::path::{Component, Path};

use serde::Deserialize;

use super::format::Format;
use super::limits::Limit;
use super::reader::Source;
use crate::error::{Result, error};

pub const FILE_NAME: &str = "botctl-manifest.json";
/// Lists what a run in progress is writing, so that the next one can clean up if it is cut short.
pub const JOURNAL_NAME: &str = ".botctl-unfinished.json";
pub const FORMAT: u32 = 1;

/// A manifest of a million frames is larger than any other input may be.
const BYTES: Limit = Limit::new(512 << 20, "512 MiB for a manifest");

#[derive(Deserialize)]
struct Stored {
    format: u32,
    files: Vec<String>,
}

/// The files that botctl last wrote in `folder`, relative to it. None leads out of it.
pub fn listed_files(folder: &Path) -> Result<Vec<String>> {
    read(&folder.join(FILE_NAME))
}

/// The files that interrupted runs may have written in `folder`.
pub fn unfinished_files(folder: &Path) -> Vec<String> {
    read(&folder.join(JOURNAL_NAME)).unwrap_or_default()
}

fn read(path: &Path) -> Result<Vec<String>> {
    if !path.exists() {
        return Ok(Vec::new());
    }
    parse(&Source::open(path, &BYTES)?.text).map_err(|error| error.about(path.display()))
}

pub fn parse(text: &str) -> Result<Vec<String>> {
    let mut stored: Stored = serde_json::from_str(text).map_err(|cause| error!("not a manifest: {cause}"))?;
    if stored.format != FORMAT {
        return Err(error!(
            "its format is {}, and this version of botctl reads format {FORMAT}",
            stored.format
        ));
    }
    stored.files.retain(|name| stays_inside(name) && could_be_output(name));
    Ok(stored.files)
}

/// Whether a relative path stays inside the folder that it is joined to, on every system.
pub fn stays_inside(name: &str) -> bool {
    let is_plain = |part| matches!(part, Component::Normal(_) | Component::CurDir);
    !name.contains(['\\', ':']) && Path::new(name).components().all(is_plain)
}

fn could_be_output(name: &str) -> bool {
    Format::for_path(Path::new(name)).next().is_some()
        || [".json", ".css", ".ico"].iter().any(|end| name.ends_with(end))
}
