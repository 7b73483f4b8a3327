//! Gradients.

use crate::color::Rgb;
use crate::math::Point;

/// Where a gradient's offsets run from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Geometry {
    Linear { from: Point, to: Point },
    Radial { center: Point, radius: f64 },
}

/// The colour at an offset. There is at least one stop, and they are in order.
#[inline]
pub fn color_at(stops: &[(f64, Rgb)], offset: f64) -> Rgb {
    let after = stops.iter().position(|&(at, _)| at > offset).unwrap_or(stops.len());
    let [(start, Rgb(from)), (end, Rgb(to))] =
        [stops[after.saturating_sub(1)], stops[after.min(stops.len() - 1)]];
    let share = if end > start { (offset - start) / (end - start) } else { 0.0 };
    Rgb(std::array::from_fn(|at| {
        (f64::from(from[at]) + (f64::from(to[at]) - f64::from(from[at])) * share + 0.5) as u8
    }))
}
