//! Has libwebp compress one picture. It is the only C in the library.

use std::io;

use webpx::{Encoder, Unstoppable};

use crate::draw::Picture;

/// A whole still WebP file, in which even transparent pixels keep their colour.
pub fn compress_exactly(picture: &Picture) -> io::Result<Vec<u8>> {
    let pixels = to_argb(picture);
    let encoder = Encoder::new_argb(&pixels, picture.width(), picture.height());
    encoder
        .lossless(true)
        .exact(true)
        .method(1)
        .quality(25.0)
        .encode(Unstoppable)
        .map_err(|cause| io::Error::other(cause.to_string()))
}

/// A whole still WebP file.
pub fn compress(picture: &Picture) -> io::Result<Vec<u8>> {
    const MOST_COPIED_PIXELS: u32 = 512 * 512;
    // The least effort that uses a colour cache, without which rings take half as much again.
    let encode = |encoder: Encoder| encoder.lossless(true).method(1).quality(0.0).encode(Unstoppable);
    let (width, height) = (picture.width(), picture.height());
    // Given a copy, libwebp may recolour transparent pixels, which saves a few percent. A large copy costs too much memory.
    let encoded = if width * height <= MOST_COPIED_PIXELS {
        encode(Encoder::new_rgba(&picture.to_rgba(), width, height))
    } else {
        encode(Encoder::new_argb(&to_argb(picture), width, height))
    };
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
