//! Paints a scene. Each step is a path's coverage and a paint, composited a row at a time straight into runs.

mod blend;
mod coverage;
mod fill;
mod icon;
mod paint;
mod painter;
mod paths;
mod ring;
mod row;
mod steps;

pub use blend::composite;
pub use painter::paint;
