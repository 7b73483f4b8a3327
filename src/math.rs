//! Portable maths: the same bits on every CPU.
//!
//! On screen x goes right and y down. Angles are in degrees, start at +x and grow clockwise.

use std::ops::{Add, Mul, Sub};

/// Clamps to [0, 1].
pub fn sat(x: f64) -> f64 {
    x.clamp(0.0, 1.0)
}

pub fn ease_out3(k: f64) -> f64 {
    let rest = 1.0 - sat(k);
    1.0 - rest * rest * rest
}

pub fn ease_out5(k: f64) -> f64 {
    let rest = 1.0 - sat(k);
    1.0 - rest * rest * rest * rest * rest
}

pub fn ease_in_out3(k: f64) -> f64 {
    let k = sat(k);
    let rest = 2.0 - 2.0 * k;
    if k < 0.5 { 4.0 * k * k * k } else { 1.0 - rest * rest * rest / 2.0 }
}

pub fn sin(degrees: f64) -> f64 {
    libm::sin(degrees.to_radians())
}

pub fn cos(degrees: f64) -> f64 {
    libm::cos(degrees.to_radians())
}

/// A value that can be mixed with another of its kind.
pub trait Lerp {
    /// `self` at `k` = 0, `other` at `k` = 1.
    fn lerp(&self, other: &Self, k: f64) -> Self;
}

impl Lerp for f64 {
    fn lerp(&self, other: &Self, k: f64) -> Self {
        self + (other - self) * k
    }
}

impl<T: Lerp, const N: usize> Lerp for [T; N] {
    fn lerp(&self, other: &Self, k: f64) -> Self {
        std::array::from_fn(|i| self[i].lerp(&other[i], k))
    }
}

/// A value whose numbers can be compared with another's.
pub trait Gap {
    /// The largest difference between two of their numbers.
    fn gap(&self, other: &Self) -> f64;
}

impl Gap for f64 {
    fn gap(&self, other: &Self) -> f64 {
        (self - other).abs()
    }
}

impl<T: Gap, const N: usize> Gap for [T; N] {
    fn gap(&self, other: &Self) -> f64 {
        self.iter().zip(other).map(|(a, b)| a.gap(b)).fold(0.0, f64::max)
    }
}

/// The angle, turned by whole turns to lie nearest to `near`.
pub fn turned_toward(degrees: f64, near: f64) -> f64 {
    degrees + 360.0 * ((near - degrees) / 360.0).round()
}

/// Implements [`Lerp`] and [`Gap`] for a struct, field by field.
macro_rules! lerp_fields {
    ($type:ty: $($field:ident),+) => {
        impl $crate::math::Lerp for $type {
            fn lerp(&self, other: &Self, k: f64) -> Self {
                Self { $($field: $crate::math::Lerp::lerp(&self.$field, &other.$field, k)),+ }
            }
        }

        impl $crate::math::Gap for $type {
            fn gap(&self, other: &Self) -> f64 {
                0.0_f64$(.max($crate::math::Gap::gap(&self.$field, &other.$field)))+
            }
        }
    };
}
pub(crate) use lerp_fields;

/// A position or a displacement on screen.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Point {
    /// Grows to the right.
    pub x: f64,
    /// Grows downward.
    pub y: f64,
}
lerp_fields!(Point: x, y);

pub const fn point(x: f64, y: f64) -> Point {
    Point { x, y }
}

impl Point {
    pub(crate) const ORIGIN: Self = point(0.0, 0.0);

    /// The unit vector at an angle.
    pub(crate) fn toward(degrees: f64) -> Self {
        let (y, x) = libm::sincos(degrees.to_radians());
        point(x, y)
    }

    pub(crate) fn angle(self) -> f64 {
        libm::atan2(self.y, self.x).to_degrees()
    }

    pub(crate) fn dot(self, other: Self) -> f64 {
        self.x * other.x + self.y * other.y
    }

    pub(crate) fn cross(self, other: Self) -> f64 {
        self.x * other.y - self.y * other.x
    }

    /// Turned a quarter clockwise.
    pub(crate) fn perpendicular(self) -> Self {
        point(-self.y, self.x)
    }

    /// The distance from the origin.
    pub fn length(self) -> f64 {
        self.dot(self).sqrt()
    }
}

impl Add for Point {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        point(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        point(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f64> for Point {
    type Output = Self;
    fn mul(self, factor: f64) -> Self {
        point(self.x * factor, self.y * factor)
    }
}

/// An affine map, given by where it takes the two unit vectors and the origin.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Affine {
    /// What (1, 0) becomes, before translation.
    pub x_axis: Point,
    /// What (0, 1) becomes, before translation.
    pub y_axis: Point,
    /// The translation.
    pub origin: Point,
}

impl Affine {
    pub(crate) const IDENTITY: Self = Self::scale(1.0, 1.0);

    pub(crate) const fn scale(x: f64, y: f64) -> Self {
        Self { x_axis: point(x, 0.0), y_axis: point(0.0, y), origin: Point::ORIGIN }
    }

    pub(crate) fn rotate(degrees: f64) -> Self {
        let x_axis = Point::toward(degrees);
        Self { x_axis, y_axis: x_axis.perpendicular(), origin: Point::ORIGIN }
    }

    /// This map, followed by a translation.
    pub(crate) fn moved(self, by: Point) -> Self {
        Self { origin: self.origin + by, ..self }
    }

    /// This map, followed by `next`.
    pub(crate) fn then(self, next: Self) -> Self {
        Self {
            x_axis: next.apply_linear(self.x_axis),
            y_axis: next.apply_linear(self.y_axis),
            origin: next.apply(self.origin),
        }
    }

    fn apply_linear(&self, p: Point) -> Point {
        self.x_axis * p.x + self.y_axis * p.y
    }

    /// Maps a point.
    pub fn apply(&self, p: Point) -> Point {
        self.apply_linear(p) + self.origin
    }

    /// `[a, b, c, d, e, f]`, as SVG's `matrix()` takes them.
    pub fn coefficients(&self) -> [f64; 6] {
        [self.x_axis.x, self.x_axis.y, self.y_axis.x, self.y_axis.y, self.origin.x, self.origin.y]
    }
}

/// Each side of a closed polygon, as its two ends.
pub fn sides(polygon: &[Point]) -> impl Iterator<Item = (Point, Point)> {
    polygon.iter().copied().zip(polygon.iter().copied().skip(1).chain(polygon.first().copied()))
}

/// The top left and bottom right of the box round some points.
pub fn corners(points: impl IntoIterator<Item = Point>) -> Option<[Point; 2]> {
    // Much quicker than `min` and `max`, which look out for NaN.
    let (less, more) =
        (|a: f64, b: f64| if a < b { a } else { b }, |a: f64, b: f64| if a > b { a } else { b });
    points.into_iter().map(|p| [p, p]).reduce(|[low, high], [p, _]| {
        [point(less(p.x, low.x), less(p.y, low.y)), point(more(p.x, high.x), more(p.y, high.y))]
    })
}

/// How far `p` is inside a closed polygon; negative outside.
pub fn depth_in(polygon: &[Point], p: Point) -> f64 {
    depth_among(sides(polygon), p)
}

/// [`depth_in`] from some of the sides: at least the nearest, and all that are level with `p` on its right.
pub fn depth_among(sides: impl Iterator<Item = (Point, Point)>, p: Point) -> f64 {
    let mut nearest_squared = f64::INFINITY;
    let mut inside = false;
    for (a, b) in sides {
        let squared = squared_distance_to_side((a, b), p);
        if squared < nearest_squared {
            nearest_squared = squared;
        }
        inside ^= (a.y > p.y) != (b.y > p.y) && ((b - a).cross(p - a) > 0.0) == (b.y > a.y);
    }
    if inside { nearest_squared.sqrt() } else { -nearest_squared.sqrt() }
}

pub fn squared_distance_to_side((a, b): (Point, Point), p: Point) -> f64 {
    let (side, to_p) = (b - a, p - a);
    let along = sat(side.dot(to_p) / side.dot(side).max(f64::MIN_POSITIVE));
    let gap = to_p - side * along;
    gap.dot(gap)
}

/// The closed uniform Catmull-Rom spline through `points`, as cubic Béziers.
pub fn spline(points: &[Point]) -> impl Iterator<Item = [Point; 4]> {
    let count = points.len();
    (0..count).map(move |i| {
        let [before, from, to, after] = [count - 1, 0, 1, 2].map(|step| points[(i + step) % count]);
        [from, from + (to - before) * (1.0 / 6.0), to - (after - from) * (1.0 / 6.0), to]
    })
}

/// The point at `k` in [0, 1] along a cubic Bézier.
pub fn cubic_at([a, b, c, d]: [Point; 4], k: f64) -> Point {
    let rest = 1.0 - k;
    a * (rest * rest * rest) + b * (3.0 * rest * rest * k) + c * (3.0 * rest * k * k) + d * (k * k * k)
}

/// Rounds for output. Adding zero turns -0 into 0.
pub fn round_to(value: f64, decimals: u32) -> f64 {
    let scale = f64::from(10u32.pow(decimals));
    (value * scale).round() / scale + 0.0
}
