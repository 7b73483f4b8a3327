//! The avatar's look, and the changes that a timeline makes to it.

use std::fmt;
use std::sync::Arc;

use super::catalog::{INK, OFF_WHITE};
use super::face::{Face, Look};
use super::name::Name;
use super::shape::Shape;
use super::state::State;
use crate::color::Rgb;
use crate::gradient::{Gradient, Paint};
use crate::math::Lerp;

/// What the eyes show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Paper {
    /// A flat colour.
    Color(Rgb),
    /// The background, through true holes.
    Transparent,
}

/// The colours of rings, swooshes and ribbons.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Rings {
    /// Each has hues of its own.
    Rainbow,
    /// The body's colour.
    Body,
    /// Each runs through three of these, starting one further along than the last.
    Colors(Arc<[Rgb]>),
}

impl Rings {
    pub(super) fn color(&self, arc: &mut super::frame::Arc, body: Rgb) {
        match self {
            Self::Body => (arc.colors, arc.has_the_bodys_color) = ([body; 3], true),
            Self::Colors(colors) if !colors.is_empty() => {
                let [first, second, third] =
                    [0, 1, 2].map(|step| colors[(usize::from(arc.source.index) + step) % colors.len()]);
                let between = Rgb::from_channels(first.channels().lerp(&second.channels(), 0.5));
                arc.colors = if colors.len() > 2 { [first, second, third] } else { [first, between, second] };
            }
            _ => {}
        }
    }
}

impl fmt::Display for Rings {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Rainbow => f.write_str("rainbow"),
            Self::Body => f.write_str("body"),
            Self::Colors(colors) => {
                f.write_str(&Vec::from_iter(colors.iter().map(Rgb::to_string)).join(", "))
            }
        }
    }
}

macro_rules! skin {
    ($($(#[$doc:meta])+ $part:ident: $type:ty,)+) => {
        /// The avatar's appearance at time 0. What is `None` takes its default.
        #[derive(Clone, Debug, Default, PartialEq)]
        #[non_exhaustive]
        pub struct Skin {
            $($(#[$doc])+ pub $part: Option<$type>,)+
            /// If it has one, `color` is its mean.
pub(crate) gradient: Option<Gradient>,
/// Built in or a file of its own, and so made with no knowledge of where it would be used.
            pub(crate) is_ready_made: bool,
        }

        impl Skin {
            /// Fills the gaps from `fallback`.
            pub(crate) fn or(self, fallback: Self) -> Self {
                let gradient = if self.color.is_some() { self.gradient } else { fallback.gradient };
                Self { $($part: self.$part.or(fallback.$part),)+ gradient, is_ready_made: fallback.is_ready_made }
            }
        }
    };
}

skin! {
    /// The body's outline in the states that show it. Default: `circle`.
    shape: Shape,
    /// Default: `ink`, or off-white where the background would hide that.
    color: Rgb,
    /// The face in the states that show it. Default: `neutral`.
    expression: Face,
    /// Default: an opaque background's colour, else off-white, unless that is lost on the body.
    paper: Paper,
    /// The colour of `notify`'s badge.
    badge: Rgb,
    /// Gives any flat colour of the body a soft, lit look. Default: off.
    shading: bool,
    /// Default: [`Rings::Rainbow`].
    rings: Rings,
    /// Picks the blink schedule and the drift. Default: 0.
    seed: u32,
    /// Gives a shape, a colour, a face and a seed, where those are not set.
    name: Name,
}

impl Skin {
    /// Sets the body's colour, or its gradient.
    pub fn set_paint(&mut self, paint: Paint) {
        (self.color, self.gradient) = (Some(paint.color), paint.gradient);
    }

    /// A gradient is dropped if `color` has been set since.
    pub(crate) fn paint(&self) -> Option<Paint> {
        let color = self.color?;
        self.gradient.clone().map(Paint::from).filter(|paint| paint.color == color).or(Some(color.into()))
    }

    /// With what its name stands for in place of the name.
    pub(crate) fn derived(self) -> Self {
        let Some((shape, color, expression, seed)) = self.name.as_ref().map(Name::parts) else { return self };
        let paper = Some(Paper::Color(readable_on(self.color.unwrap_or(color))));
        let (shape, color, expression, seed) = (Some(shape), Some(color), Some(expression), Some(seed));
        let of_name = Self {
            shape,
            color,
            expression,
            seed,
            paper,
            is_ready_made: self.is_ready_made,
            ..Self::default()
        };
        Self { name: None, ..self }.or(of_name)
    }

    pub(crate) fn after(mut self, change: &Change) -> Self {
        match change {
            Change::Shape(shape) => self.shape = Some(shape.clone()),
            Change::Expression(face) => self.expression = Some(*face),
            Change::Color(paint) => self.set_paint(paint.clone()),
            Change::State(_) | Change::Look(_) => {}
        }
        self
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Change {
    State(State),
    Shape(Shape),
    Expression(Face),
    Color(Paint),
    Look(Look),
}

/// `transparent` or `#rrggbb`.
impl fmt::Display for Paper {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Color(color) => color.fmt(f),
            Self::Transparent => f.write_str("transparent"),
        }
    }
}

/// Pale eyes look friendlier, so they are taken wherever they have the 4.5:1 that WCAG asks of text.
fn readable_on(body: Rgb) -> Rgb {
    [OFF_WHITE, Rgb::hex(0xffffff), INK]
        .into_iter()
        .find(|eyes| eyes.contrast(body) >= 4.5)
        .unwrap_or(Rgb::hex(0))
}
