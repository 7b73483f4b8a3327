//! Shapes from SVG files, and from any other outline.

mod backdrop;
mod css;
mod file;
mod gaps;
mod load;
mod paint;
mod region;
pub mod silhouette;
mod size;

#[cfg(any(fuzzing, test))]
pub use load::from_svg;
pub use load::load_svg;
pub use region::Region;
