//! The one list of formats.

use std::str::FromStr;

use super::format::Format;
use crate::error::{Error, Result};
use crate::read::names;

macro_rules! formats {
    ($($(#[$condition:meta])* $name:ident = $facts:path,)+) => {
        impl Format {
            $($(#[$condition])* #[doc = concat!("See `botctl list formats`: `", stringify!($name), "`.")] pub const $name: Self = Self(&$facts);)+

            /// Every format.
            pub const ALL: &[Self] = &[$($(#[$condition])* Self::$name),+];
        }
    };
}

formats! {
    PNG = super::png::PNG,
    SVG = super::svg::SVG,
    SHEET = super::sheet::SHEET,
    GIF = super::movie::gif::GIF,
    APNG = super::movie::apng::APNG,
    #[cfg(feature = "webp")]
    WEBP = super::movie::webp::WEBP,
    MP4 = super::movie::video::MP4,
    WEBM = super::movie::video::WEBM,
    MOV = super::movie::video::MOV,
    ANIMATED_SVG = super::vector::svg::ANIMATED_SVG,
    LOTTIE = super::vector::lottie::LOTTIE,
    DOTLOTTIE = super::vector::lottie::DOTLOTTIE,
    #[cfg(feature = "webp")]
    PET = super::pet::PET,
    RGBA = super::movie::rgba::RGBA,
}

impl FromStr for Format {
    type Err = Error;

    fn from_str(typed: &str) -> Result<Self> {
        names::choose("format", typed, &Vec::from_iter(Self::ALL.iter().map(|&format| (format.id(), format))))
    }
}
