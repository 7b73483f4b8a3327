//! A table that is being read, key by key.

use super::input::Input;
use crate::error::{Error, Problems, Result, error};
use crate::limits::Limit;
use crate::read::keys::Key;
use crate::read::names;

/// Keys that land in the wrong table when they are added at the end of a file.
const TOP_KEYS: [&str; 6] = ["skin", "easing", "max_gap", "pivot", "audio", "subtitles"];

impl<'a> Input<'a> {
    /// Opens a table that may have only these keys. `what` names it in messages.
    pub fn table(&self, what: &str, keys: &[Key]) -> Fields<'a> {
        let names = || keys.iter().map(|key| key.name);
        let mut fields = Fields { table: *self, values: Vec::new(), problems: Problems::default() };
        if !self.is_table() {
            let error = error!("expected {what} here, as a table")
                .help(format!("its keys are {}", Vec::from_iter(names()).join(", ")));
            fields.problems.add(self.blame(error));
        }
        for (key, value) in self.entries() {
            let error = match names().find(|known| names::same_key(key.get_ref(), known)) {
                Some(known) if fields.get(known).is_some() => error!("`{known}` is given twice"),
                Some(known) => {
                    fields.values.push((known, value));
                    continue;
                }
                None if fields.problems.is_full() => break,
                None if self.span() != (0..0) && TOP_KEYS.contains(&&**key.get_ref()) => {
                    error!("`{}` cannot be in {what}", key.get_ref())
                        .help("move it to the top of the file, above every [header]")
                }
                None => error!("unknown key `{}` in {what}", key.get_ref())
                    .help(names::suggest(key.get_ref(), &Vec::from_iter(names()))),
            };
            fields.problems.add(self.blame_span(error, self.in_source(key.span())));
        }
        for key in keys.iter().filter(|key| key.is_required && self.is_table()) {
            if fields.get(key.name).is_none() {
                fields.reject(key.name, error!("{what} needs `{}`", key.name));
            }
        }
        fields
    }
}

/// A table being read. It keeps the problems of its fields until [`Fields::finish`].
pub struct Fields<'a> {
    table: Input<'a>,
    values: Vec<(&'static str, Input<'a>)>,
    pub problems: Problems,
}

impl<'a> Fields<'a> {
    pub fn get(&self, key: &str) -> Option<Input<'a>> {
        self.values.iter().find(|(known, _)| *known == key).map(|&(_, value)| value)
    }

    /// `None` if the key is absent or its value is wrong.
    pub fn read<T>(&mut self, key: &str, read: impl FnOnce(Input<'a>) -> Result<T>) -> Option<T> {
        let value = self.get(key)?;
        self.problems.check(read(value))
    }

    pub fn parse<T>(&mut self, key: &str, parse: impl FnOnce(&str) -> Result<T>) -> Option<T> {
        self.read(key, |value| value.parse(parse))
    }

    /// Reads each table of the list that `key` holds.
    pub fn tables<T>(
        &self,
        key: &str,
        limit: &Limit,
        read: impl FnMut(Input) -> Result<T>,
    ) -> Result<Vec<T>> {
        self.get(key).map_or(Ok(Vec::new()), |list| list.tables(limit, read))
    }

    /// Records a problem with `key`'s value, or with the table if the key is absent.
    pub fn reject(&mut self, key: &str, error: Error) {
        self.problems.add(self.get(key).unwrap_or(self.table).blame(error));
    }

    pub fn finish<T>(self, value: T) -> Result<T> {
        self.problems.or(value)
    }
}
