//! Makes an animation of a montage and a style.

use std::collections::BTreeSet;

use super::compiled::Animation;
use super::framing::half_width;
use super::montage::Montage;
use super::style::{Style, View};
use crate::draw::text::Font;
use crate::draw::{Canvas, Captions};
use crate::engine::Timeline;
use crate::error::{Result, error};

impl Animation {
    /// Compiles a montage in exactly this style.
    ///
    /// It fails if the font lacks a character of a caption.
    pub fn with_style(montage: Montage, style: Style) -> Result<Self> {
        check_captions(&montage, &style.font).map(|()| Self::compile(montage, style))
    }

    /// The captions must have been checked.
    pub(crate) fn compile(montage: Montage, style: Style) -> Self {
        let spec = style.spec(&montage);
        let canvas = Canvas {
            size: style.size,
            half_width: half_width(style.view, &spec),
            background: style.background,
        };
        let captions =
            (style.keeps_a_band || montage.has_captions()).then(|| Captions::new(style.font.clone(), canvas));
        let mut animation = Self { timeline: Timeline::compile(spec), canvas, captions, montage, style };
        if animation.style.view == View::Fit {
            animation.set_half_width(animation.fitting_half_width());
        }
        animation
    }
}

/// The font must have a glyph for each of their characters.
pub fn check_captions(montage: &Montage, font: &Font) -> Result<()> {
    let mut captions: Vec<_> = montage.captions().collect();
    captions.dedup();
    let letters: BTreeSet<char> = captions.iter().flat_map(|caption| caption.chars()).collect();
    let spaced: String = letters.iter().flat_map(|&letter| [letter, ' ']).collect();
    let Some(Err(letter)) = (!letters.is_empty()).then(|| font.letter(&spaced)) else { return Ok(()) };
    let caption = captions.iter().find(|caption| caption.contains(letter)).unwrap_or(&"");
    let error = error!(
        "the font has no glyph for `{letter}` (U+{:04X}), in the caption `{caption}`",
        u32::from(letter)
    );
    Err(error.help("--font takes a font file that has it"))
}
