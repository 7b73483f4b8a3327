//! `botctl-manifest.json`, which tells users what a folder of frames or a suite's folder holds.

use std::io::{self, Write};
use std::path::Path;

use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};

use crate::error::{Result, error};
use crate::limits;
use crate::paths::stays_inside;
use crate::source_text::SourceText;

pub const FILE_NAME: &str = "botctl-manifest.json";
const FORMAT: u32 = 1;

/// A manifest as it is read back. Anyone may have edited it, so none of its files leads out of the folder.
#[derive(Deserialize)]
pub struct Stored {
    format: u32,
    pub frames: Option<IgnoredAny>,
    pub files: Vec<String>,
}

pub fn read(path: &Path) -> Result<Stored> {
    parse(&SourceText::open(path, &limits::MANIFEST_BYTES)?.text)
}

pub fn parse(text: &str) -> Result<Stored> {
    let mut stored: Stored = serde_json::from_str(text).map_err(|cause| error!("not a manifest: {cause}"))?;
    if stored.format != FORMAT {
        return Err(error!(
            "its format is {}, and this version of botctl reads format {FORMAT}",
            stored.format
        ));
    }
    stored.files.retain(|name| stays_inside(name));
    Ok(stored)
}

/// One entry a line, so that it diffs well. `describe` may add keys before the list of files.
pub fn write(
    out: &mut dyn Write,
    files: &[String],
    describe: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    write!(out, "{{\n  \"format\": {FORMAT}")?;
    describe(out)?;
    write_list(out, "files", files.iter())?;
    writeln!(out, "\n}}")
}

pub fn write_list(
    out: &mut dyn Write,
    key: &str,
    items: impl Iterator<Item = impl Serialize>,
) -> io::Result<()> {
    write!(out, ",\n  \"{key}\": [")?;
    let mut line = Vec::new();
    for (index, item) in items.enumerate() {
        line.clear();
        line.extend(&b",\n    "[usize::from(index == 0)..]);
        serde_json::to_writer(&mut line, &item)?;
        out.write_all(&line)?;
    }
    write!(out, "\n  ]")
}
