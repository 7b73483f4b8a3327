//! Tells the kinds of input file apart by their content.

use std::path::Path;
use std::sync::Arc;

use super::command::Use;
use super::matrix::OptionMatrix;
use super::options::{Settings, options_for};
use super::resolve::{Given, MontageFile, check_times};
use super::suite::Suite;
use crate::animation::Montage;
use crate::engine::Skin;
use crate::error::{Result, error};
use crate::limits;
use crate::paths::STDIO;
use crate::read::bloub_json::{self, Cycle};
use crate::read::toml::{Input, clip, montage, read_toml, skin};
use crate::read::{Key, Mapping, Reader, names, recording};
use crate::source_text::SourceText;
use crate::time::Time;

#[derive(Clone)]
pub enum Document {
    Montage(Arc<MontageFile>),
    Saved(Arc<[Cycle]>),
    Skin(Box<Skin>),
    Suite(Arc<Suite>),
}

impl Document {
    /// `map` is for recordings, in place of a montage's own.
    pub fn load(reader: &Reader, path: &Path, map: &[Mapping]) -> Result<Self> {
        let source = reader.open(path, &limits::FILE_BYTES).map_err(|error| match path.to_str() {
            Some(name) if names::state(name).is_ok() => {
                error.help(format!("for the state, write --state {name}"))
            }
            Some(name) if skin::built_in(name).is_ok() => {
                error.help(format!("for the built-in skin, write --skin {name}"))
            }
            _ => error,
        })?;
        let mut document = Self::read(reader, &source, map)?;
        if let Self::Montage(file) = &mut document
            && file.montage.is_clip
            && path != STDIO
        {
            Arc::make_mut(file).montage.stem = path.file_stem().map(|stem| stem.to_string_lossy().into());
        }
        Ok(document)
    }

    pub fn read(reader: &Reader, source: &SourceText, map: &[Mapping]) -> Result<Self> {
        let alone = |clip| Self::Montage(Arc::new(Montage::of_clip(clip).into()));
        if bloub_json::is_saved(source) {
            return bloub_json::read(source).map(|cycles| Self::Saved(cycles.into()));
        }
        if recording::is_recording(source, map) {
            return recording::read(reader, source, map).map(Into::into).map(alone);
        }
        read_toml(reader, source, |table| {
            if table.has_key("target") || table.has_key("targets") {
                Suite::read(table, source).map(|suite| Self::Suite(Arc::new(suite)))
            } else if !table.has_key("block")
                && ["sample", "samples", "easing", "pivot"].iter().any(|key| table.has_key(key))
            {
                clip::read(table).map(alone)
            } else if !["block", "audio", "subtitles"].iter().any(|key| table.has_key(key))
                && skin::keys().iter().any(|key| table.has_key(key.name))
            {
                skin::read_table(table).map(|skin| Self::Skin(skin.into()))
            } else {
                reader.map.replace(if map.is_empty() { own_map(table) } else { map.into() });
                let (montage, output) = montage::read(table, read_output)?;
                Ok(Self::Montage(Arc::new(MontageFile { montage, output: output.unwrap_or_default() })))
            }
        })
    }

    /// `name` is the file's, for the error. `cycle` picks one of several saved montages.
    pub fn into_montage(self, name: impl std::fmt::Display, cycle: Option<&str>) -> Result<Arc<MontageFile>> {
        match self {
            Self::Saved(cycles) => bloub_json::choose(&cycles, cycle).map(|montage| Arc::new(montage.into())),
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

pub fn output_keys() -> Vec<Key> {
    options_for(Use::Output).map(|option| option.key).collect()
}

/// Recordings need it before `[output]` is read, which is when its errors are reported.
fn own_map(montage: Input) -> Vec<Mapping> {
    let map = montage.get("output").and_then(|output| output.get("map")).and_then(|map| map.items().ok());
    map.iter().flatten().filter_map(|mapping| mapping.parse(Mapping::parse).ok()).collect()
}

fn read_output(table: Input, duration: Option<Time>) -> Result<Settings> {
    let mut fields = table.table("[output]", &output_keys());
    let matrix = OptionMatrix::read(&mut fields, options_for(Use::Output));
    let check = |Given { target: output, .. }| {
        let latest = output.at.iter().flatten().copied().chain(output.from).chain(output.to).max();
        match latest.zip(duration) {
            Some((late, end)) if late > end => Err(error!("{late} is past the end, at {end}")),
            _ => check_times(&output).map(|()| output),
        }
    };
    let given =
        fields.finish(matrix)?.given().map_err(|error| error.help("a suite can make an output for each"));
    given.and_then(check).map_err(|error| table.blame(error))
}
