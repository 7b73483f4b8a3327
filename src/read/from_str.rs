//! Text to values, for users of the library, by the same rules as for files and flags.

use std::str::FromStr;

use super::toml::skin;
use super::{names, scalar};
use crate::animation::View;
use crate::color::{Rgb, Rgba};
use crate::draw::Size;
use crate::engine::{Face, Name, Shape, Skin, State};
use crate::error::{Error, Result};
use crate::time::{Rate, Time};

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
    Rate => scalar::fps,
    View => scalar::view,
    Skin => skin::built_in,
    Name => names::name,
}
