//! Recordings: clips as CSV.

use csv::StringRecord;

use super::columns::{Columns, Feed, no_time, not_found};
use super::table::{Table, is_named_csv};
use crate::engine::RiggedClip;
use crate::error::{Error, Problems, Result, error};
use crate::read::clip_builder::{ClipBuilder, is_a_channel, number};
use crate::read::mapping::Mapping;
use crate::read::reader::Reader;
use crate::read::scalar;
use crate::source_text::SourceText;
use crate::time::Time;

/// By its name, or else by a header that no TOML file could have.
pub fn is_recording(source: &SourceText, map: &[Mapping]) -> bool {
    is_named_csv(source)
        || !source.name.to_lowercase().ends_with(".toml") && Table::find(source, map).is_some()
}

/// Whether any of these mappings is for it.
pub fn is_mapped(source: &SourceText, map: &[Mapping]) -> bool {
    Table::find(source, map).is_none_or(|table| {
        let finds = |mapping: &Mapping| mapping.find(table.header.iter()).is_some();
        map.iter().any(|mapping| mapping.channel.is_some() && finds(mapping))
            || map.iter().all(finds)
            || !table.header.iter().any(is_a_channel)
    })
}

pub fn read(reader: &Reader, source: &SourceText, map: &[Mapping]) -> Result<RiggedClip> {
    let table = Table::find(source, map).ok_or_else(|| no_header(source, map))?;
    let mut builder = ClipBuilder::default();
    let mut columns = Columns::read(&table, map, &mut builder)?;
    let (mut problems, mut starts) = (Problems::default(), Vec::new());
    table.for_each_row(|row, start| {
        let warn = |warning| reader.warn(table.blame(warning, start));
        problems.check(
            read_row(&table, row, &mut columns, &mut builder, warn)
                .map_err(|error| table.blame(error, start)),
        );
        starts.resize(builder.sample_count(), start);
        !problems.is_full()
    });
    problems.or(builder)?.finish(|error, sample| {
        table.blame(error, sample.and_then(|index| starts.get(index)).map_or(0, |&start| start))
    })
}

fn read_row(
    table: &Table,
    row: &StringRecord,
    columns: &mut Columns,
    builder: &mut ClipBuilder,
    warn: impl Fn(Error),
) -> Result<()> {
    let heading = |column| table.heading(column);
    // pandas and R number the rows in a first column with no heading.
    let is_row_number = |column, cell: &str| column == 0 && cell.trim().parse::<u64>().is_ok();
    let is_stray = |&(column, cell): &(usize, &str)| {
        let is_ignored = columns.are_picked && column < table.header.len();
        !is_ignored && heading(column).is_empty() && !cell.trim().is_empty() && !is_row_number(column, cell)
    };
    if let Some((_, stray)) = row.iter().enumerate().find(is_stray) {
        let error = error!("`{stray}` is in a column with no heading");
        return Err(error.help(format!(
            "a cell with a `{}` in it needs quotes round it, with no space before the first",
            char::from(table.delimiter).escape_default()
        )));
    }
    if let Some(column) = columns.feeds.iter().map(|feed| feed.column).find(|&column| column >= row.len()) {
        return Err(error!("this row ends before `{}`", heading(column)));
    }
    let is_a_row = |line: &str| {
        line.split_once(char::from(table.delimiter)).is_some_and(|(first, _)| scalar::number(first).is_ok())
    };
    if row.as_slice().contains(['\n', '\r'])
        && row.iter().any(|cell| cell.split(['\n', '\r']).skip(1).any(is_a_row))
    {
        return Err(error!("a quote in this row is not closed, so it swallows the rows after it"));
    }
    let cell = |column: usize| unpadded(row.get(column).unwrap_or_default());
    let time = columns.marks.number(cell(columns.time)).and_then(|typed| columns.clock.time(&typed));
    let time = time.map_err(|error| error.about(heading(columns.time)))?;
    if builder.sample_count() == 0 && time > Time::ZERO {
        builder.add_sample(Time::ZERO, None);
    }
    builder.add_sample(time, columns.id.map(cell));
    for (channel, &Feed { column, conversion, .. }) in columns.feeds.iter().enumerate() {
        let added = match cell(column) {
            typed if is_a_gap(typed) && !builder.may_be_empty(channel) => continue,
            typed if builder.is_numeric(channel) => {
                columns.marks.number(typed).and_then(|typed| number(&typed)).and_then(|number| {
                    builder.add_number(channel, conversion.apply(number).clamp(f64::MIN, f64::MAX))
                })
            }
            typed => builder.add_value(channel, typed),
        };
        added.map_err(|error| error.about(heading(column)))?.into_iter().for_each(&warn);
    }
    Ok(())
}

/// What trackers, pandas, R and spreadsheets write for a lost sample.
fn is_a_gap(cell: &str) -> bool {
    ["", "nan", "-nan", "na", "n/a", "#n/a", "null"].iter().any(|gap| cell.eq_ignore_ascii_case(gap))
}

fn no_header(source: &SourceText, map: &[Mapping]) -> Error {
    match (Table::first(source, |row| row.iter().all(|cell| scalar::number(cell).is_err())), map.first()) {
        (Some(table), Some(mapping)) => table.blame_header(not_found(&table, mapping)),
        (Some(table), None) => table.blame_header(no_time(&table)),
        (None, _) => {
            let help = "the header names the columns: time (in seconds) or time_ms, then a channel each, as in\ntime,look.yaw,look.pitch";
            error!("no row has a `time` column and a channel beside it").help(help).at(|| source.place(0..0))
        }
    }
}

/// After a space, a CSV parser no longer sees a quote as one.
fn unpadded(cell: &str) -> &str {
    let unquoted = cell.strip_prefix(' ').and_then(|cell| cell.trim().strip_prefix('"')?.strip_suffix('"'));
    unquoted.unwrap_or(cell.trim())
}
