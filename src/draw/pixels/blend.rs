//! Arithmetic on premultiplied pixels, two channels to a multiplication.

use crate::color::Rgba;

pub type Pixel = [u8; 4];

/// Multiplies every channel by `alpha` / 255, rounded.
#[inline]
pub fn scaled(pixel: Pixel, alpha: u8) -> Pixel {
    const EVEN_BYTES: u32 = 0x00ff_00ff;
    let scale = |pair: u32| {
        let product = (pair & EVEN_BYTES) * u32::from(alpha) + 0x0080_0080;
        (product + (product >> 8 & EVEN_BYTES)) >> 8 & EVEN_BYTES
    };
    let packed = u32::from_le_bytes(pixel);
    (scale(packed) | scale(packed >> 8) << 8).to_le_bytes()
}

#[inline]
pub fn over(top: Pixel, bottom: Pixel) -> Pixel {
    u32::from_le_bytes(top).wrapping_add(u32::from_le_bytes(scaled(bottom, u8::MAX - top[3]))).to_le_bytes()
}

/// One straight colour over another.
pub fn composite(top: Rgba, bottom: Rgba) -> Rgba {
    straight(over(premultiplied(top), premultiplied(bottom)))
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
