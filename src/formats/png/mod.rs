//! PNG, straight from runs.

mod bits;
pub mod deflate;
pub mod file;
mod huffman;
mod runs;
mod scanlines;

pub use file::PNG;
pub use scanlines::{Layout, Palette};
