//! sRGB colours.

use std::fmt;

/// An opaque sRGB colour: red, green and blue.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rgb(pub [u8; 3]);

/// An sRGB colour with straight (not premultiplied) alpha: red, green, blue and alpha.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Rgba(pub [u8; 4]);

impl Rgb {
    /// A colour written as `0xrrggbb`.
    pub const fn hex(value: u32) -> Self {
        let [_, red, green, blue] = value.to_be_bytes();
        Self([red, green, blue])
    }

    /// Rounds channels that run from 0 to 255.
    pub(crate) fn from_channels(channels: [f64; 3]) -> Self {
        Self(channels.map(|channel| channel.round() as u8))
    }

    pub(crate) fn channels(self) -> [f64; 3] {
        self.0.map(f64::from)
    }

    /// CSS's `hsl()`, with the hue in degrees and the rest from 0 to 1.
    pub(crate) fn from_hsl(hue: f64, saturation: f64, lightness: f64) -> Self {
        let chroma = saturation * lightness.min(1.0 - lightness);
        Self::from_channels([0.0, 8.0, 4.0].map(|offset| {
            let sector = (offset + hue / 30.0).rem_euclid(12.0);
            255.0 * (lightness - chroma * (sector - 3.0).min(9.0 - sector).clamp(-1.0, 1.0))
        }))
    }

    /// WCAG 2's contrast ratio, from 1 to 21.
    pub(crate) fn contrast(self, other: Self) -> f64 {
        let (a, b) = (self.luminance() + 0.05, other.luminance() + 0.05);
        a.max(b) / a.min(b)
    }

    /// WCAG 2's relative luminance, from 0 to 1.
    pub(crate) fn luminance(self) -> f64 {
        let [red, green, blue] = self.channels().map(|channel| match channel / 255.0 {
            dark @ ..=0.04045 => dark / 12.92,
            light => libm::pow((light + 0.055) / 1.055, 2.4),
        });
        0.2126 * red + 0.7152 * green + 0.0722 * blue
    }
}

impl Rgba {
    /// No colour at all.
    pub const TRANSPARENT: Self = Self([0; 4]);

    pub(crate) fn rgb(self) -> Rgb {
        let [red, green, blue, _] = self.0;
        Rgb([red, green, blue])
    }

    pub(crate) fn alpha(self) -> u8 {
        self.0[3]
    }

    /// The colour, if nothing shows through it.
    pub(crate) fn opaque(self) -> Option<Rgb> {
        (self.alpha() == u8::MAX).then(|| self.rgb())
    }
}

impl From<Rgb> for Rgba {
    fn from(Rgb([red, green, blue]): Rgb) -> Self {
        Self([red, green, blue, u8::MAX])
    }
}

/// `#rrggbb`.
impl fmt::Display for Rgb {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let [red, green, blue] = self.0;
        write!(f, "#{:06x}", u32::from_be_bytes([0, red, green, blue]))
    }
}

/// `transparent`, `#rrggbb` or `#rrggbbaa`.
impl fmt::Display for Rgba {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.alpha() {
            0 => f.write_str("transparent"),
            u8::MAX => self.rgb().fmt(f),
            alpha => write!(f, "{}{alpha:02x}", self.rgb()),
        }
    }
}
