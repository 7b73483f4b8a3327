//! Colours multiplied by their alpha, in which they can be averaged and compared as they are seen.

use crate::color::Rgba;

pub fn premultiplied(color: Rgba) -> [u8; 4] {
    Rgba::from(color.rgb()).0.map(|level| ((u16::from(level) * u16::from(color.alpha()) + 127) / 255) as u8)
}

pub fn straight([red, green, blue, alpha]: [u8; 4]) -> Rgba {
    let whole = u16::from(alpha.max(1));
    let restore = |level: u8| ((u16::from(level.min(alpha)) * 255 + whole / 2) / whole) as u8;
    Rgba([restore(red), restore(green), restore(blue), alpha])
}
