//! A recording's time column, which may hold a device's own clock.

use crate::error::{Result, error};
use crate::read::mapping::Conversion;
use crate::read::scalar::{self, SECOND};
use crate::time::{Rate, Time};

/// The nanoseconds in one unit of a column with this heading, if it is a time column.
pub fn time_unit(heading: &str) -> Option<i128> {
    let letters: String = heading.chars().take(40).filter(|letter| letter.is_alphanumeric()).collect();
    let letters = letters.to_lowercase();
    match ["timestamp", "timecode", "time"].iter().find_map(|word| letters.strip_prefix(word))? {
        "" | "s" | "sec" | "secs" | "seconds" => Some(SECOND),
        "ms" | "milliseconds" => Some(SECOND / 1000),
        "us" | "µs" | "μs" | "microseconds" => Some(1000),
        "ns" | "nanoseconds" => Some(1),
        _ => None,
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
        let of_its_last_word = || time_unit(&format!("time{}", heading.trim().rsplit([' ', '_']).next()?));
        let unit = time_unit(heading).or_else(of_its_last_word).filter(|_| conversion.factor.is_none());
        Self { heading: heading.trim().into(), unit: unit.unwrap_or(SECOND), conversion, start: None }
    }

    /// Time counts from the first cell that is read, unless an offset is given.
    pub fn time(&mut self, cell: &str) -> Result<Time> {
        let reading = self.reading(cell.trim())?;
        let start = if self.conversion.offset.is_some() { 0 } else { *self.start.get_or_insert(reading) };
        let (since, offset) = (reading.saturating_sub(start), self.conversion.offset.unwrap_or(0.0));
        let nanos = self.conversion.factor.map_or(since, |factor| (since as f64 * factor).round() as i128);
        match nanos.saturating_add((offset * SECOND as f64).round() as i128) {
            ..0 if self.start.is_some() => Err(error!("time goes back, to before the first row")),
            ..0 => Err(error!("with its offset, `{}` is before 0", cell.trim())),
            nanos => scalar::within_the_limit(Time::from_fraction(nanos, 1), cell),
        }
    }

    /// In nanoseconds, before the factor.
    fn reading(&self, cell: &str) -> Result<i128> {
        /// As seconds since 1970 this is the year 5138, so the clock must count something shorter.
        const TOO_LATE: i128 = 100_000_000_000 * SECOND;
        if cell.matches([':', ';']).count() == 3 {
            let help = || format!("give it, as in --map 'time={}@60'", self.heading);
            let fps =
                self.conversion.fps.ok_or_else(|| error!("a timecode needs its frame rate").help(help()))?;
            return timecode(cell, fps);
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
    let within_the_second = (frames / fps.value().ceil() * SECOND as f64).round() as i128;
    Ok(scalar::nanoseconds(clock, SECOND)?.saturating_add(within_the_second))
}
