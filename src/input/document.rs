//! Tells the kinds of input file apart by their content.

use std::path::Path;
use std::sync::Arc;

use super::montage::Montage;
use super::reader::{Reader, Source};
use super::saved::{self, Cycle};
use super::suite::Suite;
use super::value::read_toml;
use super::{clip, limits, names, skin};
use crate::engine::Skin;
use crate::error::{Result, error};

#[derive(Clone)]
pub enum Document {
    Montage(Arc<Montage>),
    Saved(Arc<[Cycle]>),
    Skin(Skin),
    Suite(Arc<Suite>),
}

impl Document {
    pub fn load(reader: &Reader, path: &Path) -> Result<Self> {
        let source = reader.open(path, &limits::FILE_BYTES).map_err(|error| match path.to_str() {
            Some(name) if names::state(name).is_ok() => {
                error.help(format!("for the state, write --state {name}"))
            }
            Some(name) if skin::built_in(name).is_ok() => {
                error.help(format!("for the built-in skin, write --skin {name}"))
            }
            _ => error,
        })?;
        Self::read(reader, &source)
    }

    pub fn read(reader: &Reader, source: &Source) -> Result<Self> {
        let alone = |clip| Self::Montage(Arc::new(Montage::of_clip(clip)));
        if saved::is_saved(source) {
            return saved::read(source).map(|cycles| Self::Saved(cycles.into()));
        }
        if clip::is_recording(source) {
            return clip::read_recording(reader, source).map(alone);
        }
        read_toml(reader, source, |table| {
            if table.has_key("target") || table.has_key("targets") {
                Suite::read(table, source).map(|suite| Self::Suite(Arc::new(suite)))
            } else if !table.has_key("block")
                && ["sample", "samples", "easing"].iter().any(|key| table.has_key(key))
            {
                clip::toml::read(table).map(alone)
            } else if !table.has_key("block") && skin::KEYS.iter().any(|key| table.has_key(key)) {
                skin::read_table(table).map(Self::Skin)
            } else {
                Montage::read(table).map(|montage| Self::Montage(Arc::new(montage)))
            }
        })
    }

    /// `name` is the file's, for the error. `cycle` picks one of several saved montages.
    pub fn into_montage(self, name: impl std::fmt::Display, cycle: Option<&str>) -> Result<Arc<Montage>> {
        match self {
            Self::Saved(cycles) => saved::choose(&cycles, cycle),
            Self::Montage(_) if cycle.is_some() => {
                Err(error!("`cycle` is for saved montages in JSON, and {name} is not that"))
            }
            Self::Montage(montage) => Ok(montage),
            Self::Suite(_) => {
                Err(error!("{name} is a suite").help("only `render`, `check` and `info` take one"))
            }
            Self::Skin(_) => {
                Err(error!("{name} is a skin, which has nothing to play").help("pass it with --skin"))
            }
        }
    }
}

impl Montage {
    /// Reads a montage, a clip or a recording, and the files that it names.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        Document::load(&Reader::default(), path)?.into_montage(path.display(), None).map(Arc::unwrap_or_clone)
    }

    /// Reads a montage from text. Paths in it are relative to the working folder.
    pub fn parse(text: &str) -> Result<Self> {
        limits::FILE_BYTES.check(text.len())?;
        let document = Document::read(&Reader::default(), &Source::inline("montage", text))?;
        document.into_montage("this", None).map(Arc::unwrap_or_clone)
    }
}
