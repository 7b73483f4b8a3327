//! Numbers, times, rates and sizes, as people type them.

use std::num::NonZeroU32;
use std::ops::RangeInclusive;

use super::digits::plain_digits;
use super::names;
use crate::animation::View;
use crate::draw::{CaptionSize, Size};
use crate::error::{ErrorKind, Result, error};
use crate::limits;
use crate::playback::Speed;
use crate::time::{NANOS_PER_SECOND, Rate, Time};

pub const SECOND: i128 = NANOS_PER_SECOND as i128;

fn without_suffix<'a>(text: &'a str, suffixes: &[&str]) -> &'a str {
    let text = text.trim();
    let strip = |suffix: &&str| {
        let (rest, end) = text.split_at_checked(text.len().checked_sub(suffix.len())?)?;
        end.eq_ignore_ascii_case(suffix).then_some(rest)
    };
    suffixes.iter().find_map(strip).unwrap_or(text)
}

/// A finite number.
pub fn number(typed: &str) -> Result<f64> {
    let value = plain_digits(typed)?.parse().ok().filter(|value: &f64| value.is_finite());
    value.ok_or_else(|| error!("expected a number, not `{}`", typed.trim()))
}

pub fn number_in(typed: &str, range: RangeInclusive<f64>) -> Result<f64> {
    let value = number(typed)?;
    if !range.contains(&value) {
        return Err(error!("{} is outside the range {} to {}", typed.trim(), range.start(), range.end()));
    }
    Ok(value)
}

/// Degrees. Past a million turns or so, the digits that place an eye are lost.
pub fn angle(typed: &str) -> Result<f64> {
    number_in(without_suffix(typed, &["°", "deg"]), -1e9..=1e9)
}

pub fn whole(typed: &str, range: RangeInclusive<u32>) -> Result<u32> {
    let value = number_in(typed, f64::from(*range.start())..=f64::from(*range.end()))?;
    if value.fract() == 0.0 {
        Ok(value as u32)
    } else {
        Err(error!("expected a whole number, not {}", typed.trim()))
    }
}

pub fn boolean(typed: &str) -> Result<bool> {
    let words = [
        ("true", true),
        ("false", false),
        ("yes", true),
        ("no", false),
        ("on", true),
        ("off", false),
        ("1", true),
        ("0", false),
    ];
    names::choose("", typed, &words).map_err(|_| error!("expected true or false, not `{}`", typed.trim()))
}

/// A number that is not negative, times `scale`, rounded to a whole number without passing through a float.
fn scaled(typed: &str, scale: i128) -> Result<i128> {
    const MOST_DIGITS: usize = 24;
    if number(typed)? < 0.0 {
        return Err(error!("`{}` is negative", typed.trim()));
    }
    let text = plain_digits(typed)?;
    let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((&text, "0"));
    let decimals = mantissa.split_once('.').map_or(0, |(_, decimals)| decimals.len());
    let mut digits = mantissa.bytes().filter(u8::is_ascii_digit).skip_while(|&digit| digit == b'0');
    let value =
        digits.by_ref().take(MOST_DIGITS).fold(0, |value, digit| value * 10 + i128::from(digit - b'0'))
            * scale;
    let shift = i64::from(exponent.parse().unwrap_or(i32::MIN)) + digits.count() as i64 - decimals as i64;
    let power = 10_i128.saturating_pow(shift.unsigned_abs().min(99) as u32);
    Ok(if shift >= 0 { value.saturating_mul(power) } else { value.saturating_add(power / 2) / power })
}

/// `1.2s`, `1200ms`, `2m`, `1m30s`, `1:30.5` or a bare number of seconds.
pub fn time(typed: &str) -> Result<Time> {
    within_the_limit(Time::from_fraction(nanoseconds(typed, SECOND)?, 1), typed)
}

/// A time of any length, whose bare numbers count `unit` nanoseconds.
pub fn nanoseconds(typed: &str, unit: i128) -> Result<i128> {
    let text = typed.trim();
    if text.contains(':') { clock_time(text) } else { time_with_units(text, unit) }
}

pub fn within_the_limit(time: Time, typed: &str) -> Result<Time> {
    if time > Time::LIMIT {
        Err(error!("`{}` is over the limit of 24 hours", typed.trim()).of_kind(ErrorKind::Limit))
    } else {
        Ok(time)
    }
}

fn not_a_time(text: &str) -> crate::Error {
    error!("expected a time, not `{text}`")
        .help("write it as 1.2s, 1200ms, 2m, 1:30.5 or a number of seconds")
}

fn clock_time(text: &str) -> Result<i128> {
    let parts: Vec<_> = text.rsplit(':').collect();
    let mut nanos: i128 = 0;
    for (index, (part, unit)) in parts.iter().zip([SECOND, 60 * SECOND, 3600 * SECOND]).enumerate() {
        // Seconds never reach a thousand, so a comma in them is a decimal one.
        let value = scaled(&part.replace(',', "."), unit).map_err(|_| not_a_time(text))?;
        let overflows = index + 1 < parts.len() && value >= 60 * unit;
        if parts.len() > 3 || overflows || part.contains('-') || index > 0 && value % unit != 0 {
            return Err(not_a_time(text));
        }
        nanos = nanos.saturating_add(value);
    }
    Ok(nanos)
}

fn time_with_units(text: &str, bare_unit: i128) -> Result<i128> {
    let is_unit_letter = |letter: char| letter.is_alphabetic() && !matches!(letter, 'e' | 'E');
    let (mut rest, mut nanos, mut larger_unit) = (text, 0_i128, i128::MAX);
    loop {
        let (amount, tail) = rest.split_at(rest.find(is_unit_letter).unwrap_or(rest.len()));
        let (word, tail) =
            tail.split_at(tail.find(|letter: char| !letter.is_alphabetic()).unwrap_or(tail.len()));
        let unit = match word.to_ascii_lowercase().as_str() {
            "" if rest.len() == text.len() => bare_unit,
            "ms" | "msec" | "millisecond" | "milliseconds" => SECOND / 1000,
            "s" | "sec" | "secs" | "second" | "seconds" => SECOND,
            "m" | "min" | "mins" | "minute" | "minutes" => 60 * SECOND,
            "h" | "hr" | "hour" | "hours" => 3600 * SECOND,
            _ => return Err(not_a_time(text)),
        };
        if unit >= larger_unit || plain_digits(amount)?.parse::<f64>().is_err() {
            return Err(not_a_time(text));
        }
        nanos = nanos.saturating_add(scaled(amount, unit)?);
        (rest, larger_unit) = (tail, unit);
        if rest.is_empty() {
            return Ok(nanos);
        }
    }
}

/// A time that is more than nothing.
pub fn duration(typed: &str) -> Result<Time> {
    Some(time(typed)?)
        .filter(|&time| time > Time::ZERO)
        .ok_or_else(|| error!("a duration must be more than 0"))
}

fn rate(text: &str) -> Result<Rate> {
    const MILLION: u32 = 1_000_000;
    let (numerator, denominator) = match text.split_once('/') {
        Some((over, under)) => (whole(over, 0..=u32::MAX)?, whole(under, 1..=u32::MAX)?),
        None => (scaled(text, MILLION.into())?.try_into().unwrap_or(u32::MAX), MILLION),
    };
    Rate::new(numerator, denominator).ok_or_else(|| error!("it must be more than 0"))
}

/// `30`, `12.5` or `24000/1001`. The usual roundings of NTSC rates stand for the exact ones.
pub fn fps(typed: &str) -> Result<Rate> {
    let text = without_suffix(typed, &["fps"]);
    let ntsc = [(23.976, 24), (23.98, 24), (29.97, 30), (47.952, 48), (59.94, 60), (119.88, 120)];
    let nominal = ntsc.iter().find(|(rounded, _)| number(text).is_ok_and(|value| value == *rounded));
    let fps =
        nominal.and_then(|(_, nominal)| Rate::new(nominal * 1000, 1001)).map_or_else(|| rate(text), Ok)?;
    limits::frame_rate(fps)
}

pub fn speed(typed: &str) -> Result<Speed> {
    Speed::new(rate(without_suffix(typed, &["x", "×"]))?).ok_or_else(|| {
        error!("{} is over the limit of {} times normal speed", typed.trim(), Speed::FASTEST.rate())
            .of_kind(ErrorKind::Limit)
    })
}

/// `512` or `1920x1080`.
pub fn size(typed: &str) -> Result<Size> {
    let text = without_suffix(typed, &["px"]);
    let (width, height) = text.split_once(['x', 'X', '×', '*']).unwrap_or((text, text));
    let side =
        |side: &str| match number(side) {
            Ok(pixels) if pixels >= 1.0 && pixels.fract() == 0.0 => Ok(pixels as u32),
            _ => Err(error!("expected a size in pixels, not `{}`", typed.trim())
                .help("write it as 512 or 1920x1080")),
        };
    let too_large = || {
        error!("{} is over the limit of {} px a side", text.trim(), Size::LONGEST_SIDE)
            .of_kind(ErrorKind::Limit)
    };
    Size::new(side(width)?, side(height)?).ok_or_else(too_large)
}

/// `48`, `48px` or `5%`.
pub fn caption_size(typed: &str) -> Result<CaptionSize> {
    match typed.trim().strip_suffix('%') {
        Some(percent) => number_in(percent, 0.1..=50.0).map(|percent| CaptionSize::Share(percent / 100.0)),
        None => number_in(without_suffix(typed, &["px"]), 1.0..=4096.0).map(CaptionSize::Pixels),
    }
}

pub fn page_size(typed: &str) -> Result<u32> {
    let side = whole(without_suffix(typed, &["px"]), 1..=u32::MAX)?;
    limits::PAGE_SIDE.check(side as usize).map(|()| side)
}

/// `256KB` is 256,000 bytes and `256KiB` is 262,144.
pub fn bytes(typed: &str) -> Result<u64> {
    let text = without_suffix(typed, &["bytes", "b"]);
    let units = [("ki", 1 << 10), ("mi", 1 << 20), ("k", 1000), ("m", 1_000_000), ("", 1)];
    let count = units.iter().find_map(|&(unit, size)| {
        scaled(without_suffix(text, &[unit]), size).ok().filter(|_| text.to_lowercase().ends_with(unit))
    });
    let count = count.and_then(|count| u64::try_from(count).ok()).filter(|&count| count > 0);
    count.ok_or_else(|| {
        error!("expected a number of bytes, not `{}`", typed.trim())
            .help("write it as 256KB, 512KiB or 1.5MB")
    })
}

/// A view's name, or a half-width.
pub fn view(typed: &str) -> Result<View> {
    if number(typed).is_ok() {
        whole(typed, 1..=10_000).map(View::HalfWidth)
    } else {
        names::choose("view", typed, names::VIEWS)
    }
}

pub fn columns(typed: &str) -> Result<NonZeroU32> {
    whole(typed, 1..=limits::PAGE_SIDE.most as u32).map(|count| NonZeroU32::MIN.saturating_add(count - 1))
}
