//! PNG files.

use super::runs;
use super::scanlines::{Layout, Scanlines};
use crate::draw::{Picture, pixels};
use crate::formats::format::{Defaults, Encoder, Facts, ImageFormat};

pub const PNG: Facts = Facts {
    id: "png",
    extensions: &["png"],
    summary: "a folder of PNG frames",
    defaults: Defaults::PLAYED_ONCE,
    options: &[],
    check: |_, _| Ok(()),
    encoder: Encoder::Picture(PNG_IMAGE),
};

pub const PNG_IMAGE: ImageFormat =
    ImageFormat { extension: "png", encode: |scene| pixels::paint(scene).to_png() };

impl Picture {
    /// A PNG file, with a palette if 256 colours are enough. No pixel is changed.
    pub fn to_png(&self) -> Vec<u8> {
        encode(&Scanlines::new(self))
    }

    /// With four channels whatever it holds, as ICO files need.
    pub(crate) fn to_rgba_png(&self) -> Vec<u8> {
        encode(&Scanlines::rgba(self))
    }
}

fn encode(lines: &Scanlines) -> Vec<u8> {
    let mut png = start(lines.picture.width(), lines.picture.height(), &lines.layout);
    chunk(&mut png, b"IDAT", &[&runs::compress(lines)]);
    chunk(&mut png, b"IEND", &[]);
    png
}

/// The signature and the chunks that describe the pixels.
pub fn start(width: u32, height: u32, layout: &Layout) -> Vec<u8> {
    const BIT_DEPTH: u8 = 8;
    const PERCEPTUAL_INTENT: u8 = 0;
    let color_type = match layout {
        Layout::Rgb => 2,
        Layout::Indexed(_) => 3,
        Layout::Rgba => 6,
    };
    let mut png = b"\x89PNG\r\n\x1a\n".to_vec();
    chunk(
        &mut png,
        b"IHDR",
        &[&width.to_be_bytes(), &height.to_be_bytes(), &[BIT_DEPTH, color_type, 0, 0, 0]],
    );
    chunk(&mut png, b"sRGB", &[&[PERCEPTUAL_INTENT]]);
    if let Layout::Indexed(palette) = layout {
        let colors: Vec<u8> = palette.colors.iter().flat_map(|color| color.rgb().0).collect();
        chunk(&mut png, b"PLTE", &[&colors]);
        let alphas: Vec<u8> = palette.colors.iter().map(|color| color.alpha()).collect();
        if let Some(last) = alphas.iter().rposition(|&alpha| alpha < u8::MAX) {
            chunk(&mut png, b"tRNS", &[&alphas[..=last]]);
        }
    }
    png
}

/// Appends a chunk whose data is `parts`, joined.
pub fn chunk(png: &mut Vec<u8>, kind: &[u8; 4], parts: &[&[u8]]) {
    let length: usize = parts.iter().map(|part| part.len()).sum();
    // With room for the chunk that ends a file, so that the largest is not moved again.
    png.reserve(length + 24);
    png.extend((length as u32).to_be_bytes());
    let start = png.len();
    png.extend(kind);
    parts.iter().for_each(|part| png.extend_from_slice(part));
    png.extend(zlib_rs::crc32::crc32(0, &png[start..]).to_be_bytes());
}
