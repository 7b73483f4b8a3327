//! Text as outlines, so that it looks the same everywhere and needs no installed font.

mod balance;
mod font;
mod glyphs;
mod typesetter;

pub use font::Font;
pub use typesetter::{EM, Lettering, Paragraph, Typesetter};
