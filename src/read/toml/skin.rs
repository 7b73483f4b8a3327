//! Skins: built in, from a file, or inline.

use std::path::Path;

use serde_json::Value;

use super::input::{Input, read_toml};
use super::{expression, shape};
use crate::color::Rgb;
use crate::engine::catalog::{EXPRESSIONS, SHAPES, id_of};
use crate::engine::{Name, Paper, Rings, Skin};
use crate::error::{Result, error};
use crate::gradient::Paint;
use crate::limits;
use crate::read::keys::{Key, Takes, ids, key, table_schema};
use crate::read::reader::Reader;
use crate::read::{names, scalar};
use crate::source_text::SourceText;

/// One key of a skin: how it is read, and how `info` and manifests show it.
struct Part {
    key: Key,
    read: fn(&mut Skin, Input) -> Result<()>,
    describe: fn(&Skin) -> Option<Value>,
}

/// A row sets and shows the field of its name, unless it names the methods that do.
macro_rules! parts {
    (@set $skin:ident, $part:ident, $name:ident) => { $skin.$name = Some($part) };
    (@set $skin:ident, $part:ident, $name:ident $set:ident) => { $skin.$set($part) };
    (@get $skin:ident, $name:ident) => { $skin.$name };
    (@get $skin:ident, $name:ident $get:ident) => { $skin.$get() };
    ($($name:ident: $takes:expr, $help:literal, $read:expr, $describe:expr $(, by $set:ident, $get:ident)?;)+) => {
        const PARTS: &[Part] = &[$(Part {
            key: key(stringify!($name), $takes, $help),
            read: |skin, value| $read(value).map(|part| parts!(@set skin, part, $name $($set)?)),
            describe: |skin| parts!(@get skin, $name $($get)?).as_ref().map($describe).map(Value::from),
        }),+];
    };
}

parts! {
    shape: shape::TAKES, "The body's outline", shape::read, |shape| id_of(shape, &SHAPES).unwrap_or("custom");
    color: names::COLOR, "A palette id, or a CSS colour or gradient", paint, ToString::to_string, by set_paint, paint;
    expression: expression::TAKES, "The resting face",
        expression::read, |face| id_of(face, EXPRESSIONS).unwrap_or("custom");
    paper: names::ANY_COLOR, "What the eyes show; transparent makes true holes", paper, ToString::to_string;
    badge: names::COLOR, "The colour of notify's badge", color, ToString::to_string;
    shading: Takes::Flag, "Gives a flat colour a soft, lit look", shading, |&shading| shading;
    rings: Takes::Either(&[Takes::Text, Takes::List(&names::COLOR)]), "rainbow, body, or a list of colours", rings, ToString::to_string;
    seed: Takes::Number, "Picks the blinks and the drift", seed, |&seed| seed;
    name: Takes::Text, "Any text, which gives whatever is not set here", name, Name::as_str;
}

pub const TAKES: Takes =
    Takes::Either(&[Takes::Ids(|| ids(BUILT_IN)), Takes::Path, Takes::Schema(|| table_schema(&keys()))]);

pub fn keys() -> Vec<Key> {
    PARTS.iter().map(|part| part.key).collect()
}

/// The parts that a skin sets.
pub fn describe(skin: &Skin) -> Value {
    PARTS.iter().filter_map(|part| Some((part.key.name, (part.describe)(skin)?))).collect()
}

macro_rules! built_in {
    ($($name:literal),+) => { &[$(($name, include_str!(concat!("../../../skins/", $name, ".toml")))),+] };
}

/// The name and text of each file in `skins/`.
pub const BUILT_IN: &[(&str, &str)] = built_in!(
    "aurora", "bloom", "default", "gem", "ghost", "heart", "mint", "ocean", "plum", "star", "stencil",
    "sunny", "telly"
);

/// A built-in name, a path or a table.
pub fn read(value: Input) -> Result<Skin> {
    if value.is_table() {
        return read_table(value);
    }
    let skin = match value.text()? {
        path if path.contains(['.', '/', '\\']) => load(value.reader, &value.path()?),
        name => built_in(&name),
    };
    skin.map_err(|error| value.blame(error))
}

pub fn built_in(name: &str) -> Result<Skin> {
    let text = names::choose("skin", name, BUILT_IN)?;
    read_toml(&Reader::default(), &SourceText::inline(name, text), read_ready_made)
}

pub fn load(reader: &Reader, path: &Path) -> Result<Skin> {
    let source = reader.open(path, &limits::FILE_BYTES)?;
    if source.text.trim().is_empty() {
        reader.warn(error!("{} is empty, so this is the default skin", source.name));
    }
    read_toml(reader, &source, read_ready_made)
}

fn read_ready_made(table: Input) -> Result<Skin> {
    read_table(table).map(|skin| Skin { is_ready_made: true, ..skin })
}

pub fn read_table(table: Input) -> Result<Skin> {
    // People copy a montage's inline skin into a file of its own, header and all.
    if let [(key, inner)] = table.entries().collect::<Vec<_>>()[..]
        && names::same_key(key.get_ref(), "skin")
        && inner.is_table()
    {
        return read_table(inner);
    }
    let (mut fields, mut skin) = (table.table("a skin", &keys()), Skin::default());
    PARTS.iter().for_each(|part| _ = fields.read(part.key.name, |value| (part.read)(&mut skin, value)));
    fields.finish(skin)
}

pub fn color(value: Input) -> Result<Rgb> {
    value.parse_as_written(names::color)
}

pub fn paint(value: Input) -> Result<Paint> {
    value.parse_as_written(str::parse)
}

pub fn shading(value: Input) -> Result<bool> {
    value.parse(scalar::boolean)
}

pub fn rings(value: Input) -> Result<Rings> {
    match &value.items()?[..] {
        [] => Err(value.blame(error!("this list is empty"))),
        [one] => one.parse_as_written(str::parse),
        several => several.iter().copied().map(color).collect::<Result<_>>().map(Rings::Colors),
    }
}

pub fn paper(value: Input) -> Result<Paper> {
    value.parse_as_written(names::paper)
}

pub fn name(value: Input) -> Result<Name> {
    value.parse_as_written(str::parse)
}

pub fn seed(value: Input) -> Result<u32> {
    value.parse(|typed| scalar::whole(typed, 0..=u32::MAX))
}
