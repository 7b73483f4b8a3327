//! The eyes: where they go on the ball, and how they are kept inside a skin shape.

mod bend;
mod clearance;
mod fit;
mod outline;
mod place;
#[cfg(test)]
mod samples;
mod search;
mod sweep;

pub use fit::Fit;
pub use place::{capsule_edge, place};
