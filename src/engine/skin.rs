//! The avatar's look, and the changes that a timeline makes to it.

use super::face::{Face, Look};
use super::shape::Shape;
use super::state::State;
use crate::color::Rgb;

/// What the eyes show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Paper {
    /// A flat colour.
    Color(Rgb),
    /// The background, through true holes.
    Transparent,
}

/// The avatar's appearance at time 0. What is `None` takes its default.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Skin {
    /// The body's outline in the states that show it. Default: `circle`.
    pub shape: Option<Shape>,
    /// Default: `ink`, or off-white where the background would hide that.
    pub color: Option<Rgb>,
    /// The face in the states that show it. Default: `neutral`.
    pub expression: Option<Face>,
    /// Default: an opaque background's colour, else off-white, unless that is lost on the body.
    pub paper: Option<Paper>,
    /// The colour of `notify`'s badge.
    pub badge: Option<Rgb>,
    /// Picks the blink schedule and the drift. Default: 0.
    pub seed: Option<u32>,
    /// Built in or a file of its own, and so made with no knowledge of where it would be used.
    pub(crate) is_ready_made: bool,
}

impl Skin {
    pub(crate) fn after(mut self, change: &Change) -> Self {
        match change {
            Change::Shape(shape) => self.shape = Some(shape.clone()),
            Change::Expression(face) => self.expression = Some(*face),
            Change::Color(color) => self.color = Some(*color),
            Change::State(_) | Change::Look(_) => {}
        }
        self
    }

    /// Fills the gaps from `fallback`.
    pub(crate) fn or(self, fallback: Self) -> Self {
        Self {
            shape: self.shape.or(fallback.shape),
            color: self.color.or(fallback.color),
            expression: self.expression.or(fallback.expression),
            paper: self.paper.or(fallback.paper),
            badge: self.badge.or(fallback.badge),
            seed: self.seed.or(fallback.seed),
            is_ready_made: fallback.is_ready_made,
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Change {
    State(State),
    Shape(Shape),
    Expression(Face),
    Color(Rgb),
    Look(Look),
}
