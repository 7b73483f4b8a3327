//! The colour that a step has at each pixel.

use super::blend::mixed;
use crate::color::{Rgb, Rgba};
use crate::gradient::{Geometry, Wash};
use crate::math::{Affine, Point, point};

/// Between two stops, neighbouring shades are at most a level or two apart.
const SHADES: usize = 256;

pub enum Paint {
    Flat(Rgb),
    /// A ramp, and others over it with their opacities.
    Shaded(Box<Ramp>, Vec<(Ramp, u8)>),
}

pub struct Ramp {
    shades: [Rgba; SHADES],
    /// From a pixel's column and row to a place among the shades: its x, or its distance from the origin.
    from_pixels: Affine,
    is_radial: bool,
}

impl Ramp {
    /// `placement` takes the geometry to pixels.
    pub fn new(stops: &[(f64, Rgb)], geometry: Geometry, placement: Affine) -> Self {
        let (origin, reach, is_radial) = match geometry {
            Geometry::Linear { from, to } => (from, to - from, false),
            Geometry::Radial { center, radius } => (center, point(radius, 0.0), true),
        };
        let step = reach * (1.0 / SHADES as f64);
        let Affine { x_axis, y_axis, origin } =
            Affine { x_axis: step, y_axis: step.perpendicular(), origin }.then(placement);
        let area = x_axis.cross(y_axis);
        let turned = Affine {
            x_axis: point(y_axis.y, -x_axis.y) * (1.0 / area),
            y_axis: point(-y_axis.x, x_axis.x) * (1.0 / area),
            origin: Point::ORIGIN,
        };
        let from_pixels = Affine::IDENTITY.moved(point(0.5, 0.5) - origin).then(turned);
        Self { shades: shades(stops), from_pixels, is_radial }
    }

    /// With half the shades, which on a thin stroke look the same and make fewer runs.
    pub fn coarser(mut self) -> Self {
        self.shades.as_chunks_mut::<2>().0.iter_mut().for_each(|[first, second]| *first = *second);
        self
    }

    /// The colour of each column in a row.
    #[inline]
    pub fn along(&self, y: u32) -> impl Fn(usize) -> Rgba {
        let (start, step) = (self.from_pixels.apply(point(0.0, y.into())), self.from_pixels.x_axis);
        let [left, top, right, down] = [start.x, start.y, step.x, step.y].map(|value| value as f32);
        // In 65536ths of a shade.
        let [first, stride] = [start.x, step.x].map(|value| (value.clamp(-1e9, 1e9) * 65536.0) as i64);
        #[inline(always)]
        move |column| {
            let shade = if self.is_radial {
                let (x, y) = (left + right * column as i32 as f32, top + down * column as i32 as f32);
                (x * x + y * y).sqrt() as u8
            } else {
                ((first + stride * column as i64) >> 16).clamp(0, 255) as u8
            };
            self.shades[usize::from(shade)]
        }
    }
}

impl Paint {
    /// `placement` takes a gradient's box to pixels.
    pub fn new(color: Rgb, washes: &[Wash], placement: Affine) -> Self {
        let Some(any) = washes.first() else { return Self::Flat(color) };
        let (washes, color_shows) = Wash::showing(washes);
        let ramp = |wash: &Wash| Ramp::new(&wash.gradient.stops, wash.gradient.geometry, placement);
        let lowest = if color_shows {
            Ramp::new(&[(0.0, color)], any.gradient.geometry, placement)
        } else {
            ramp(&washes[0])
        };
        let upper = washes[usize::from(!color_shows)..]
            .iter()
            .map(|wash| (ramp(wash), (wash.opacity * 255.0 + 0.5) as u8));
        Self::Shaded(lowest.into(), upper.collect())
    }
}

fn shades(stops: &[(f64, Rgb)]) -> [Rgba; SHADES] {
    let mut shades = [stops.last().map_or(Rgba::TRANSPARENT, |&(_, color)| color.into()); SHADES];
    for ends in stops.windows(2) {
        let [(start, from), (end, to)] = [ends[0], ends[1]]
            .map(|(offset, color)| ((offset * SHADES as f64 + 0.5) as usize, Rgba::from(color).0));
        // In 65536ths of a level.
        let step = (255 << 16) / (end - start).max(1);
        for (index, shade) in shades[start..end].iter_mut().enumerate() {
            *shade = Rgba(mixed(from, to, ((index * step + step / 2 + 0x8000) >> 16) as u8));
        }
    }
    shades
}
