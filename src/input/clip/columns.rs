//! What each column of a recording holds.

use std::borrow::Cow;

use super::builder::{ClipBuilder, channel_name};
use super::table::{Table, time_unit};
use crate::engine::Channel;
use crate::error::{Problems, Result, error};
use crate::input::{limits, names, scalar};
use crate::playback::Field;

#[derive(Default)]
pub struct Columns {
    pub time: usize,
    pub time_unit: i128,
    pub id: Option<usize>,
    /// The column of each channel.
    pub channels: Vec<usize>,
    has_decimal_commas: bool,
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
        columns.has_decimal_commas = survey(table, &numeric)?;
        let fields = columns.meta_fields(table, &meta);
        let add = |&column: &usize| builder.add_channel(heading(column), || fields[column]);
        Problems::collect(columns.channels.iter().map(add)).map_err(blame)?;
        Ok(columns)
    }

    fn from_header(table: &Table) -> Result<Self> {
        let (mut columns, mut has_time) = (Self::default(), false);
        for (column, heading) in table.header.iter().enumerate() {
            if let Some(unit) = time_unit(heading) {
                if std::mem::replace(&mut has_time, true) {
                    return Err(error!("there are two time columns"));
                }
                (columns.time, columns.time_unit) = (column, unit);
            } else if names::same_key(heading, "id") && columns.id.is_none() {
                columns.id = Some(column);
            } else if !heading.trim().is_empty() {
                columns.channels.push(column);
            }
        }
        limits::CHANNELS.check(columns.channels.len()).map(|()| columns)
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

    /// `007` is a name, not a number, and so is one too long to keep its digits.
    fn field_of(&self, cell: &str) -> Field {
        let is_padded = matches!(cell.trim().as_bytes(), [b'0', b'0'..=b'9', ..]);
        let keeps_its_digits = cell.trim().len() < 16 || cell.contains(['.', ',']);
        let is_number = (self.has_decimal_commas || !cell.contains(','))
            && self.number(cell).is_ok_and(|cell| scalar::number(&cell).is_ok());
        if is_number && !is_padded && keeps_its_digits {
            Field::Number(f64::MIN, f64::MAX)
        } else if ["true", "false"].iter().any(|word| names::same_key(cell, word)) {
            Field::Flag
        } else {
            Field::Text
        }
    }

    /// Where commas mark decimals, `1,200` is plain and it is `1.200` that could be either.
    pub fn number<'a>(&self, cell: &'a str) -> Result<Cow<'a, str>> {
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

/// Counts the rows, and sees whether any number shows that commas mark decimals here, as in `0,5`.
fn survey(table: &Table, numeric_columns: &[usize]) -> Result<bool> {
    let (mut count, mut has_decimal_commas) = (0, false);
    table.for_each_row(|row, _| {
        let mut numbers = numeric_columns.iter().filter_map(|&column| row.get(column));
        has_decimal_commas =
            has_decimal_commas || numbers.any(|cell| cell.contains(',') && scalar::number(cell).is_ok());
        count += 1;
        count <= limits::SAMPLES.most
    });
    limits::SAMPLES.check(count).map(|()| has_decimal_commas).map_err(|error| error.about(&table.source.name))
}
