//! Has libwebp compress one picture. It is the only C in the library.

use std::io;

use webpx::{Encoder, Unstoppable};

use crate::color::Rgba;
use crate::draw::Picture;
use crate::formats::png::Palette;

/// A whole still WebP file, in which even transparent pixels keep their colour.
pub fn compress_exactly(picture: &Picture) -> io::Result<Vec<u8>> {
    encode(Encoder::new_argb(&to_argb(picture), picture.width(), picture.height()).exact(true), 1, 25.0)
}

/// A whole still WebP file, at the least effort that uses a colour cache.
pub fn compress(picture: &Picture) -> io::Result<Vec<u8>> {
    const MOST_COPIED_PIXELS: u32 = 512 * 512;
    let (width, height) = (picture.width(), picture.height());
    // Given a copy, libwebp may recolour transparent pixels, which saves a few percent. A large copy costs too much memory.
    if width * height <= MOST_COPIED_PIXELS {
        encode(Encoder::new_rgba(&picture.to_rgba(), width, height), 1, 0.0)
    } else {
        encode(Encoder::new_argb(&to_argb(picture), width, height), 1, 0.0)
    }
}

/// Without a palette, [`compress`] tries every predictor on every pixel. This keeps to one.
pub fn compress_quickly(picture: &Picture) -> io::Result<Vec<u8>> {
    if Palette::of(picture).is_some() {
        return compress(picture);
    }
    // Recoloured here, once a run, an edge differs from what is beside it in alpha alone.
    let mut last = Rgba::TRANSPARENT;
    let bled = picture.recolored(|color @ Rgba([.., alpha])| {
        let Rgba([red, green, blue, _]) = if alpha == 0 { last } else { color };
        last = Rgba([red, green, blue, alpha]);
        last
    });
    encode(Encoder::new_argb(&to_argb(&bled), picture.width(), picture.height()).exact(true), 0, 50.0)
}

/// Both `method` and `effort` trade time for bytes.
fn encode(encoder: Encoder, method: u8, effort: f32) -> io::Result<Vec<u8>> {
    let encoded = encoder.lossless(true).method(method).quality(effort).encode(Unstoppable);
    encoded.map_err(|cause| io::Error::other(cause.to_string()))
}

/// libwebp's own layout, which it reads in place.
fn to_argb(picture: &Picture) -> Vec<u32> {
    let mut pixels = Vec::with_capacity(picture.width() as usize * picture.height() as usize);
    for run in picture.runs() {
        pixels.resize(pixels.len() + run.length as usize, u32::from_be_bytes(run.color.0).rotate_right(8));
    }
    pixels
}
