//! Writes a scene as a small, self-contained SVG.

mod body;
mod marks;
pub mod markup;
pub mod paint;
mod scene;

pub use body::open_stand_in;
pub use marks::{Gradient, write_gradient};
pub use scene::{sealed_resolvers, write, write_label, write_scene, write_with_dark_scheme};
