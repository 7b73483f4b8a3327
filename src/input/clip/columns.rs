//! What each column of a recording holds.

use std::borrow::Cow;

use super::builder::{ClipBuilder, channel_name, check_last_time};
use super::table::{Table, time_unit};
use crate::engine::Channel;
use crate::error::{Problems, Result, error};
use crate::input::{digits, limits, names, scalar};
use crate::playback::Field;

#[derive(Default)]
pub struct Columns {
    pub time: usize,
    pub time_unit: i128,
    pub id: Option<usize>,
    /// The column of each channel.
    pub channels: Vec<usize>,
    /// Some number shows it, as `0,5` does.
    has_decimal_commas: bool,
    may_have_decimal_commas: bool,
}

impl Columns {
    /// Gives `builder` a channel for each heading that names one.
    pub fn read(table: &Table, builder: &mut ClipBuilder) -> Result<Self> {
        let start = table.header.position().map_or(0, |position| position.byte() as usize);
        let blame = |error| table.blame(error, start);
        let mut columns = Self::from_header(table).map_err(blame)?;
        let heading = |column: usize| &table.header[column];
        let (mut numeric, mut meta) = (vec![columns.time], Vec::new());
        for &column in &columns.channels {
            match channel_name(heading(column)).map(|name| Channel::named(&name)) {
                Ok(Some(Channel { field: Field::Number(..), .. })) => numeric.push(column),
                Ok(None) => meta.push(column),
                _ => {}
            }
        }
        columns.survey(table, &numeric)?;
        let fields = columns.meta_fields(table, &meta);
        let add = |&column: &usize| match time_unit(heading(column)) {
            Some(_) => Err(error!("there are two time columns")),
            None => builder.add_channel(heading(column), || fields[column]),
        };
        Problems::collect(columns.channels.iter().map(add)).map_err(blame)?;
        Ok(columns)
    }

    fn from_header(table: &Table) -> Result<Self> {
        let (mut columns, mut has_time) = (Self::default(), false);
        for (column, heading) in table.header.iter().enumerate() {
            if let Some(unit) = time_unit(heading).filter(|_| !has_time) {
                (columns.time, columns.time_unit, has_time) = (column, unit, true);
            } else if names::same_key(heading, "id") && columns.id.is_none() {
                columns.id = Some(column);
            } else if !heading.trim().is_empty() {
                columns.channels.push(column);
            }
        }
        limits::CHANNELS.check(columns.channels.len()).map(|()| columns)
    }

    /// Holds the rows to their limits, and learns from their numbers which mark is the decimal one.
    fn survey(&mut self, table: &Table, numeric: &[usize]) -> Result<()> {
        let (mut count, mut grouped_times, mut last_time, mut last_start) = (0, 0, String::new(), 0);
        let mut has_decimal_points = false;
        table.for_each_row(|row, start| {
            let numbers = || numeric.iter().filter_map(|&column| row.get(column));
            self.has_decimal_commas = self.has_decimal_commas || numbers().any(digits::has_decimal_comma);
            has_decimal_points = has_decimal_points || numbers().any(digits::has_decimal_point);
            row.get(self.time).unwrap_or_default().clone_into(&mut last_time);
            grouped_times += usize::from(digits::could_group_thousands(&last_time, '.'));
            (count, last_start) = (count + 1, start);
            count <= limits::SAMPLES.most
        });
        limits::SAMPLES.check(count).map_err(|error| error.about(&table.source.name))?;

        // Spreadsheets save semicolons where a comma marks decimals, and a point thousands.
        self.may_have_decimal_commas =
            self.has_decimal_commas || table.delimiter == b';' && !has_decimal_points;
        let is_in_milliseconds = self.time_unit < scalar::SECOND;
        let checked = if self.may_have_decimal_commas
            && is_in_milliseconds
            && count > 1
            && grouped_times + 1 == count
        {
            let error =
                error!("`{}` is ambiguous: its point could mark decimals or thousands", last_time.trim());
            Err(error.help(
                "save the times without thousands marks or, if they are decimals, write the first as 0.0",
            ))
        } else {
            check_last_time(&self.number(&last_time).unwrap_or_default(), self.time_unit, last_start)
        };
        checked.map_err(|error| table.blame(error, last_start))
    }

    /// By column: the type that all the cells of a `meta` column share, or else text.
    fn meta_fields(&self, table: &Table, meta: &[usize]) -> Vec<Field> {
        let mut shared = vec![None; table.header.len()];
        let mut undecided = meta.to_vec();
        table.for_each_row(|row, _| {
            undecided.retain(|&column| {
                let field = self.field_of(row.get(column).unwrap_or_default());
                if *shared[column].get_or_insert(field) != field {
                    shared[column] = Some(Field::Text);
                }
                shared[column] != Some(Field::Text)
            });
            !undecided.is_empty()
        });
        shared.into_iter().map(|field| field.unwrap_or(Field::Text)).collect()
    }

    fn field_of(&self, cell: &str) -> Field {
        if self.is_quantity(cell.trim()) {
            Field::Number(f64::MIN, f64::MAX)
        } else if ["true", "false"].iter().any(|word| names::same_key(cell, word)) {
            Field::Flag
        } else {
            Field::Text
        }
    }

    /// `007`, `555 123 456` and `10.200.100.250` are names, and so is a number too long to keep its digits.
    fn is_quantity(&self, cell: &str) -> bool {
        if !self.number(cell).is_ok_and(|cell| scalar::number(&cell).is_ok()) {
            return false;
        }
        if let Some((_, decimals)) = digits::ungrouped(cell) {
            return !decimals.is_empty();
        }
        let is_padded = matches!(cell.as_bytes(), [b'0', b'0'..=b'9', ..]);
        let keeps_its_digits = cell.len() < 16 || cell.contains(['.', ',']);
        !is_padded && keeps_its_digits && (self.may_have_decimal_commas || !cell.contains(','))
    }

    /// Where commas mark decimals, `1,200` is plain and it is `1.200` that could be either.
    pub fn number<'a>(&self, cell: &'a str) -> Result<Cow<'a, str>> {
        match self.has_decimal_commas {
            _ if cell.trim().is_empty() => {
                Err(error!("this cell is empty").help("every row needs a value in every column"))
            }
            true if digits::could_group_thousands(cell, '.') => Err(error!(
                "`{}` is ambiguous: commas mark decimals in this file, so its point could mark thousands",
                cell.trim()
            )),
            true if cell.matches([',', '.']).eq([","]) => Ok(cell.replace(',', ".").into()),
            _ => Ok(cell.into()),
        }
    }
}
