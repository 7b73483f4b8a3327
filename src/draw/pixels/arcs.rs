//! Paints an arc's stroke: tiny-skia gives its coverage, and a table gives the gradient.
//!
//! tiny-skia's own gradient shader cannot hide the seam between a translucent arc's two strokes,
//! and shades sixteen pixels for each one on an edge, which on a thin stroke is most of them.

use tiny_skia::{FillRule, IntRect, IntSize, Mask, Path, PixmapMut, Rect, Transform};

use super::paths;
use crate::color::Rgb;
use crate::draw::stroke::{Layer, Stroke};
use crate::math::{Affine, Lerp, Point, point};

/// Neighbouring shades differ by at most one level in each channel.
const SHADES: usize = 256;

/// Reused mask memory.
#[derive(Default)]
pub struct Coverage {
    own: Vec<u8>,
    front: Vec<u8>,
}

pub struct ArcStep {
    stroke: Stroke,
    path: Path,
    front: Option<Path>,
    /// The gradient's position at pixel `p` is `p · slope + offset`, in shades.
    slope: Point,
    offset: f64,
}

impl ArcStep {
    pub fn new(stroke: &Stroke, to_pixels: Affine) -> Option<Self> {
        let Affine { x_axis, y_axis, origin } = stroke.placement().then(to_pixels);
        let shades_a_unit = SHADES as f64 / (2.0 * stroke.arc.radii[0]);
        let slope = y_axis.perpendicular() * (-shades_a_unit / x_axis.cross(y_axis));
        Some(Self {
            stroke: stroke.clone(),
            path: paths::stroked(stroke, to_pixels)?,
            front: stroke.overlapped_by().and_then(|front| paths::stroked(&front, to_pixels)),
            slope,
            offset: SHADES as f64 / 2.0 - origin.dot(slope),
        })
    }

    pub fn bounds(&self) -> Rect {
        self.path.bounds()
    }

    pub fn paint(&self, pixmap: &mut PixmapMut, shift: Transform, coverage: &mut Coverage) {
        let Some(area) = self.area_in(pixmap, shift) else { return };
        let shift = shift.post_translate(-area.left() as f32, -area.top() as f32);
        cover(&mut coverage.own, &self.path, area.size(), shift);
        if let Some(front) = &self.front {
            cover(&mut coverage.front, front, area.size(), shift);
        }

        let shades = shades(self.stroke.arc.colors);
        let first_pixel =
            point(0.5 - f64::from(shift.tx), 0.5 - f64::from(shift.ty)).dot(self.slope) + self.offset;
        let (width, stride) = (area.width() as usize, pixmap.width() as usize);
        let (pixels, _) = pixmap.data_mut().as_chunks_mut::<4>();
        for (y, row) in coverage.own.chunks_exact(width).enumerate() {
            let pixels = &mut pixels[(area.top() as usize + y) * stride + area.left() as usize..][..width];
            for_each_covered(row, |x, covered| {
                let mut alpha = f64::from(covered) * self.stroke.arc.opacity;
                if self.front.is_some() {
                    alpha *= self.stroke.share(f64::from(coverage.front[y * width + x]) / 255.0);
                }
                let shade = (first_pixel + point(x as f64, y as f64).dot(self.slope)) as usize;
                let ink = scaled(shades[shade.min(SHADES - 1)], (alpha + 0.5) as u8);
                pixels[x] = match self.stroke.layer {
                    Layer::Behind => over(pixels[x], ink),
                    Layer::Front => over(ink, pixels[x]),
                };
            });
        }
    }

    fn area_in(&self, pixmap: &PixmapMut, shift: Transform) -> Option<IntRect> {
        let bounds = self.bounds().transform(shift)?.outset(1.0, 1.0)?;
        bounds
            .intersect(&Rect::from_xywh(0.0, 0.0, pixmap.width() as f32, pixmap.height() as f32)?)?
            .round_out()
    }
}

fn cover(buffer: &mut Vec<u8>, path: &Path, size: IntSize, shift: Transform) {
    buffer.clear();
    buffer.resize(size.width() as usize * size.height() as usize, 0);
    if let Some(mut mask) = Mask::from_vec(std::mem::take(buffer), size) {
        mask.fill_path(path, FillRule::Winding, true, shift);
        *buffer = mask.take();
    }
}

fn for_each_covered(row: &[u8], mut visit: impl FnMut(usize, u8)) {
    const STRIDE: usize = 16;
    let (blocks, tail) = row.as_chunks::<STRIDE>();
    let mut visit_block = |index: usize, block: &[u8; STRIDE]| {
        let mut remaining = u128::from_le_bytes(*block);
        while remaining != 0 {
            let x = remaining.trailing_zeros() as usize / 8;
            visit(index * STRIDE + x, block[x]);
            remaining &= !(0xff << (8 * x));
        }
    };
    blocks.iter().enumerate().for_each(|(index, block)| visit_block(index, block));
    let mut last = [0; STRIDE];
    last[..tail.len()].copy_from_slice(tail);
    visit_block(blocks.len(), &last);
}

fn shades(stops: [Rgb; 3]) -> [[u8; 4]; SHADES] {
    let stops = stops.map(Rgb::channels);
    std::array::from_fn(|shade| {
        let position = 2.0 * (shade as f64 + 0.5) / SHADES as f64;
        let stop = position as usize;
        let [red, green, blue] =
            stops[stop].lerp(&stops[stop + 1], position - stop as f64).map(|level| (level + 0.5) as u8);
        [red, green, blue, u8::MAX]
    })
}

/// Multiplies every channel by `alpha` / 255, rounded.
pub fn scaled(pixel: [u8; 4], alpha: u8) -> [u8; 4] {
    pixel.map(|channel| ((u32::from(channel) * u32::from(alpha) + 127) / 255) as u8)
}

/// Composites premultiplied pixels.
pub fn over(top: [u8; 4], bottom: [u8; 4]) -> [u8; 4] {
    let showing = scaled(bottom, u8::MAX - top[3]);
    std::array::from_fn(|channel| top[channel].saturating_add(showing[channel]))
}
