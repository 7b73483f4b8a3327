//! Text to values, for users of the library, by the same rules as for files and flags.

use std::str::FromStr;

use super::options::Opt;
use super::reader::Reader;
use super::target::Target;
use super::{Settings, names, scalar};
use crate::color::{Rgb, Rgba};
use crate::draw::Size;
use crate::engine::{Face, Shape, State};
use crate::error::{Error, Result};
use crate::time::Time;

macro_rules! from_str {
    ($($type:ty => $parse:path,)+) => {$(
        impl FromStr for $type {
            type Err = Error;
            fn from_str(text: &str) -> Result<Self> {
                $parse(text)
            }
        }
    )+};
}

from_str! {
    Time => scalar::time,
    Size => scalar::size,
    State => names::state,
    Shape => names::shape,
    Face => names::expression,
    Rgb => names::color,
    Rgba => names::any_color,
}

/// The options that an [`Animation`](crate::Animation) heeds.
const OPTIONS: [&str; 14] = [
    "skin",
    "shape",
    "color",
    "expression",
    "paper",
    "seed",
    "size",
    "view",
    "background",
    "loop",
    "easing",
    "max-gap",
    "channel",
    "font",
];

impl Settings {
    /// These settings with one more, given as on the command line, such as `("skin", "mint")` or
    /// `("shape", "logo.svg")`.
    ///
    /// The options are `skin`, `shape`, `color`, `expression`, `paper`, `seed`, `size`, `view`,
    /// `background`, `loop`, `easing`, `max-gap`, `channel` and `font`.
    pub fn with(self, option: &str, value: &str) -> Result<Self> {
        let known =
            Opt::flags().find(|known| OPTIONS.contains(&known.name) && names::same_key(option, known.name));
        let mut target = Target::default();
        target.add_flag(
            &Reader::default(),
            known.ok_or_else(|| names::unknown("option", option, &OPTIONS))?,
            [value].into_iter(),
        )?;
        Ok(target.settings()?.or(&self))
    }
}
