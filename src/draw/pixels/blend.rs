//! Arithmetic on a tile of pixels. Their alpha is straight, so that an edge keeps the very colour of its shape.
//!
//! Only operations that IEEE 754 fixes to the bit are used, so every CPU gives the same result.

use bytemuck::cast;
use wide::{f32x4, i32x4, u16x8, u32x4};

use crate::color::Rgba;

/// With red lowest and alpha highest.
#[inline]
pub fn packed(color: Rgba) -> u32 {
    u32::from_le_bytes(color.0)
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
    /// `alphas` run from 0 to 255, and take the place of the colours' own.
    #[inline(always)]
    pub fn apply(self, colors: u32x4, alphas: f32x4, below: u32x4) -> u32x4 {
        // Most edges lie on bare canvas, and get the same from much less.
        if matches!(self, Self::Over | Self::Under) && below == u32x4::ZERO {
            return with_alphas(colors, alphas);
        }
        let (added, there) = (alphas * (1.0 / 255.0), cast::<_, i32x4>(below >> 24).round_float());
        let left = there - there * added;
        let both = alphas + left;
        let of_both = |part: f32x4| part / both.fast_max(f32x4::splat(0.25));
        let (share, alpha) = match self {
            Self::Over => (of_both(alphas), both),
            Self::Under => (of_both(both - there), both),
            Self::Atop => (added, there),
            Self::Cut => (f32x4::ZERO, left),
        };
        with_alphas(mixed(below, colors, share), alpha)
    }
}

/// What cannot be seen has no colour.
#[inline(always)]
fn with_alphas(colors: u32x4, alphas: f32x4) -> u32x4 {
    let alphas = rounded(alphas);
    (colors & u32x4::splat(0x00ff_ffff) | alphas << 24) & !alphas.simd_eq(u32x4::ZERO)
}

#[inline(always)]
fn rounded(values: f32x4) -> u32x4 {
    cast((values + 0.5).fast_trunc_int())
}

/// Each pixel its `share` of the way, from 0 to 1.
#[inline(always)]
pub fn mixed(from: u32x4, to: u32x4, share: f32x4) -> u32x4 {
    let share = rounded(share * 256.0);
    let [from, to, share]: [u16x8; 3] = cast([from, to, share | share << 16]);
    // In 256ths of a level, so the difference may wrap but the sum does not.
    let mix = |from: u16x8, to: u16x8| (from << 8) + (to - from) * share + u16x8::splat(128);
    let low = u16x8::splat(0xff);
    cast(mix(from & low, to & low) >> 8 | mix(from >> 8, to >> 8) & !low)
}

/// One colour over another.
pub fn composite(top: Rgba, bottom: Rgba) -> Rgba {
    let alphas = f32x4::splat(top.alpha().into());
    let [top, bottom] = [top, bottom].map(|color| u32x4::splat(packed(color)));
    Rgba(Blend::Over.apply(top, alphas, bottom).to_array()[0].to_le_bytes())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_two_alphas_composite_to_within_a_level() {
        for (top, bottom) in (1..=255).flat_map(|top| (0..=255).map(move |bottom| (top, bottom))) {
            let Rgba([red, green, blue, alpha]) =
                composite(Rgba([255, 0, 77, top]), Rgba([0, 255, 77, bottom]));
            let both = f64::from(top) + f64::from(bottom) * f64::from(255 - top) / 255.0;
            let share = 255.0 * f64::from(top) / both;
            assert_eq!((blue, alpha), (77, both.round() as u8));
            assert!((f64::from(red) - share).abs() < 1.0 && (f64::from(green) - 255.0 + share).abs() < 1.0);
            assert!(bottom > 0 || [red, green] == [255, 0], "an edge keeps its shape's colour");
        }
    }
}
