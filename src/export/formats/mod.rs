//! The encoders, a file for each format.

pub mod deflate;
pub mod png;
pub mod scanlines;

use crate::draw::{Scene, pixels, svg};
use crate::input::ImageFormat;

pub fn encode(scene: &Scene, format: ImageFormat) -> Vec<u8> {
    match format {
        ImageFormat::Png => pixels::paint(scene).to_png(),
        ImageFormat::Svg => svg::write(scene).into_bytes(),
    }
}
