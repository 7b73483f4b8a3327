//! Skins: built in, from a file, or inline.

use std::path::Path;

use super::reader::{Reader, Source};
use super::value::{Value, read_toml};
use super::{expression, limits, names, scalar, shape};
use crate::engine::Skin;
use crate::error::{Result, error};

pub const KEYS: &[&str] = &["shape", "color", "expression", "paper", "badge", "seed"];

macro_rules! built_in {
    ($($name:literal),+) => { &[$(($name, include_str!(concat!("../../skins/", $name, ".toml")))),+] };
}

/// The name and text of each file in `skins/`.
pub const BUILT_IN: &[(&str, &str)] = built_in!(
    "bloom", "default", "gem", "ghost", "heart", "mint", "ocean", "star", "stencil", "sunny", "telly"
);

/// A built-in name, a path or a table.
pub fn read(value: Value) -> Result<Skin> {
    if value.is_table() {
        return read_table(value);
    }
    let skin = match value.text()? {
        path if path.contains(['.', '/', '\\']) => load(value.reader, &value.path()?),
        name => built_in(&name),
    };
    skin.map(|skin| Skin { is_ready_made: true, ..skin }).map_err(|error| value.blame(error))
}

pub fn built_in(name: &str) -> Result<Skin> {
    let text = names::choose("skin", name, BUILT_IN)?;
    read_toml(&Reader::default(), &Source::inline(name, text), read_table)
}

pub fn load(reader: &Reader, path: &Path) -> Result<Skin> {
    let source = reader.open(path, &limits::FILE_BYTES)?;
    if source.text.trim().is_empty() {
        reader.warn(error!("{} is empty, so this is the default skin", source.name));
    }
    read_toml(reader, &source, read_table)
}

pub fn read_table(table: Value) -> Result<Skin> {
    // People copy a montage's inline skin into a file of its own, header and all.
    if let [(key, inner)] = table.entries().collect::<Vec<_>>()[..]
        && names::same_key(key.get_ref(), "skin")
        && inner.is_table()
    {
        return read_table(inner);
    }
    let mut fields = table.table("a skin", KEYS);
    let skin = Skin {
        shape: fields.read("shape", shape::read),
        color: fields.read("color", |value| value.parse_as_written(names::color)),
        expression: fields.read("expression", expression::read),
        paper: fields.read("paper", |value| value.parse_as_written(names::paper)),
        badge: fields.read("badge", |value| value.parse_as_written(names::color)),
        seed: fields.parse("seed", seed),
        is_ready_made: false,
    };
    fields.finish(skin)
}

pub fn seed(typed: &str) -> Result<u32> {
    scalar::whole(typed, 0..=u32::MAX)
}
