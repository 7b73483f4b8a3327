//! Decodes a file to pixels, to say how two of them differ.

use std::io::Cursor;

use image::buffer::ConvertBuffer;
use image::codecs::gif::GifDecoder;
use image::codecs::png::PngDecoder;
use image::codecs::webp::WebPDecoder;
use image::{
    AnimationDecoder, DynamicImage, Frame, Frames, ImageDecoder, ImageFormat, ImageResult, Limits, RgbaImage,
};
use usvg::{Options, Tree};

use crate::draw::Size;
use crate::draw::svg::sealed_resolvers;

/// A file's frames; a still has one. `None` if it is no picture that we can read.
pub fn frames(bytes: &[u8]) -> Option<Frames<'_>> {
    match image::guess_format(bytes) {
        Ok(format) => raster_frames(bytes, format).ok(),
        Err(_) => rasterise(bytes).map(one_frame),
    }
}

fn one_frame(image: RgbaImage) -> Frames<'static> {
    Frames::new(Box::new(std::iter::once(Ok(Frame::new(image)))))
}

/// Within the memory that `load_from_memory` allows. Unlike that, and unlike `into_rgba8`, the decoder and `convert`
/// are compiled with this crate, and so are optimised.
fn still(mut decoder: impl ImageDecoder) -> ImageResult<Frames<'static>> {
    let mut limits = Limits::default();
    limits.reserve(decoder.total_bytes())?;
    decoder.set_limits(limits)?;
    Ok(one_frame(match DynamicImage::from_decoder(decoder)? {
        DynamicImage::ImageRgb8(opaque) => opaque.convert(),
        other => other.into_rgba8(),
    }))
}

fn raster_frames(bytes: &[u8], format: ImageFormat) -> ImageResult<Frames<'_>> {
    fn limited<D: ImageDecoder>(mut decoder: D) -> ImageResult<D> {
        let mut limits = Limits::no_limits();
        (limits.max_image_width, limits.max_image_height) =
            (Some(2 * Size::LONGEST_SIDE), Some(2 * Size::LONGEST_SIDE));
        decoder.set_limits(limits).map(|()| decoder)
    }
    let data = || Cursor::new(bytes);
    Ok(match format {
        ImageFormat::Gif => limited(GifDecoder::new(data())?)?.into_frames(),
        ImageFormat::Png if PngDecoder::new(data())?.is_apng()? => {
            limited(PngDecoder::new(data())?)?.apng()?.into_frames()
        }
        ImageFormat::WebP if WebPDecoder::new(data())?.has_animation() => {
            limited(WebPDecoder::new(data())?)?.into_frames()
        }
        ImageFormat::Png => still(PngDecoder::with_limits(data(), Limits::default())?)?,
        ImageFormat::WebP => still(WebPDecoder::new(data())?)?,
        _ => one_frame(image::load_from_memory(bytes)?.into_rgba8()),
    })
}

pub fn rasterise(svg: &[u8]) -> Option<RgbaImage> {
    let tree = Tree::from_data(svg, &Options::default(), &sealed_resolvers()).ok()?;
    let size = tree.size().to_int_size();
    let size = Size::new(size.width(), size.height())?;
    let mut pixmap = tiny_skia::Pixmap::new(size.width(), size.height())?;
    resvg::render(&tree, tiny_skia::Transform::identity(), &mut pixmap.as_mut());
    RgbaImage::from_raw(size.width(), size.height(), pixmap.take_demultiplied())
}

/// Whether [`frames`] shows all that a file can: not so for SVG that moves or follows the colour scheme.
pub fn is_all_pixels(bytes: &[u8]) -> bool {
    let hides_more =
        |svg: &str| ["<animate", "<set", "<style", "<script"].iter().any(|tag| svg.contains(tag));
    let is_ico = image::guess_format(bytes).is_ok_and(|format| format == ImageFormat::Ico);
    !is_ico && !str::from_utf8(bytes).is_ok_and(hides_more)
}

/// Whether a file is an animation that repeats for ever.
pub fn repeats(bytes: &[u8]) -> bool {
    let data = || Cursor::new(bytes);
    let count = match image::guess_format(bytes) {
        // Its decoder takes a GIF with no loop block for one that repeats.
        Ok(ImageFormat::Gif) => return bytes.windows(15).any(|block| block == b"NETSCAPE2.0\x03\x01\0\0"),
        Ok(ImageFormat::WebP) => {
            WebPDecoder::new(data()).ok().filter(WebPDecoder::has_animation).map(|webp| webp.loop_count())
        }
        _ => PngDecoder::new(data())
            .ok()
            .filter(|png| png.is_apng().unwrap_or(false))
            .and_then(|png| png.apng().ok())
            .map(|apng| apng.loop_count()),
    };
    matches!(count, Some(image::metadata::LoopCount::Infinite))
}
