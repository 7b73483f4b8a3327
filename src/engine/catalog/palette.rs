//! The built-in colours.

use super::entry::catalog;
use crate::color::Rgb;

pub const INK: Rgb = Rgb::hex(0x0a0a0c);
pub const OFF_WHITE: Rgb = Rgb::hex(0xf9f9f9);
pub const BADGE_BLUE: Rgb = Rgb::hex(0x2496e8);

catalog! {
    COLORS, Rgb:
    INK "ink" ["encre"] = INK;
    BROWN "brown" ["brun"] = Rgb::hex(0x8b5e3c);
    RED "red" ["rouge"] = Rgb::hex(0xe8483f);
    ORANGE "orange" [] = Rgb::hex(0xf08a24);
    AMBER "amber" ["ambre"] = Rgb::hex(0xf0b429);
    GREEN "green" ["vert"] = Rgb::hex(0x3ecf8e);
    TURQUOISE "turquoise" [] = Rgb::hex(0x2fbfa0);
    BLUE "blue" ["bleu"] = Rgb::hex(0x3b93f0);
    PURPLE "purple" ["violet"] = Rgb::hex(0x8b5cf6);
    PINK "pink" ["rose"] = Rgb::hex(0xe152b0);
    GREY "grey" ["gris", "gray"] = Rgb::hex(0xa3a3a3);
    CREAM "cream" ["creme"] = Rgb::hex(0xf1efe9);
}
