//! One block of a montage.

use super::clip::Clip;
use crate::engine::{Change, Face, Look, Shape, State};
use crate::error::{Result, error};
use crate::gradient::Paint;
use crate::limits;
use crate::time::Time;

/// A stretch of a montage, and the changes that it starts with. What is `None` stays as it was.
///
/// Start from [`Block::of_state`] or [`Block::lasting`] with `..`, so that new fields do not break your code.
#[derive(Clone, Debug, Default)]
pub struct Block {
    /// The state that it starts, with its fade. A first block with none is `idle`.
    pub state: Option<State>,
    /// More than 0. A state is held or cut to fit it.
    pub duration: Time,
    /// Names it in atlases and markers.
    pub label: Option<String>,
    /// In a set, whether its part plays once instead of looping. Default: only `success` and `error` do.
    pub once: Option<bool>,
    /// Glides to this shape.
    pub shape: Option<Shape>,
    /// Glides to this expression.
    pub expression: Option<Face>,
    /// Glides to this colour or gradient.
    pub color: Option<Paint>,
    /// Steers the eyes.
    pub look: Option<Look>,
    /// Shown during this block only.
    pub caption: Option<String>,
    /// Runs with this block only.
    pub clip: Option<Clip>,
}

impl Block {
    /// A state, for its default length.
    pub fn of_state(state: State) -> Self {
        Self { state: Some(state), ..Self::lasting(state.hold()) }
    }

    /// A block in which the running state goes on.
    pub fn lasting(duration: Time) -> Self {
        Self { duration, ..Self::default() }
    }

    pub(crate) fn changes(&self) -> impl Iterator<Item = Change> + use<> {
        let changes = [
            self.state.map(Change::State),
            self.shape.clone().map(Change::Shape),
            self.expression.map(Change::Expression),
            self.color.clone().map(Change::Color),
            self.look.map(Change::Look),
        ];
        changes.into_iter().flatten()
    }

    pub(super) fn check(&self) -> Result<()> {
        let is_valid = |Look { yaw, pitch, mix, spin, wander }| {
            [yaw, pitch, spin].iter().all(|angle| angle.abs() <= 1e9)
                && [mix, wander].iter().all(|share| (0.0..=1.0).contains(share))
        };
        match () {
            () if self.duration <= Time::ZERO => Err(error!("a duration must be more than 0")),
            () if !self.look.is_none_or(is_valid) => {
                Err(error!("a look needs finite angles, and `mix` and `wander` from 0 to 1"))
            }
            () if self.label.as_ref().is_some_and(|label| label.trim().is_empty()) => {
                Err(error!("a label cannot be empty"))
            }
            () => limits::CAPTION.check(self.caption.as_ref().map_or(0, |caption| caption.chars().count())),
        }
    }
}
