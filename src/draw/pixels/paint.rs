//! The colour that a step has at each pixel.

use super::blend::{Blend, mixed};
use super::coverage::Span;
use super::row::Row;
use crate::color::{Rgb, Rgba};
use crate::gradient::{Geometry, color_at};
use crate::math::{Affine, Point, point};

/// Between two stops, neighbouring shades are at most a level or two apart.
const SHADES: usize = 256;

pub enum Paint {
    Flat(Rgb),
    /// A ramp, and others over it with their opacities.
    Shaded(Box<Ramp>, Vec<(Ramp, u8)>),
}

pub struct Ramp {
    shades: [Rgb; SHADES],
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
        let shades = std::array::from_fn(|shade| color_at(stops, (shade as f64 + 0.5) / SHADES as f64));
        Self { shades, from_pixels, is_radial }
    }

    /// The colour of each column in a row.
    #[inline]
    fn along(&self, y: u32) -> impl Fn(u32) -> Rgb {
        let (start, step) = (self.from_pixels.apply(point(0.0, y.into())), self.from_pixels.x_axis);
        let [left, top, right, down] = [start.x, start.y, step.x, step.y].map(|value| value as f32);
        move |column| {
            let (x, y) = (left + right * column as f32, top + down * column as f32);
            self.shades[usize::from(if self.is_radial { (x * x + y * y).sqrt() } else { x } as u8)]
        }
    }
}

impl Paint {
    #[inline]
    pub fn apply(&self, row: &mut Row, y: u32, spans: impl Iterator<Item = Span>, blend: Blend) {
        match self {
            Self::Flat(color) => spans.for_each(|span| row.paint_flat(span, *color, blend)),
            Self::Shaded(ramp, upper) if upper.is_empty() => {
                let color = ramp.along(y);
                spans.for_each(|span| row.paint_shaded(span, &color, blend));
            }
            Self::Shaded(ramp, upper) => {
                let lay = |x, below: Rgb, (ramp, opacity): &(Ramp, u8)| {
                    Rgba(mixed(Rgba::from(below).0, Rgba::from(ramp.along(y)(x)).0, *opacity)).rgb()
                };
                let color = |x| upper.iter().fold(ramp.along(y)(x), |below, layer| lay(x, below, layer));
                spans.for_each(|span| row.paint_shaded(span, color, blend));
            }
        }
    }
}
