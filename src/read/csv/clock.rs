//! A recording's time column, which may hold a device's own clock.

use crate::error::{Result, error};
use crate::read::mapping::Conversion;
use crate::read::scalar::{self, SECOND};
use crate::time::{Rate, Time};

/// A heading's words in lower case, whether marks or capitals part them.
fn words(heading: &str) -> Vec<String> {
    let (mut spaced, mut last) = (String::new(), ' ');
    for letter in heading.chars().take(80) {
        spaced.extend(
            (letter.is_uppercase() && last.is_lowercase())
                .then_some(' ')
                .into_iter()
                .chain(letter.to_lowercase()),
        );
        last = letter;
    }
    spaced
        .split(|letter: char| !letter.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .map(Into::into)
        .collect()
}

/// In nanoseconds.
fn unit_named(word: &str) -> Option<i128> {
    match word {
        "s" | "sec" | "secs" | "seconds" => Some(SECOND),
        "ms" | "msec" | "millis" | "milliseconds" => Some(SECOND / 1000),
        "us" | "µs" | "μs" | "usec" | "micros" | "microseconds" => Some(1000),
        "ns" | "nsec" | "nanos" | "nanoseconds" => Some(1),
        _ => None,
    }
}

/// The nanoseconds in one unit of a column with this heading, if it is a time column.
pub fn time_unit(heading: &str) -> Option<i128> {
    let letters = words(heading).concat();
    match ["timestamp", "timecode", "time"].iter().find_map(|word| letters.strip_prefix(word))? {
        "" => Some(SECOND),
        unit => unit_named(unit),
    }
}

pub struct Clock {
    heading: String,
    pub unit: i128,
    conversion: Conversion,
    /// The first row's reading.
    start: Option<i128>,
}

impl Clock {
    /// A factor turns the column into seconds, whatever its heading says.
    pub fn new(heading: &str, conversion: Conversion) -> Self {
        let unit = time_unit(heading)
            .or_else(|| words(heading).iter().rev().find_map(|word| unit_named(word)))
            .filter(|_| conversion.factor.is_none());
        Self { heading: heading.trim().into(), unit: unit.unwrap_or(SECOND), conversion, start: None }
    }

    /// Time counts from the first cell that is read, unless an offset is given.
    pub fn time(&mut self, cell: &str) -> Result<Time> {
        let reading = self.reading(cell.trim())?;
        let start = if self.conversion.offset.is_some() { 0 } else { *self.start.get_or_insert(reading) };
        let (since, offset) = (reading.saturating_sub(start), self.conversion.offset.unwrap_or(0.0));
        let nanos = self.conversion.factor.map_or(since, |factor| (since as f64 * factor).round() as i128);
        match nanos.saturating_add((offset * self.unit as f64).round() as i128) {
            ..0 if self.start.is_some() => Err(error!("time goes back, to before the first row")),
            ..0 => Err(error!("with its offset, `{}` is before 0", cell.trim())),
            nanos => scalar::within_the_limit(Time::from_fraction(nanos, 1), cell),
        }
    }

    /// In nanoseconds, before the factor.
    fn reading(&self, cell: &str) -> Result<i128> {
        /// As seconds since 1970 this is the year 5138, so the clock must count something shorter.
        const TOO_LATE: i128 = 100_000_000_000 * SECOND;
        if cell.matches([':', ';']).count() == 3 && split_date(cell).is_none() {
            let help = || format!("give it, as in --map 'time={}@60'", self.heading);
            let fps =
                self.conversion.fps.ok_or_else(|| error!("a timecode needs its frame rate").help(help()))?;
            return timecode(cell, fps);
        }
        if let Some(fps) = self.conversion.fps {
            return Ok(of_frames(scalar::number(cell)?, fps));
        }
        if let Some((days, clock)) = split_date(cell) {
            return Ok(scalar::nanoseconds(clock, SECOND)?.saturating_add(days * 86_400 * SECOND));
        }
        let reading = match cell.strip_prefix(['-', '−']) {
            Some(size) => -scalar::nanoseconds(size, self.unit)?,
            None => scalar::nanoseconds(cell, self.unit)?,
        };
        if reading >= TOO_LATE && self.conversion.factor.is_none() && self.start.is_none() {
            let help = format!("scale it to seconds: for milliseconds, --map 'time={}/1000'", self.heading);
            return Err(error!("`{cell}` cannot be seconds, and its unit is not given").help(help));
        }
        Ok(reading)
    }
}

/// `HH:MM:SS:FF`, where the frames may have decimals.
fn timecode(cell: &str, fps: Rate) -> Result<i128> {
    let (clock, frames) = cell.rsplit_once([':', ';']).unwrap_or_default();
    let frames = scalar::number(frames)?;
    if !(0.0..fps.value().ceil()).contains(&frames) {
        return Err(error!("at {fps} fps, a timecode has no frame {frames}"));
    }
    let (seconds, nominal) = ((scalar::nanoseconds(clock, SECOND)? / SECOND) as f64, fps.value().ceil());
    // A semicolon marks drop-frame: some numbers are left out of each minute but every tenth.
    let minutes = (seconds / 60.0).floor();
    let dropped = if cell.contains(';') && nominal != fps.value() {
        nominal / 15.0 * (minutes - (minutes / 10.0).floor())
    } else {
        0.0
    };
    Ok(of_frames(seconds * nominal + frames - dropped, fps))
}

fn of_frames(count: f64, fps: Rate) -> i128 {
    (count / fps.value() * SECOND as f64).round() as i128
}

/// `2027-01-02 12:00:00` or with a `T`, as a count of days and a clock time. A zone does not matter to a difference.
fn split_date(cell: &str) -> Option<(i128, &str)> {
    let (date, clock) = cell.split_once([' ', 'T'])?;
    let numbers = date
        .split('-')
        .map(|number| number.parse::<u16>().ok().map(i128::from))
        .collect::<Option<Vec<_>>>()?;
    let [year @ 1000..=9999, month @ 1..=12, day @ 1..=31] = numbers[..] else { return None };
    // Years start in March, so that a leap day comes last.
    let (year, month) = (year - i128::from(month < 3), (month + 9) % 12);
    let days = 365 * year + year / 4 - year / 100 + year / 400 + (153 * month + 2) / 5 + day;
    Some((days, clock.split(['Z', '+', '-']).next()?))
}
