//! A value from a TOML file or a flag, which knows how to point at itself in an error.

use std::borrow::Cow;
use std::ops::{Range, RangeInclusive};
use std::path::PathBuf;

use toml::Spanned;
use toml::de::DeValue;

use super::batches::{self, Batch};
use super::syntax;
use crate::error::{Error, Problems, Result, error};
use crate::limits::Limit;
use crate::paths::from_home;
use crate::playback::Field;
use crate::read::reader::Reader;
use crate::read::{names, scalar};
use crate::source_text::SourceText;

#[derive(Clone, Copy)]
pub struct Input<'a> {
    pub reader: &'a Reader,
    origin: Origin<'a>,
}

#[derive(Clone, Copy)]
enum Origin<'a> {
    File {
        source: &'a SourceText,
        part: &'a Part<'a>,
        toml: &'a Spanned<DeValue<'a>>,
        /// The key of a top-level list whose middle was left out of `toml`.
        cut: Option<&'a str>,
    },
    Flag {
        name: &'a str,
        text: &'a str,
    },
}

/// The part of a file that was parsed in one go.
struct Part<'a> {
    /// Where it starts in the source.
    offset: usize,
    /// What was left out of it, for [`Input::tables`].
    batches: &'a [Batch],
}

/// Parses a TOML file and hands its top table to `read`.
pub fn read_toml<T>(
    reader: &Reader,
    source: &SourceText,
    read: impl FnOnce(Input) -> Result<T>,
) -> Result<T> {
    let (batches, fits) = batches::find(source);
    fits.map_err(|too_much| syntax::slip_after(source, &batches).unwrap_or(too_much))?;
    let text = batches::without(&source.text, &batches);
    let toml = Spanned::new(0..0, DeValue::Table(syntax::parse_rest(source, &text, &batches)?));
    read(Input {
        reader,
        origin: Origin::File { source, part: &Part { offset: 0, batches: &batches }, toml: &toml, cut: None },
    })
}

impl<'a> Input<'a> {
    pub fn flag(reader: &'a Reader, name: &'a str, text: &'a str) -> Self {
        Self { reader, origin: Origin::Flag { name, text } }
    }

    fn toml(&self) -> Option<&'a DeValue<'a>> {
        match self.origin {
            Origin::File { toml, .. } => Some(toml.get_ref()),
            Origin::Flag { .. } => None,
        }
    }

    fn child(&self, cut: Option<&'a str>, toml: &'a Spanned<DeValue<'a>>) -> Self {
        match self.origin {
            Origin::File { source, part, .. } => {
                Self { origin: Origin::File { source, part, toml, cut }, ..*self }
            }
            Origin::Flag { .. } => *self,
        }
    }

    /// Where it is in its file.
    pub fn span(&self) -> Range<usize> {
        match self.origin {
            Origin::File { toml, .. } => self.in_source(toml.span()),
            Origin::Flag { .. } => 0..0,
        }
    }

    pub(super) fn in_source(&self, span: Range<usize>) -> Range<usize> {
        let Origin::File { part, .. } = self.origin else { return span };
        part.offset + span.start..part.offset + span.end
    }

    /// Makes this value the subject of an error that has none yet.
    pub fn blame(&self, error: Error) -> Error {
        self.blame_span(error, self.span())
    }

    /// Blames another part of the same file.
    pub fn blame_span(&self, error: Error, span: Range<usize>) -> Error {
        match self.origin {
            Origin::File { source, .. } => error.at(|| source.place(span.clone())),
            Origin::Flag { name, .. } => error.about(format_args!("--{name}")),
        }
    }

    /// Any single value as text, so that a number means the same in quotes or out.
    pub fn text(&self) -> Result<Cow<'a, str>> {
        let toml = match self.origin {
            Origin::Flag { text, .. } => return Ok(text.into()),
            Origin::File { toml, .. } => toml.get_ref(),
        };
        Ok(match toml {
            DeValue::String(text) => text.as_ref().into(),
            DeValue::Integer(integer) if integer.radix() == 10 => integer.as_str().into(),
            DeValue::Integer(integer) => {
                let value = i64::from_str_radix(integer.as_str(), integer.radix());
                value.map_err(|_| self.blame(error!("this number is too large")))?.to_string().into()
            }
            DeValue::Float(float) => float.as_str().into(),
            DeValue::Boolean(flag) => flag.to_string().into(),
            DeValue::Datetime(time) => time.to_string().into(),
            DeValue::Array(_) => return Err(self.blame(error!("expected one value here, not a list"))),
            DeValue::Table(_) => return Err(self.blame(error!("expected one value here, not a table"))),
        })
    }

    /// As [`Input::text`], but `0x0a0a0c` keeps its digits, for where it is no quantity.
    pub fn as_written(&self) -> Result<Cow<'a, str>> {
        match self.toml() {
            Some(DeValue::Integer(integer)) if integer.radix() != 10 => Ok(integer.to_string().into()),
            _ => self.text(),
        }
    }

    pub fn parse_as_written<T>(&self, parse: impl FnOnce(&str) -> Result<T>) -> Result<T> {
        parse(&self.as_written()?).map_err(|error| self.blame(error))
    }

    pub fn parse<T>(&self, parse: impl FnOnce(&str) -> Result<T>) -> Result<T> {
        parse(&self.text()?).map_err(|error| self.blame(error))
    }

    /// In a file, a path is relative to that file and may use either slash, so it means the same on every system.
    pub fn path(&self) -> Result<PathBuf> {
        let text = self.text()?;
        Ok(match self.origin {
            Origin::File { source, .. } if source.folder.as_os_str().is_empty() && text == "-" => {
                "./-".into()
            }
            Origin::File { source, .. } => {
                source.folder.join(from_home(text.trim().replace('\\', "/").as_ref()))
            }
            Origin::Flag { text, .. } => from_home(text.as_ref()),
        })
    }

    /// A list of exactly as many numbers as there are ranges.
    pub fn numbers<const N: usize>(&self, ranges: [RangeInclusive<f64>; N]) -> Result<[f64; N]> {
        let items = self.items()?;
        let wrong_count = || self.blame(error!("expected a list of {N} numbers, not {}", items.len()));
        if items.len() != N {
            return Err(wrong_count());
        }
        let numbers =
            items.iter().zip(ranges).map(|(item, range)| item.parse(|typed| scalar::number_in(typed, range)));
        Problems::collect(numbers)?.try_into().map_err(|_| wrong_count())
    }

    /// Text that is the same for two values only if they mean the same.
    pub fn identity(&self) -> String {
        let parts: Vec<_> = match self.toml() {
            Some(DeValue::Table(_)) => self
                .entries()
                .map(|(key, value)| format!("{:?}={}", key.get_ref(), value.identity()))
                .collect(),
            Some(DeValue::Array(_)) => self.items().iter().flatten().map(Self::identity).collect(),
            Some(DeValue::String(_)) => return format!("{:?}", self.path().ok()),
            _ => return self.text().unwrap_or_default().into(),
        };
        format!("[{}]", parts.join(","))
    }

    /// The type that it was written in.
    pub fn field(&self) -> Field {
        match self.toml() {
            Some(DeValue::Integer(_) | DeValue::Float(_)) => Field::Number(f64::MIN, f64::MAX),
            Some(DeValue::Boolean(_)) => Field::Flag,
            _ => Field::Text,
        }
    }

    pub fn is_table(&self) -> bool {
        self.toml().is_some_and(DeValue::is_table)
    }

    /// A list's items. A lone value is a list of one. A long list of tables is only for [`Input::tables`].
    pub fn items(&self) -> Result<Vec<Self>> {
        match self.origin {
            Origin::File { cut: Some(_), .. } => {
                Err(self.blame(error!("expected a list of values here, not of tables")))
            }
            _ => Ok(self.parsed_items()),
        }
    }

    fn parsed_items(&self) -> Vec<Self> {
        match self.toml() {
            Some(DeValue::Array(items)) => items.iter().map(|item| self.child(None, item)).collect(),
            _ => vec![*self],
        }
    }

    /// The last of a list, which is never in a batch.
    pub fn last(&self) -> Option<Self> {
        self.parsed_items().pop()
    }

    /// Reads each table of a list, those in batches too.
    pub fn tables<T>(&self, limit: &Limit, mut read: impl FnMut(Input) -> Result<T>) -> Result<Vec<T>> {
        enum Stretch<'a> {
            Kept(Input<'a>),
            Cut(&'a Batch),
        }
        let batches = match self.origin {
            Origin::File { part, cut: Some(key), .. } => {
                part.batches.iter().filter(|batch| batch.list.key == key).collect()
            }
            _ => Vec::new(),
        };
        let kept = self.parsed_items();
        limit
            .check(kept.len() + batches.iter().map(|batch| batch.tables).sum::<usize>())
            .map_err(|error| self.blame(error))?;
        let mut stretches: Vec<_> =
            kept.into_iter().map(Stretch::Kept).chain(batches.into_iter().map(Stretch::Cut)).collect();
        stretches.sort_by_key(|stretch| match stretch {
            Stretch::Kept(table) => table.span().start,
            Stretch::Cut(batch) => batch.span.start,
        });
        let values = Problems::collect(stretches.into_iter().map(|stretch| match stretch {
            Stretch::Kept(table) => read(table).map(|value| vec![value]),
            Stretch::Cut(batch) => self.read_batch(batch, &mut read),
        }))?;
        Ok(values.into_iter().flatten().collect())
    }

    /// Parses a batch of this value's file, and reads each of its tables.
    fn read_batch<T>(&self, batch: &Batch, read: impl FnMut(Input) -> Result<T>) -> Result<Vec<T>> {
        let Origin::File { source, .. } = self.origin else { return Ok(Vec::new()) };
        let (text, offset) = batch.document(source);
        let (document, part) = (syntax::parse(source, &text, offset)?, &Part { offset, batches: &[] });
        let list =
            |toml| Input { reader: self.reader, origin: Origin::File { source, part, toml, cut: None } };
        Problems::collect(document.values().flat_map(|toml| list(toml).parsed_items()).map(read))
    }

    /// A table's keys and values, in the file's order; none if this is not a table.
    pub fn entries(&self) -> impl Iterator<Item = (&'a Spanned<Cow<'a, str>>, Self)> + use<'a> {
        let this = *self;
        let batches = match self.origin {
            Origin::File { part, .. } if self.span() == (0..0) => part.batches,
            _ => &[],
        };
        let cut = move |key: &'a str| batches.iter().any(|batch| batch.list.key == key).then_some(key);
        self.toml()
            .and_then(DeValue::as_table)
            .into_iter()
            .flatten()
            .map(move |(key, value)| (key, this.child(cut(key.get_ref()), value)))
    }

    pub fn has_key(&self, name: &str) -> bool {
        self.get(name).is_some()
    }

    pub fn get(&self, name: &str) -> Option<Self> {
        self.entries().find(|(key, _)| names::same_key(key.get_ref(), name)).map(|(_, value)| value)
    }
}
