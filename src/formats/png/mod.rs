//! PNG, straight from runs.

pub mod deflate;
pub mod file;
mod huffman;
mod runs;
mod scanlines;

pub use file::PNG;
pub use scanlines::{Layout, Palette};
