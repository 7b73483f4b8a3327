//! The eyes: where they go on the ball, and how they are kept inside a skin shape.

mod fit;
mod place;
mod search;

pub use fit::Fit;
pub use place::{capsule_edge, place};
