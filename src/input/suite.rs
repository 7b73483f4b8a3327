//! Suites: one file that builds, or checks, a whole set of assets.

use std::ops::Range;
use std::path::Path;

use super::options::{Opt, Use};
use super::reader::Source;
use super::target::Target;
use super::value::Value;
use super::{limits, names};
use crate::error::{Error, Result, error};
use crate::paths::stays_inside;

/// The commands that write files.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    Render,
    Still,
    Board,
    Favicon,
}

impl Command {
    pub const NAMES: [(&str, Self); 4] = [
        ("render", Self::Render),
        ("still", Self::Still),
        ("board", Self::Board),
        ("favicon", Self::Favicon),
    ];

    pub fn parse(typed: &str) -> Result<Self> {
        names::choose("command", typed, &Self::NAMES)
    }

    pub fn id(self) -> &'static str {
        Self::NAMES[self as usize].0
    }

    pub fn options(self) -> Use {
        match self {
            Self::Render => Use::Render,
            Self::Still => Use::Still,
            Self::Board => Use::Board,
            Self::Favicon => Use::Favicon,
        }
    }
}

pub struct Suite {
    pub entries: Vec<Entry>,
    pub source: Source,
}

/// One `[[target]]`.
pub struct Entry {
    pub command: Command,
    /// Relative to the output folder, and inside it. It may have `{option}`s.
    pub out: String,
    pub options: Target,
    span: Range<usize>,
}

impl Suite {
    /// Points an error at the target that caused it.
    pub fn blame(&self, entry: &Entry, error: Error) -> Error {
        error.at(|| self.source.place(entry.span.clone()))
    }

    pub(super) fn read(table: Value, source: &Source) -> Result<Self> {
        let mut fields = table.table("a suite", &["target"]);
        let entries = fields.problems.check(fields.tables("target", &limits::TARGETS, read_entry));
        fields.finish(Self { entries: entries.unwrap_or_default(), source: source.clone() })
    }
}

fn read_entry(table: Value) -> Result<Entry> {
    let keys: Vec<_> =
        ["command", "out"].into_iter().chain(Opt::all_for(Use::Suite).map(|option| option.name)).collect();
    let mut fields = table.table("a target", &keys);
    let command = fields.parse("command", Command::parse).unwrap_or(Command::Render);
    let out = fields.parse("out", read_out).unwrap_or_default();
    if fields.get("out").is_none() {
        fields.reject("out", error!("a target needs an `out`"));
    }
    let options = Target::read(&mut fields, Opt::all_for(Use::Suite));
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
