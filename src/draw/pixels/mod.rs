//! Paints a scene with tiny-skia.
//!
//! Only the box that the scene touches is painted, on transparency, into a reused buffer. The
//! background goes under it last, once for each run of equal pixels.

mod arcs;
mod blend;
mod painter;
mod paths;
mod readback;
mod steps;

pub use blend::{composite, premultiplied, straight};
pub use painter::paint;
