//! What each column of a recording holds.

use super::marks::{Marks, survey};
use super::meta;
use super::table::{Table, time_unit};
use crate::engine::Channel;
use crate::error::{Problems, Result, error};
use crate::limits;
use crate::playback::Field;
use crate::read::clip_builder::{ClipBuilder, channel_name};
use crate::read::names;

#[derive(Default)]
pub struct Columns {
    pub time: usize,
    pub time_unit: i128,
    pub id: Option<usize>,
    /// The column of each channel.
    pub channels: Vec<usize>,
    pub marks: Marks,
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
        columns.marks = survey(table, columns.time, columns.time_unit, &numeric)?;
        let fields = meta::fields(columns.marks, table, &meta);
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
}
