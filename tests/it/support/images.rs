//! Decodes and compares pictures with code that botctl's encoders do not share.

use image::RgbaImage;
use resvg::{tiny_skia, usvg};

pub fn decode(bytes: &[u8]) -> RgbaImage {
    image::load_from_memory(bytes).unwrap().into_rgba8()
}

/// Drawn large and averaged down, since resvg places a curve only to a quarter of a pixel.
pub fn resvg(svg: &[u8]) -> RgbaImage {
    const ZOOM: u32 = 4;
    let tree = usvg::Tree::from_data(svg, &usvg::Options::default(), &usvg::Resolvers::default()).unwrap();
    let size = tree.size().to_int_size();
    let mut pixmap = tiny_skia::Pixmap::new(size.width() * ZOOM, size.height() * ZOOM).unwrap();
    resvg::render(&tree, tiny_skia::Transform::from_scale(ZOOM as f32, ZOOM as f32), &mut pixmap.as_mut());
    shrink(&RgbaImage::from_raw(pixmap.width(), pixmap.height(), pixmap.take_demultiplied()).unwrap(), ZOOM)
}

/// Averages blocks of pixels, each colour weighted by its alpha.
pub fn shrink(large: &RgbaImage, by: u32) -> RgbaImage {
    RgbaImage::from_fn(large.width() / by, large.height() / by, |x, y| {
        let block =
            || (0..by * by).map(|at| large.get_pixel(x * by + at % by, y * by + at / by).0.map(u32::from));
        let alpha: u32 = block().map(|pixel| pixel[3]).sum();
        let mean = |channel: usize| {
            (block().map(|pixel| pixel[channel] * pixel[3]).sum::<u32>() + alpha / 2) / alpha.max(1)
        };
        image::Rgba([mean(0), mean(1), mean(2), (alpha + by * by / 2) / (by * by)].map(|level| level as u8))
    })
}

/// The mean error, of 255, and the share of pixels that are off by more than 96. Colour counts as far as it is opaque.
pub fn difference(a: &RgbaImage, b: &RgbaImage) -> (f64, f64) {
    assert_eq!(a.dimensions(), b.dimensions());
    let seen =
        |pixel: &image::Rgba<u8>, channel: usize| f64::from(pixel[channel]) * f64::from(pixel[3]) / 255.0;
    let (mut total, mut far_off) = (0.0, 0.0);
    for (a, b) in a.pixels().zip(b.pixels()).filter(|(a, b)| a != b) {
        let errors = [0, 1, 2]
            .map(|channel| (seen(a, channel) - seen(b, channel)).abs().max(a[3].abs_diff(b[3]).into()));
        total += errors.iter().sum::<f64>() / 3.0;
        far_off += f64::from(errors.iter().any(|&error| error > 96.0));
    }
    let count = f64::from(a.width() * a.height());
    (total / count, far_off / count)
}

/// The same picture, but for how two renderers soften an edge.
#[track_caller]
pub fn assert_alike(a: &RgbaImage, b: &RgbaImage, what: &str) {
    let (mean, far_off) = difference(a, b);
    assert!(
        mean <= 0.8 && far_off <= 0.0002,
        "{what}: mean error {mean:.2}, {:.3}% far off",
        far_off * 100.0
    );
}
