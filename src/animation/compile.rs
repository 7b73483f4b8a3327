//! Makes an animation of a montage and a style.

use super::captions::longest_captions;
use super::compiled::Animation;
use super::framing::half_width;
use super::montage::Montage;
use super::style::{Style, View};

use crate::draw::Canvas;
use crate::engine::Timeline;
use crate::error::Result;

impl Animation {
    /// Compiles a montage in exactly this style.
    ///
    /// It fails if no font has a character of a caption.
    pub fn with_style(montage: Montage, style: Style) -> Result<Self> {
        montage.check_captions(&style.captions.fonts).map(|()| Self::compile(montage, style))
    }

    /// The captions must have been checked.
    pub(crate) fn compile(montage: Montage, mut style: Style) -> Self {
        if style.longest_captions.is_empty() {
            style.longest_captions = longest_captions(std::slice::from_ref(&montage));
        }
        let spec = style.spec(&montage);
        let canvas = Canvas {
            size: style.size,
            half_width: half_width(style.view, &spec),
            background: style.background,
        };
        let mut animation =
            Self { timeline: Timeline::compile(spec), canvas, captions: None, montage, style };
        let is_fitted = animation.style.view == View::Fit;
        animation.set_half_width(if is_fitted { animation.fitting_half_width() } else { canvas.half_width });
        animation
    }
}
