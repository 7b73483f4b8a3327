//! A frame becomes a [`Scene`], which becomes SVG or pixels.

mod canvas;
mod caption;
pub mod contour;
mod palette;
mod picture;
mod pixel_box;
pub mod pixels;
mod premultiplied;
pub mod scene;
pub mod stroke;
pub mod svg;
pub mod text;

pub use canvas::{Canvas, Size};
pub use caption::{CaptionSize, CaptionStyle, Captions};
pub use palette::{Histogram, Quantiser};
pub use picture::{Picture, Run};
pub use pixel_box::PixelBox;
