//! Text as outlines, so that it looks the same everywhere and needs no installed font.

use std::sync::{Arc, OnceLock};

use usvg::{FontData, FontKey, FontResolver, Node, Options, Resolvers, Tree};

use super::contour::{self, Contour};
use super::svg::markup::escape;

/// Text is laid out at this size, in units, and then scaled.
pub const EM: f64 = 100.0;

#[derive(Clone, Debug)]
pub struct Font(FontData);

/// One line of text. It starts at x = 0 and its baseline is y = 0.
#[derive(Debug, Default)]
pub struct Lettering {
    pub contours: Vec<Contour>,
    pub width: f64,
}

/// Offers one font, and notes the first character that it lacks.
struct OnlyFont<'a> {
    font: &'a Font,
    missing: OnceLock<char>,
}

impl FontResolver for OnlyFont<'_> {
    fn select_font(&self, _: &usvg::Font) -> Option<FontKey> {
        Some(FontKey(0))
    }

    fn select_fallback(&self, letter: char, _: &usvg::Font, _: &[FontKey]) -> Option<FontKey> {
        self.missing.get_or_init(|| letter);
        None
    }

    fn load(&self, _: FontKey) -> Option<FontData> {
        Some(self.font.0.clone())
    }
}

impl Default for Font {
    /// Inter Medium.
    fn default() -> Self {
        Self(FontData { data: Arc::new(include_bytes!("../../assets/Inter-Medium.otf")), index: 0 })
    }
}

impl Font {
    /// A TrueType or OpenType file, if it is one.
    pub fn from_bytes(bytes: Vec<u8>) -> Option<Self> {
        Some(Self(FontData::new(bytes, 0)))
            .filter(|font| !font.letter("a").is_ok_and(|lettering| lettering.contours.is_empty()))
    }

    /// Fails with the first character that the font has no glyph for.
    pub fn letter(&self, text: &str) -> Result<Lettering, char> {
        let svg = format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="1" height="1"><text font-size="{EM}">{}</text></svg>"#,
            escape(text)
        );
        let resolver = OnlyFont { font: self, missing: OnceLock::new() };
        let tree =
            Tree::from_str(&svg, &Options::default(), &Resolvers { font: &resolver, ..Resolvers::default() });
        if let Some(&letter) = resolver.missing.get() {
            return Err(letter);
        }
        let Some(Node::Text(text)) = tree.as_ref().ok().and_then(|tree| tree.root().children().first())
        else {
            return Ok(Lettering::default());
        };
        let paths = text.flattened().children().iter().filter_map(|node| match node {
            Node::Path(path) => Some(path.data()),
            _ => None,
        });
        Ok(Lettering {
            contours: paths.flat_map(contour::of_path).collect(),
            width: text.bounding_box().right().into(),
        })
    }
}
