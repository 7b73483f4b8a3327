//! A first pass over a recording, which holds it to its limits and learns how it writes decimals.

use std::borrow::Cow;

use super::clock::Clock;
use super::table::Table;
use crate::error::{Result, error};
use crate::limits;
use crate::read::clip_builder::check_last_time;
use crate::read::{digits, scalar};

/// What marks decimals in a file.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Marks {
    #[default]
    Points,
    /// No number shows it, but spreadsheets save semicolons where it is commas.
    LikelyCommas,
    /// Some number shows it, as `0,5` or `1.200.000` does.
    Commas,
}

impl Marks {
    /// Where commas mark decimals, `1,200` is plain and it is `1.200` that could be either.
    pub fn number(self, cell: &str) -> Result<Cow<'_, str>> {
        match self {
            _ if cell.trim().is_empty() => Err(error!("this cell is empty").help("every row needs a time")),
            Self::Commas if digits::could_group_thousands(cell, '.') => Err(error!(
                "`{}` is ambiguous: commas mark decimals in this file, so its point could mark thousands",
                cell.trim()
            )),
            Self::Commas if cell.matches([',', '.']).eq([","]) => Ok(cell.replace(',', ".").into()),
            _ => Ok(cell.into()),
        }
    }
}

/// `time` and `numeric` are columns.
pub fn survey(table: &Table, time: usize, clock: &mut Clock, numeric: &[usize]) -> Result<Marks> {
    let (mut count, mut first_time, mut last_time, mut last_start) = (0, None, String::new(), 0);
    let (mut shows_commas, mut shows_points, mut has_a_bare_time, mut padded_time) =
        (false, false, false, None);
    table.for_each_row(|row, start| {
        let numbers = || numeric.iter().filter_map(|&column| row.get(column));
        shows_commas = shows_commas || numbers().any(digits::shows_decimal_commas);
        shows_points = shows_points || numbers().any(digits::shows_decimal_points);
        row.get(time).unwrap_or_default().trim().clone_into(&mut last_time);
        first_time.get_or_insert_with(|| last_time.clone());
        has_a_bare_time |= !last_time.contains('.');
        if padded_time.is_none() && last_time.ends_with('0') && digits::could_group_thousands(&last_time, '.')
        {
            padded_time = Some((last_time.clone(), start));
        }
        (count, last_start) = (count + 1, start);
        count <= limits::SAMPLES.most
    });
    limits::SAMPLES.check(count).map_err(|error| error.about(&table.source.name))?;

    // What writes 0 as `0` does not write 1 as `1.000`, and milliseconds seldom have decimals at all.
    let is_doubtful = has_a_bare_time && clock.unit < scalar::SECOND && table.delimiter != b',';
    if let Some((typed, start)) = padded_time.filter(|_| is_doubtful && !shows_commas && !shows_points) {
        let error = error!("`{typed}` is ambiguous: its point could mark decimals or thousands");
        return Err(table.blame(
            error.help("write the times without thousands marks, or decimals without final zeros"),
            start,
        ));
    }
    let marks = match () {
        () if shows_commas => Marks::Commas,
        () if table.delimiter == b';' && !shows_points => Marks::LikelyCommas,
        () => Marks::Points,
    };
    let mut time = |cell: &str| clock.time(&marks.number(cell)?);
    check_last_time(time(&first_time.unwrap_or_default()).and_then(|_| time(&last_time)), last_start)
        .map_err(|error| table.blame(error, last_start))?;
    Ok(marks)
}
