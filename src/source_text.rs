//! Opens input files as text.

use std::fs::File;
use std::io::{self, Read};
use std::ops::Range;
use std::path::{Path, PathBuf};

use crate::error::{Error, Result, error};
use crate::limits::Limit;
use crate::paths::STDIO;
use crate::place::Place;

/// The text of one file.
#[derive(Clone)]
pub struct SourceText {
    /// What messages call it.
    pub name: String,
    /// Paths in it are relative to this.
    pub folder: PathBuf,
    pub text: String,
}

impl SourceText {
    /// Text that is not a file's: its paths are relative to the working folder.
    pub fn inline(name: &str, text: &str) -> Self {
        Self { name: name.into(), folder: PathBuf::new(), text: text.into() }
    }

    pub fn open(path: &Path, limit: &Limit) -> Result<Self> {
        let name = if path == STDIO { "stdin".into() } else { path.display().to_string() };
        let bytes = Self::bytes(path, limit)?;
        let (text, _, is_malformed) = encoding_rs::UTF_8.decode(&bytes);
        let source = Self { name, folder: path.parent().unwrap_or(path).into(), text: text.into_owned() };
        if is_malformed {
            let at = source.text.find(char::REPLACEMENT_CHARACTER).unwrap_or(0);
            let error = error!("{} is not UTF-8 text", source.name).help("save it with the UTF-8 encoding");
            return Err(error.at(|| source.place(at..at)));
        }
        Ok(source)
    }

    pub fn place(&self, span: Range<usize>) -> Place {
        Place::new(&self.name, &self.text, span)
    }

    pub fn bytes(path: &Path, limit: &Limit) -> Result<Vec<u8>> {
        let failed = |cause| match path.to_string_lossy() {
            name if name.contains(char::is_control) => {
                Error::io("read", name.escape_debug().to_string().as_ref(), &cause).help(
                    "in \"double quotes\" a backslash starts an escape: write the path with forward slashes",
                )
            }
            _ => Error::io("read", path, &cause),
        };
        let file: Box<dyn Read> =
            if path == STDIO { Box::new(io::stdin()) } else { Box::new(File::open(path).map_err(failed)?) };
        let mut bytes = Vec::new();
        file.take(limit.most as u64 + 1).read_to_end(&mut bytes).map_err(failed)?;
        limit.check(bytes.len()).map_err(|error| error.about(path.display()))?;
        Ok(bytes)
    }
}
