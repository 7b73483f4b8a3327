//! Arithmetic on pixels. Their alpha is straight, so that an edge keeps the very colour of its shape.

use crate::color::Rgba;

pub type Pixel = [u8; 4];

const EVEN_BYTES: u32 = 0x00ff_00ff;

/// Divides each half, rounded.
#[inline]
fn by_255(pair: u32) -> u32 {
    let pair = pair + 0x0080_0080;
    (pair + (pair >> 8 & EVEN_BYTES)) >> 8 & EVEN_BYTES
}

/// Multiplies every channel by `alpha` / 255, rounded.
#[inline]
pub fn scaled(pixel: Pixel, alpha: u8) -> Pixel {
    mixed([0; 4], pixel, alpha)
}

#[inline]
pub fn faded(alpha: u8, opacity: u8) -> u8 {
    by_255(u32::from(alpha) * u32::from(opacity)) as u8
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Blend {
    Over,
    Under,
    /// Only where there is paint already.
    Atop,
    /// Takes paint away.
    Cut,
}

impl Blend {
    #[inline(always)]
    pub fn apply(self, Rgba(color): Rgba, alpha: u8, below: Rgba) -> Rgba {
        let paint = with_alpha(color, alpha);
        match self {
            Self::Over => composite(paint, below),
            Self::Under if below.alpha() == u8::MAX => below,
            Self::Under if below.alpha() == 0 => paint,
            Self::Under => composite(below, paint),
            Self::Atop => with_alpha(mixed(below.0, color, alpha), below.alpha()),
            Self::Cut => with_alpha(below.0, faded(below.alpha(), u8::MAX - alpha)),
        }
    }
}

#[inline]
fn with_alpha(color: Pixel, alpha: u8) -> Rgba {
    let packed = u32::from_le_bytes(color) & 0x00ff_ffff | u32::from(alpha) << 24;
    Rgba(std::hint::select_unpredictable(alpha == 0, 0, packed).to_le_bytes())
}

/// `share` of the way, in 255ths.
#[inline]
pub fn mixed(from: Pixel, to: Pixel, share: u8) -> Pixel {
    let (from, to, share) = (u32::from_le_bytes(from), u32::from_le_bytes(to), u32::from(share));
    let mix = |from: u32, to: u32| by_255((from & EVEN_BYTES) * (255 - share) + (to & EVEN_BYTES) * share);
    (mix(from, to) | mix(from >> 8, to >> 8) << 8).to_le_bytes()
}

/// One colour over another.
#[inline(always)]
pub fn composite(top: Rgba, bottom: Rgba) -> Rgba {
    match (top.alpha(), bottom.alpha()) {
        (_, 0) => top,
        (alpha, u8::MAX) => with_alpha(mixed(bottom.0, top.0, alpha), u8::MAX),
        (0, _) => bottom,
        (alpha, below) => {
            let both = alpha + faded(below, u8::MAX - alpha);
            with_alpha(mixed(bottom.0, top.0, straight([alpha, 0, 0, both]).0[0]), both)
        }
    }
}

pub fn premultiplied(color: Rgba) -> Pixel {
    scaled(Rgba::from(color.rgb()).0, color.alpha())
}

#[inline]
pub fn straight(pixel: Pixel) -> Rgba {
    /// 255 / alpha, with 16 binary places.
    const RECIPROCALS: [u32; 256] = {
        let (mut table, mut alpha) = ([0; 256], 1);
        while alpha < 256 {
            table[alpha] = (255_u32 << 16).div_ceil(alpha as u32);
            alpha += 1;
        }
        table
    };
    let [red, green, blue, alpha] = pixel;
    let restore =
        |level: u8| ((u32::from(level.min(alpha)) * RECIPROCALS[usize::from(alpha)] + 0x8000) >> 16) as u8;
    Rgba([restore(red), restore(green), restore(blue), alpha])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_shortcuts_round_as_division_does() {
        for (level, alpha) in (0..=255).flat_map(|level| (1..=255).map(move |alpha| (level, alpha))) {
            let product = (f64::from(level) * f64::from(alpha) / 255.0).round() as u8;
            assert_eq!(scaled([level; 4], alpha), [product; 4]);
            let quotient = (f64::from(product) * 255.0 / f64::from(alpha)).round() as u8;
            assert_eq!(
                straight([product, product, product, alpha]),
                Rgba([quotient, quotient, quotient, alpha])
            );
        }
    }
}
