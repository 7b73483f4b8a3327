//! Recordings: clips as CSV.

use csv::StringRecord;

use super::columns::Columns;
use super::table::{Table, is_named_csv};
use crate::engine::RiggedClip;
use crate::error::{Error, Problems, Result, error};
use crate::read::clip_builder::ClipBuilder;
use crate::read::reader::Reader;
use crate::read::scalar;
use crate::source_text::SourceText;

/// By its name, or else by a header that no TOML file could have.
pub fn is_recording(source: &SourceText) -> bool {
    is_named_csv(source) || !source.name.to_lowercase().ends_with(".toml") && Table::find(source).is_some()
}

pub fn read(reader: &Reader, source: &SourceText) -> Result<RiggedClip> {
    let table = Table::find(source).ok_or_else(|| {
        let help = "the header names the columns: time (in seconds) or time_ms, then a channel each, as in\ntime,look.yaw,look.pitch";
        error!("no row has a `time` column and a channel beside it").help(help).at(|| source.place(0..0))
    })?;
    let mut builder = ClipBuilder::default();
    let columns = Columns::read(&table, &mut builder)?;
    let (mut problems, mut starts) = (Problems::default(), Vec::new());
    table.for_each_row(|row, start| {
        let warn = |warning| reader.warn(table.blame(warning, start));
        problems.check(
            read_row(&table, row, &columns, &mut builder, warn).map_err(|error| table.blame(error, start)),
        );
        starts.push(start);
        !problems.is_full()
    });
    problems.or(builder)?.finish(|error, sample| {
        table.blame(error, sample.and_then(|index| starts.get(index)).map_or(0, |&start| start))
    })
}

fn read_row(
    table: &Table,
    row: &StringRecord,
    columns: &Columns,
    builder: &mut ClipBuilder,
    warn: impl Fn(Error),
) -> Result<()> {
    let heading = |column| table.header.get(column).unwrap_or_default().trim();
    // pandas and R number the rows in a first column with no heading.
    let is_row_number = |column, cell: &str| column == 0 && cell.trim().parse::<u64>().is_ok();
    let is_stray = |&(column, cell): &(usize, &str)| {
        heading(column).is_empty() && !cell.trim().is_empty() && !is_row_number(column, cell)
    };
    if let Some((_, stray)) = row.iter().enumerate().find(is_stray) {
        let error = error!("`{stray}` is in a column with no heading");
        return Err(error.help(format!(
            "a cell with a `{}` in it needs quotes round it, with no space before the first",
            char::from(table.delimiter).escape_default()
        )));
    }
    if let Some(&column) = columns.channels.iter().find(|&&column| column >= row.len()) {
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
    let time =
        columns.marks.number(cell(columns.time)).and_then(|typed| scalar::time_in(&typed, columns.time_unit));
    builder.add_sample(time.map_err(|error| error.about(heading(columns.time)))?, columns.id.map(cell));
    for (channel, &column) in columns.channels.iter().enumerate() {
        let typed = if builder.is_numeric(channel) {
            columns.marks.number(cell(column))
        } else {
            Ok(cell(column).into())
        };
        let added = typed.and_then(|typed| builder.add_value(channel, &typed));
        added.map_err(|error| error.about(heading(column)))?.into_iter().for_each(&warn);
    }
    Ok(())
}

/// After a space, a CSV parser no longer sees a quote as one.
fn unpadded(cell: &str) -> &str {
    let unquoted = cell.strip_prefix(' ').and_then(|cell| cell.trim().strip_prefix('"')?.strip_suffix('"'));
    unquoted.unwrap_or(cell.trim())
}
