//! Writes an SVG again with its CSS turned into plain attributes.
//!
//! usvg knows little of today's CSS, and tells what it skips only to the process's logger, which belongs to
//! the host program. So it is given nothing to skip, and what is not understood here is named.

mod budget;
mod cascade;
mod paint;
mod selector;
mod styled;
mod transform;
mod values;

pub use styled::Styled;
pub use transform::Boxes;
