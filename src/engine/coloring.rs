//! Which colours the body and the eyes get when the skin leaves them open.

use super::catalog::{INK, OFF_WHITE};
use crate::color::Rgb;
use crate::math::lerp_fields;

/// Below this WCAG ratio, one colour is lost on the other.
const LEAST_CONTRAST: f64 = 1.5;

/// What the eyes show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Paper {
    /// A flat colour.
    Color(Rgb),
    /// The background, through true holes.
    Transparent,
}

/// The body's colour and the paper that goes with it. They glide together, so the eyes never flip colour.
#[derive(Clone, Debug, PartialEq)]
pub struct Tint {
    pub body: [f64; 3],
    pub paper: [f64; 3],
}
lerp_fields!(Tint: body, paper);

impl Tint {
    /// `background` is `None` unless it is opaque.
    pub fn new(body: Option<Rgb>, paper: Option<Paper>, background: Option<Rgb>) -> Self {
        let ink_is_lost = background.is_some_and(|background| is_lost_on(INK, background));
        let body = body.unwrap_or(if ink_is_lost { OFF_WHITE } else { INK });
        let paper = match (paper, background.unwrap_or(OFF_WHITE)) {
            (Some(Paper::Color(chosen)), _) => chosen,
            (_, natural) if !is_lost_on(natural, body) => natural,
            _ => contrasting(body),
        };
        Self { body: body.channels(), paper: paper.channels() }
    }
}

pub fn is_lost_on(color: Rgb, ground: Rgb) -> bool {
    color.contrast(ground) < LEAST_CONTRAST
}

/// Ink or off-white, whichever stands out more on `color`.
pub fn contrasting(color: Rgb) -> Rgb {
    if INK.contrast(color) >= OFF_WHITE.contrast(color) { INK } else { OFF_WHITE }
}
