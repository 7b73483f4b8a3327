//! PNG, straight from runs.

pub mod deflate;
pub mod file;
mod scanlines;

pub use file::PNG;
pub use scanlines::{Layout, Palette};
