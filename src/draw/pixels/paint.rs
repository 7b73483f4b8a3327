//! The colour that a step has at each pixel.

use wide::{f32x4, u32x4};

use super::blend::{mixed, packed};
use super::coverage::TILE;
use crate::color::Rgb;
use crate::gradient::{Geometry, Wash};
use crate::math::{Affine, Point, point};

/// Between two stops, neighbouring shades are at most a level or two apart.
const SHADES: usize = 256;

pub enum Paint {
    Flat(Rgb),
    /// A ramp, and others over it with their opacities.
    Shaded(Box<Ramp>, Vec<(Ramp, f32)>),
}

pub struct Ramp {
    shades: [u32; SHADES],
    /// From a pixel's column and row to a place among the shades: its x, or its distance from the origin.
    from_pixels: [[f32; 3]; 2],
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
        // What is not a number would be painted differently on different CPUs.
        let tamed = |value: f64| if value.is_nan() { 0.0 } else { value.clamp(-1e9, 1e9) as f32 };
        let Affine { x_axis, y_axis, origin } = from_pixels;
        let from_pixels =
            [[x_axis.x, y_axis.x, origin.x], [x_axis.y, y_axis.y, origin.y]].map(|row| row.map(tamed));
        Self { shades: shades(stops), from_pixels, is_radial }
    }

    /// With half the shades, which on a thin stroke look the same and make fewer runs.
    pub fn coarser(mut self) -> Self {
        self.shades.as_chunks_mut::<2>().0.iter_mut().for_each(|[first, second]| *first = *second);
        self
    }

    /// The colours of a tile.
    #[inline(always)]
    pub fn at(&self, column: usize, row: u32) -> u32x4 {
        let columns = f32x4::splat((TILE * column) as i32 as f32) + f32x4::from_array([0.0, 1.0, 2.0, 3.0]);
        let place = |[across, down, start]: [f32; 3]| columns * across + (down * row as i32 as f32 + start);
        let mut shade = place(self.from_pixels[0]);
        if self.is_radial {
            let other = place(self.from_pixels[1]);
            shade = (shade * shade + other * other).sqrt();
        }
        let shade = shade.fast_max(f32x4::ZERO).fast_min(f32x4::splat((SHADES - 1) as f32)).fast_trunc_int();
        let [a, b, c, d] = shade.to_array();
        let color = |shade: i32| self.shades[shade as usize % SHADES];
        u32x4::from_array([color(a), color(b), color(c), color(d)])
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
        let upper = washes[usize::from(!color_shows)..].iter().map(|wash| (ramp(wash), wash.opacity as f32));
        Self::Shaded(lowest.into(), upper.collect())
    }
}

/// The first stop is at 0.
fn shades(stops: &[(f64, Rgb)]) -> [u32; SHADES] {
    let mut shades = [stops.last().map_or(0, |&(_, color)| packed(color.into())); SHADES];
    for ends in stops.windows(2) {
        let [(start, from), (end, to)] = [ends[0], ends[1]].map(|(offset, color)| {
            ((offset * SHADES as f64 + 0.5) as usize, u32x4::splat(packed(color.into())))
        });
        let (mut places, length) = (f32x4::from_array([0.5, 1.5, 2.5, 3.5]), (end - start) as f32);
        for shades in shades[start..end].chunks_mut(TILE) {
            let colors = mixed(from, to, places / length).to_array();
            shades.iter_mut().zip(colors).for_each(|(shade, color)| *shade = color);
            places += TILE as f32;
        }
    }
    shades
}
