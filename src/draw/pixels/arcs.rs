//! Paints an arc's stroke: tiny-skia gives its coverage, and a table gives the gradient.
//!
//! tiny-skia's own gradient shader cannot hide the seam between a translucent arc's two strokes,
//! and shades sixteen pixels for each one on an edge, which on a thin stroke is most of them.

use tiny_skia::{FillRule, IntRect, IntSize, Mask, Path, PixmapMut, Rect, Transform};

use super::blend::{over, scaled};
use super::paths;
use crate::color::Rgb;
use crate::draw::stroke::{Layer, Stroke};
use crate::math::{Affine, Point, point};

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

        let (shades, opacity) = (shades(self.stroke.arc.colors), self.stroke.arc.opacity);
        // Fixed point, with 16 binary places.
        let fixed = |value: f64| (value * 65536.0) as i64;
        let first_shade =
            fixed(point(0.5 - f64::from(shift.tx), 0.5 - f64::from(shift.ty)).dot(self.slope) + self.offset);
        let (shade_a_column, shade_a_row, whole_share) =
            (fixed(self.slope.x), fixed(self.slope.y), fixed(opacity));

        let (width, stride) = (area.width() as usize, pixmap.width() as usize);
        let (pixels, _) = pixmap.data_mut().as_chunks_mut::<4>();
        for (y, row) in coverage.own.chunks_exact(width).enumerate() {
            let pixels = &mut pixels[(area.top() as usize + y) * stride + area.left() as usize..][..width];
            let front_row = self.front.as_ref().map(|_| &coverage.front[y * width..][..width]);
            let row_shade = first_shade.wrapping_add(shade_a_row.wrapping_mul(y as i64));
            let mut x = 0;
            while let Some(skipped) = first_covered(&row[x..]) {
                x += skipped;
                while let Some(&covered @ 1..) = row.get(x) {
                    let share = match front_row.map(|front| front[x]) {
                        Some(front @ 1..) => fixed(opacity * self.stroke.share(f64::from(front) / 255.0)),
                        _ => whole_share,
                    };
                    let shade = row_shade.wrapping_add(shade_a_column.wrapping_mul(x as i64)) >> 16;
                    let alpha = ((i64::from(covered) * share + 0x8000) >> 16) as u8;
                    let solid = shades[shade.clamp(0, SHADES as i64 - 1) as usize];
                    // The first three cases are only shortcuts.
                    pixels[x] = match (self.stroke.layer, alpha, pixels[x][3]) {
                        (Layer::Behind, _, u8::MAX) => pixels[x],
                        (Layer::Front, u8::MAX, _) | (_, u8::MAX, 0) => solid,
                        (_, _, 0) => scaled(solid, alpha),
                        (Layer::Behind, ..) => over(pixels[x], scaled(solid, alpha)),
                        (Layer::Front, ..) => over(scaled(solid, alpha), pixels[x]),
                    };
                    x += 1;
                }
            }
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

/// Most of a mask is empty, so this looks at many pixels at once.
fn first_covered(row: &[u8]) -> Option<usize> {
    const STRIDE: usize = 16;
    let (blocks, tail) = row.as_chunks::<STRIDE>();
    match blocks.iter().position(|block| *block != [0; STRIDE]) {
        Some(index) => {
            Some(index * STRIDE + u128::from_le_bytes(blocks[index]).trailing_zeros() as usize / 8)
        }
        None => tail.iter().position(|&covered| covered > 0).map(|at| blocks.len() * STRIDE + at),
    }
}

fn shades(stops: [Rgb; 3]) -> [[u8; 4]; SHADES] {
    let mut shades = [[u8::MAX; 4]; SHADES];
    for (half, ends) in shades.chunks_exact_mut(SHADES / 2).zip(stops.windows(2)) {
        for (step, shade) in half.iter_mut().enumerate() {
            let toward = 2 * step + 1;
            for (channel, (from, to)) in shade.iter_mut().zip(ends[0].0.into_iter().zip(ends[1].0)) {
                *channel = ((usize::from(from) * (SHADES - toward) + usize::from(to) * toward + SHADES / 2)
                    / SHADES) as u8;
            }
        }
    }
    shades
}
