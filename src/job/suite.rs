//! Suites: one file that builds, or checks, a whole set of assets.

use std::ops::Range;
use std::path::Path;

use serde_json::{Value, json};

use super::command::{Command, Use, WRITERS};
use super::matrix::OptionMatrix;
use super::options::{OPTIONS, options_for};
use crate::error::{Error, Result, error};
use crate::limits;
use crate::paths::stays_inside;
use crate::read::toml::Input;
use crate::read::{Key, Takes, ids, key, required, table_schema};
use crate::source_text::SourceText;

pub const SUITE_KEYS: &[Key] = &[key(
    "target",
    Takes::List(&Takes::Schema(|| options_schema(&target_keys()))),
    "One output, or one for each value of a list",
)];

fn target_keys() -> Vec<Key> {
    let own = [
        key("command", Takes::Ids(|| ids(WRITERS)), "Default: render"),
        required("out", Takes::Text, "A path in the output folder; {option} makes one output for each value"),
    ];
    own.into_iter().chain(options_for(Use::Suite).map(|option| option.key)).collect()
}

/// An option takes one value or a list.
pub fn options_schema(keys: &[Key]) -> Value {
    let mut schema = table_schema(keys);
    for key in keys.iter().filter(|key| OPTIONS.iter().any(|option| option.name() == key.name)) {
        let one = key.takes.schema();
        schema["properties"][key.name] =
            json!({ "description": key.help, "anyOf": [one, { "type": "array", "items": one }] });
    }
    schema
}

pub struct Suite {
    pub entries: Vec<Entry>,
    pub source: SourceText,
}

/// One `[[target]]`.
pub struct Entry {
    pub command: Command,
    /// Relative to the output folder, and inside it. It may have `{option}`s.
    pub out: String,
    pub options: OptionMatrix,
    span: Range<usize>,
}

impl Suite {
    /// Points an error at the target that caused it.
    pub fn blame(&self, entry: &Entry, error: Error) -> Error {
        error.at(|| self.source.place(entry.span.clone()))
    }

    pub(super) fn read(table: Input, source: &SourceText) -> Result<Self> {
        let mut fields = table.table("a suite", SUITE_KEYS);
        let entries = fields.problems.check(fields.tables("target", &limits::TARGETS, read_entry));
        fields.finish(Self { entries: entries.unwrap_or_default(), source: source.clone() })
    }
}

fn read_entry(table: Input) -> Result<Entry> {
    let mut fields = table.table("a target", &target_keys());
    let command = fields.parse("command", Command::parse).unwrap_or(Command::Render);
    let out = fields.parse("out", read_out).unwrap_or_default();
    let options = OptionMatrix::read(&mut fields, options_for(Use::Suite));
    if let Err(misplaced) = options.check_use(command) {
        fields.reject("command", misplaced);
    }
    let span = fields.get("out").unwrap_or(table).span();
    fields.finish(Entry { command, out, options, span })
}

fn read_out(typed: &str) -> Result<String> {
    let out = typed.trim().replace('\\', "/");
    if stays_inside(&out) && !Path::new(&out).starts_with("~") {
        Ok(out)
    } else {
        Err(error!("`{out}` leaves the output folder"))
    }
}
