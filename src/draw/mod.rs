//! A frame becomes a [`Scene`], which becomes SVG or pixels.

mod canvas;
mod caption;
pub mod contour;
mod palette;
mod picture;
pub mod pixels;
mod regions;
pub mod scene;
pub mod stroke;
pub mod svg;
pub mod text;

pub use canvas::{Canvas, Size};
pub use caption::Captions;
pub use palette::{Histogram, Quantiser};
pub use picture::{Picture, Run};
pub use regions::Region;
pub use scene::{Figure, Label, Scene};
