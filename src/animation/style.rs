//! How a montage is drawn.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use super::anchor::Anchor;
use crate::color::{Rgb, Rgba};
use crate::draw::text::Font;
use crate::draw::{CaptionSize, CaptionStyle, Size};
use crate::engine::{Chooser, Skin};
use crate::error::Result;
use crate::time::Time;

/// How much of the space round the avatar is in the picture.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum View {
    /// ±158 units: room for the rings.
    Stage,
    /// ±125 units: a round profile crop spares every shape.
    Avatar,
    /// ±108 units, or more if the shape needs it.
    Icon,
    /// The tightest that holds every frame.
    Fit,
    /// This many units from the centre to the nearer edge.
    HalfWidth(u32),
}

impl View {
    pub(super) const STAGE: f64 = 158.0;
}

impl fmt::Display for View {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Stage => f.write_str("stage"),
            Self::Avatar => f.write_str("avatar"),
            Self::Icon => f.write_str("icon"),
            Self::Fit => f.write_str("fit"),
            Self::HalfWidth(units) => units.fmt(f),
        }
    }
}

/// How a montage is drawn. Every field has its value: start from `default()` and change what you need.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Style {
    /// Worn in place of the montage's skin.
    pub skin: Option<Skin>,
    /// The parts that are set here replace the skin's, and the first block's.
    pub overrides: Skin,
    /// Default: 512 × 512.
    pub size: Size,
    /// Default: [`View::Stage`].
    pub view: View,
    /// Default: transparent.
    pub background: Rgba,
    /// The colour that a transparent picture will be shown on. A GIF's soft edges are blended with it.
    pub matte: Option<Rgb>,
    /// Makes the animation join itself, so that it can repeat with no jump. Default: off.
    pub looped: bool,
    /// Where the avatar stands. Default: the centre.
    pub place: Anchor,
    pub(crate) captions: CaptionStyle,
    /// What room is kept for: in a set, the captions of all its animations. If empty, the montage's own.
    pub(crate) longest_captions: Arc<[String]>,
    /// The loop was asked for, so it holds even for those of a set that would play once.
    pub(crate) loops_everything: bool,
    pub(crate) shown: Shown,
    pub(crate) ground_chooser: Chooser,
}

/// How much of the timeline is seen, and so loops and has to fit.
#[derive(Clone, Debug)]
pub enum Shown {
    Whole,
    Part(Range<Time>),
    Times(Arc<[Time]>),
}

impl Default for Style {
    fn default() -> Self {
        Self {
            skin: None,
            overrides: Skin::default(),
            size: Size::square::<512>(),
            view: View::Stage,
            background: Rgba::TRANSPARENT,
            matte: None,
            looped: false,
            place: Anchor::Center,
            captions: CaptionStyle::default(),
            longest_captions: Arc::default(),
            loops_everything: false,
            shown: Shown::Whole,
            ground_chooser: Chooser::Run,
        }
    }
}

impl Style {
    /// The same style, with captions in the font of this TrueType or OpenType file; of a collection, its first
    /// face. What it lacks comes from the fonts that the style had.
    pub fn with_font(mut self, file: Vec<u8>) -> Result<Self> {
        self.captions.fonts.insert(0, Font::new(file, 0)?);
        Ok(self)
    }

    /// The same style, with captions of this size.
    pub fn with_caption_size(mut self, size: CaptionSize) -> Self {
        self.captions.size = Some(size);
        self
    }

    /// The same style, with captions in this colour.
    pub fn with_caption_color(mut self, color: Rgb) -> Self {
        self.captions.color = Some(color);
        self
    }

    pub(crate) fn part(&self, duration: Time) -> Range<Time> {
        if let Shown::Part(part) = &self.shown { part.clone() } else { Time::ZERO..duration }
    }
}
