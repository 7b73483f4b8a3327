//! `CHANNEL=COLUMN*FACTOR+OFFSET`: where in a recording a channel, or the time, comes from.

use std::sync::Arc;

use super::clip_builder::channel_name;
use super::{names, scalar};
use crate::error::{Result, error};
use crate::time::Rate;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Mapping {
    /// `None` is the time.
    pub channel: Option<Arc<str>>,
    /// A heading may have signs and digits of its own, so this is taken apart only once the headings are known.
    pub formula: String,
}

/// What is done to each number of a column.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Conversion {
    pub factor: Option<f64>,
    pub offset: Option<f64>,
    /// For a time that counts frames, or is a timecode.
    pub fps: Option<Rate>,
}

impl Conversion {
    pub fn apply(&self, number: f64) -> f64 {
        number * self.factor.unwrap_or(1.0) + self.offset.unwrap_or(0.0)
    }
}

impl Mapping {
    pub fn parse(typed: &str) -> Result<Self> {
        let (target, formula) = typed
            .split_once('=')
            .filter(|(_, formula)| !formula.trim().is_empty())
            .ok_or_else(|| error!("expected CHANNEL=COLUMN, such as 'look.yaw=gaze_x*57.3'"))?;
        let channel = (!names::same_key(target, "time")).then(|| channel_name(target)).transpose()?;
        Ok(Self { channel, formula: formula.trim().into() })
    }

    /// The column that it names among these, and what it does to it.
    pub fn find<'a>(&self, headings: impl Iterator<Item = &'a str>) -> Option<(usize, Conversion)> {
        let fits = |(column, heading): (usize, &str)| {
            let heading = heading.trim();
            let mut places = self.formula.char_indices().map(|(at, _)| at).take(LONGEST_FACTOR);
            let conversion = places.find_map(|at| {
                let found = self.formula.get(at..at + heading.len()).filter(|_| !heading.is_empty())?;
                let (before, after) = (&self.formula[..at], &self.formula[at + heading.len()..]);
                let conversion = found.eq_ignore_ascii_case(heading).then(|| conversion(before, after))??;
                Some((found == heading, conversion))
            });
            conversion
                .map(|(is_exact, conversion)| ((heading.len(), is_exact, usize::MAX - column), conversion))
        };
        let ((.., from_the_end), conversion) =
            headings.enumerate().filter_map(fits).max_by_key(|fit| fit.0)?;
        Some((usize::MAX - from_the_end, conversion))
    }
}

/// In characters, before a heading.
const LONGEST_FACTOR: usize = 32;

/// From what stands before and after the heading.
fn conversion(before: &str, after: &str) -> Option<Conversion> {
    let number = |typed: &str| scalar::number(&typed.replace(' ', "")).ok();
    let (before, after) =
        (before.trim().trim_end_matches(['"', '\'']), after.trim_start_matches(['"', '\'']).trim());
    if let Some(whole) = before.strip_suffix('-').and_then(number).filter(|_| after.is_empty()) {
        return Some(Conversion { factor: Some(-1.0), offset: Some(whole), fps: None });
    }
    let leading = match before.trim() {
        "" => None,
        "-" => Some(-1.0),
        factor => Some(number(factor.strip_suffix('*')?)?),
    };
    if let Some(fps) = after.strip_prefix('@') {
        return Some(Conversion { fps: Some(scalar::fps(fps).ok()?), factor: leading, offset: None });
    }
    let with_offset_at = |at: usize| {
        let (scaling, offset) = after.split_at(at);
        let trailing = match scaling.trim().split_at_checked(1) {
            None if scaling.trim().is_empty() => None,
            Some(("*", factor)) => Some(number(factor)?),
            Some(("/", divisor)) => Some(1.0 / number(divisor).filter(|&divisor| divisor != 0.0)?),
            _ => return None,
        };
        let factor = leading.into_iter().chain(trailing).reduce(|a, b| a * b);
        Some(Conversion {
            factor,
            offset: if offset.is_empty() { None } else { Some(number(offset)?) },
            fps: None,
        })
    };
    let signs = after.match_indices(['+', '-']).map(|(at, _)| at);
    signs.take(LONGEST_FACTOR).chain([after.len()]).find_map(with_offset_at)
}
