//! What a timeline is compiled from: a skin and dated changes.

use std::ops::Range;
use std::sync::Arc;

use super::State;
use super::coloring::Paper;
use super::face::{Face, Look};
use super::rig::Clips;
use super::shape::Shape;
use crate::color::Rgb;
use crate::time::Time;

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

#[derive(Clone, Debug, Default)]
pub struct Script {
    pub skin: Skin,
    /// The background, if it is opaque: default colours are chosen against it.
    pub background: Option<Rgb>,
    /// Of changes at one time, the later in the list wins.
    pub changes: Vec<(Time, Change)>,
    /// Their dated changes are among `changes`.
    pub clips: Clips,
    /// In time order. A clip's caption wins over these.
    pub captions: Vec<(Range<Time>, Arc<str>)>,
    pub duration: Time,
    /// Whether the end leads back into the start.
    pub looped: bool,
}
