//! Recordings: clips as CSV, in the forms that spreadsheets and loggers save.

use std::borrow::Cow;

use csv::{ReaderBuilder, StringRecord};

use super::builder::{ClipBuilder, channel_name};
use crate::engine::{Channel, RiggedClip};
use crate::error::{Error, Problems, Result, error};
use crate::input::reader::{Reader, Source};
use crate::input::{limits, names, scalar};
use crate::playback::Field;

const DELIMITERS: [u8; 4] = *b",;\t|";
/// How far down a file its header may be.
const MOST_TITLE_BYTES: usize = 64 << 10;

/// A recording's text from its header on.
struct Table<'a> {
    source: &'a Source,
    delimiter: u8,
    header: StringRecord,
    /// Where the rows start in the source.
    body: usize,
}

/// The nanoseconds in one unit of a column with this heading, if it is the time column.
fn time_unit(heading: &str) -> Option<i128> {
    let letters: String = heading.chars().take(32).filter(|letter| letter.is_alphanumeric()).collect();
    match letters.to_lowercase().as_str() {
        "time" | "times" | "timesec" | "timeseconds" => Some(scalar::SECOND),
        "timems" | "timemilliseconds" => Some(scalar::SECOND / 1000),
        _ => None,
    }
}

fn csv_reader(text: &[u8], delimiter: u8) -> csv::Reader<&[u8]> {
    ReaderBuilder::new().delimiter(delimiter).has_headers(false).flexible(true).from_reader(text)
}

/// By its name, or else by a header that no TOML file could have.
pub fn is_recording(source: &Source) -> bool {
    is_named_csv(source) || !source.name.to_lowercase().ends_with(".toml") && Table::find(source).is_some()
}

fn is_named_csv(source: &Source) -> bool {
    [".csv", ".tsv"].iter().any(|end| source.name.to_lowercase().ends_with(end))
}

pub fn read(reader: &Reader, source: &Source) -> Result<RiggedClip> {
    let table = Table::find(source).ok_or_else(|| {
        let help = "the header names the columns: time (in seconds) or time_ms, then a channel each, as in\ntime,look.yaw,look.pitch";
        error!("no row has a `time` column and a channel beside it").help(help).at(|| source.place(0..0))
    })?;
    table.read(reader)
}

impl<'a> Table<'a> {
    fn find(source: &'a Source) -> Option<Self> {
        let top = &source.text.as_bytes()[..source.text.len().min(MOST_TITLE_BYTES)];
        let found = DELIMITERS.into_iter().filter_map(|delimiter| {
            let (mut rows, mut header) = (csv_reader(top, delimiter), StringRecord::new());
            while rows.read_record(&mut header).ok()? {
                let is_toml = !is_named_csv(source)
                    && (header.as_slice().starts_with('#') || header.as_slice().contains('='));
                let filled = header.iter().filter(|cell| !cell.trim().is_empty()).count();
                if filled > 1 && !is_toml && header.iter().any(|cell| time_unit(cell).is_some()) {
                    return Some(Self { source, delimiter, header, body: rows.position().byte() as usize });
                }
            }
            None
        });
        found.min_by_key(|table| table.body)
    }

    /// Visits each row that has something in it and is no comment, with where it starts, while `visit` says to go on.
    fn for_each_row(&self, mut visit: impl FnMut(&StringRecord, usize) -> bool) {
        let (mut rows, mut row) =
            (csv_reader(&self.source.text.as_bytes()[self.body..], self.delimiter), StringRecord::new());
        while rows.read_record(&mut row).unwrap_or(false) {
            let is_comment = row.as_slice().starts_with("# ") && row.len() < self.header.len();
            let start = self.body + row.position().map_or(0, |position| position.byte() as usize);
            if !row.as_slice().trim().is_empty() && !is_comment && !visit(&row, start) {
                return;
            }
        }
    }

    fn blame(&self, error: Error, row_start: usize) -> Error {
        let text = self.source.text.get(row_start..).unwrap_or_default();
        let start = row_start + text.len() - text.trim_start_matches(['\r', '\n']).len();
        error.at(|| self.source.place(start..usize::MAX))
    }

    fn all_cells(&self, column: usize, is_fine: impl Fn(&str) -> bool) -> bool {
        let mut are_fine = true;
        self.for_each_row(|row, _| {
            are_fine = row.get(column).is_some_and(&is_fine);
            are_fine
        });
        are_fine
    }

    /// A `meta.*` column is numbers or booleans if all of it is. `007` is a name, not a number, and so is one too long to keep its digits.
    fn meta_field(&self, column: usize, columns: &Columns) -> Field {
        let is_number = |cell: &str| {
            (columns.has_decimal_commas || !cell.contains(','))
                && columns.number(cell).is_ok_and(|cell| scalar::number(&cell).is_ok())
        };
        let is_padded = |cell: &str| matches!(cell.trim().as_bytes(), [b'0', b'0'..=b'9', ..]);
        if self.all_cells(column, |cell| {
            is_number(cell) && !is_padded(cell) && (cell.contains(['.', ',']) || cell.trim().len() < 16)
        }) {
            Field::Number(f64::MIN, f64::MAX)
        } else if self
            .all_cells(column, |cell| ["true", "false"].iter().any(|word| names::same_key(cell, word)))
        {
            Field::Flag
        } else {
            Field::Text
        }
    }

    /// Counts the rows, and sees whether any number shows that commas mark decimals here, as in `0,5`.
    fn survey(&self, numeric_columns: &[usize]) -> Result<bool> {
        let (mut count, mut has_decimal_commas) = (0, false);
        self.for_each_row(|row, _| {
            let mut numbers = numeric_columns.iter().filter_map(|&column| row.get(column));
            has_decimal_commas =
                has_decimal_commas || numbers.any(|cell| cell.contains(',') && scalar::number(cell).is_ok());
            count += 1;
            count <= limits::SAMPLES.most
        });
        limits::SAMPLES
            .check(count)
            .map(|()| has_decimal_commas)
            .map_err(|error| error.about(&self.source.name))
    }

    fn columns(&self, builder: &mut ClipBuilder) -> Result<Columns> {
        let is_numeric = |heading: &str| {
            let channel = channel_name(heading).ok().and_then(|name| Channel::named(&name));
            time_unit(heading).is_some()
                || channel.is_some_and(|channel| matches!(channel.field, Field::Number(..)))
        };
        let numeric: Vec<_> =
            (0..self.header.len()).filter(|&column| is_numeric(&self.header[column])).collect();
        let (mut columns, mut times) =
            (Columns { has_decimal_commas: self.survey(&numeric)?, ..Columns::default() }, 0);
        let read_heading = |(column, heading): (usize, &str)| {
            if let Some(unit) = time_unit(heading) {
                (columns.time, columns.time_unit, times) = (column, unit, times + 1);
            } else if names::same_key(heading, "id") && columns.id.is_none() {
                columns.id = Some(column);
            } else if !heading.trim().is_empty() {
                builder.add_channel(heading, || self.meta_field(column, &columns))?;
                columns.channels.push(column);
            }
            if times > 1 { Err(error!("there are two time columns")) } else { Ok(()) }
        };
        let start = self.header.position().map_or(0, |position| position.byte() as usize);
        Problems::collect(self.header.iter().enumerate().map(read_heading))
            .map_err(|error| self.blame(error, start))?;
        Ok(columns)
    }

    fn read(&self, reader: &Reader) -> Result<RiggedClip> {
        let mut builder = ClipBuilder::default();
        let columns = self.columns(&mut builder)?;
        let (mut problems, mut starts) = (Problems::default(), Vec::new());
        self.for_each_row(|row, start| {
            let warn = |warning| reader.warn(self.blame(warning, start));
            problems.check(
                self.read_row(row, &columns, &mut builder, warn).map_err(|error| self.blame(error, start)),
            );
            starts.push(start);
            !problems.is_full()
        });
        problems.or(builder)?.finish(|error, sample| {
            self.blame(error, sample.and_then(|index| starts.get(index)).map_or(0, |&start| start))
        })
    }

    fn read_row(
        &self,
        row: &StringRecord,
        columns: &Columns,
        builder: &mut ClipBuilder,
        warn: impl Fn(Error),
    ) -> Result<()> {
        let heading = |column| self.header.get(column).unwrap_or_default().trim();
        if let Some((_, stray)) = row
            .iter()
            .enumerate()
            .find(|&(column, cell)| heading(column).is_empty() && !cell.trim().is_empty())
        {
            let error = error!("`{stray}` is in a column with no heading");
            return Err(error.help(format!(
                "a cell with a `{}` in it needs quotes round it",
                char::from(self.delimiter).escape_default()
            )));
        }
        if let Some(&column) = columns.channels.iter().find(|&&column| column >= row.len()) {
            return Err(error!("this row ends before `{}`", heading(column)));
        }
        let is_a_row = |line: &str| {
            line.split_once(char::from(self.delimiter))
                .is_some_and(|(first, _)| scalar::number(first).is_ok())
        };
        if row.as_slice().contains(['\n', '\r'])
            && row.iter().any(|cell| cell.split(['\n', '\r']).skip(1).any(is_a_row))
        {
            return Err(error!("a quote in this row is not closed, so it swallows the rows after it"));
        }
        let cell = |column: usize| unpadded(row.get(column).unwrap_or_default());
        let time =
            columns.number(cell(columns.time)).and_then(|typed| scalar::time_in(&typed, columns.time_unit));
        builder.add_sample(time.map_err(|error| error.about(heading(columns.time)))?, columns.id.map(cell));
        for (channel, &column) in columns.channels.iter().enumerate() {
            let typed = if builder.is_numeric(channel) {
                columns.number(cell(column))
            } else {
                Ok(cell(column).into())
            };
            let added = typed.and_then(|typed| builder.add_value(channel, &typed));
            added.map_err(|error| error.about(heading(column)))?.into_iter().for_each(&warn);
        }
        Ok(())
    }
}

/// After a space, a CSV parser no longer sees a quote as one.
fn unpadded(cell: &str) -> &str {
    let unquoted = cell.strip_prefix(' ').and_then(|cell| cell.trim().strip_prefix('"')?.strip_suffix('"'));
    unquoted.unwrap_or(cell.trim())
}

#[derive(Default)]
struct Columns {
    time: usize,
    time_unit: i128,
    id: Option<usize>,
    /// The column of each channel.
    channels: Vec<usize>,
    has_decimal_commas: bool,
}

impl Columns {
    /// Where commas mark decimals, `1,200` is plain and it is `1.200` that could be either.
    fn number<'a>(&self, cell: &'a str) -> Result<Cow<'a, str>> {
        match self.has_decimal_commas {
            _ if cell.trim().is_empty() => {
                Err(error!("this cell is empty").help("every row needs a value in every column"))
            }
            true if scalar::could_group_thousands(cell, '.') => Err(error!(
                "`{}` is ambiguous: commas mark decimals in this file, so its point could mark thousands",
                cell.trim()
            )),
            true => Ok(cell.replace(',', ".").into()),
            false => Ok(cell.into()),
        }
    }
}
