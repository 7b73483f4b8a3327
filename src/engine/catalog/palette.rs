//! The built-in colours.

use super::Entry;
use crate::color::Rgb;

pub const INK: Rgb = Rgb::hex(0x0a0a0c);
pub const OFF_WHITE: Rgb = Rgb::hex(0xf9f9f9);
pub const BADGE_BLUE: Rgb = Rgb::hex(0x2496e8);

pub static COLORS: [Entry<Rgb>; 12] = [
    Entry::new("ink", &["encre"], INK),
    Entry::new("brown", &["brun"], Rgb::hex(0x8b5e3c)),
    Entry::new("red", &["rouge"], Rgb::hex(0xe8483f)),
    Entry::new("orange", &[], Rgb::hex(0xf08a24)),
    Entry::new("amber", &["ambre"], Rgb::hex(0xf0b429)),
    Entry::new("green", &["vert"], Rgb::hex(0x3ecf8e)),
    Entry::new("turquoise", &[], Rgb::hex(0x2fbfa0)),
    Entry::new("blue", &["bleu"], Rgb::hex(0x3b93f0)),
    Entry::new("purple", &["violet"], Rgb::hex(0x8b5cf6)),
    Entry::new("pink", &["rose"], Rgb::hex(0xe152b0)),
    Entry::new("grey", &["gris", "gray"], Rgb::hex(0xa3a3a3)),
    Entry::new("cream", &["creme"], Rgb::hex(0xf1efe9)),
];
