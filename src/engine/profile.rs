//! Outlines as 64 radii, so that a morph is a plain interpolation.

use std::sync::LazyLock;

use crate::math::{Affine, Gap, Lerp, Point, cubic_at, point, spline};

/// Output units to the ball's radius.
pub const UNITS: f64 = 100.0;
pub const RAY_COUNT: usize = 64;

static RAYS: LazyLock<[Point; RAY_COUNT]> =
    LazyLock::new(|| std::array::from_fn(|i| Point::toward(360.0 * i as f64 / RAY_COUNT as f64)));

/// The distance from a centre to the outline along evenly spaced rays, clockwise from +x.
#[derive(Clone, Debug, PartialEq)]
pub struct Profile(pub [f64; RAY_COUNT]);

impl Lerp for Profile {
    fn lerp(&self, other: &Self, k: f64) -> Self {
        Self(self.0.lerp(&other.0, k))
    }
}

impl Gap for Profile {
    fn gap(&self, other: &Self) -> f64 {
        self.0.gap(&other.0)
    }
}

impl Profile {
    pub const fn circle(radius: f64) -> Self {
        Self([radius; RAY_COUNT])
    }

    /// Asks `reach` how far the region extends along each unit ray.
    pub fn cast(reach: impl Fn(Point) -> f64) -> Self {
        Self(RAYS.map(reach))
    }

    /// The convex hull of two discs.
    pub fn hull(a: Disc, b: Disc) -> Self {
        Self::cast(|ray| hull_reach(a, b, ray))
    }

    pub fn superellipse(exponent: f64) -> Self {
        let power = |value: f64| libm::pow(value.abs(), exponent);
        Self::cast(|ray| libm::pow(power(ray.x) + power(ray.y), -1.0 / exponent))
    }

    /// A regular polygon, grown by a disc of radius `rounding`.
    pub fn rounded_polygon(sides: u32, distance: f64, first_angle: f64, rounding: f64) -> Self {
        let corner = |i| Disc {
            center: Point::toward(first_angle + 360.0 * f64::from(i) / f64::from(sides)) * distance,
            radius: rounding,
        };
        let edges: Vec<_> = (0..sides).map(|i| (corner(i), corner(i + 1))).collect();
        Self::cast(|ray| edges.iter().map(|&(a, b)| hull_reach(a, b, ray)).fold(0.0, f64::max))
    }

    pub fn peak(&self) -> f64 {
        self.0.iter().copied().fold(0.0, f64::max)
    }

    pub fn with_peak(&self, peak: f64) -> Self {
        let scale = peak / self.peak();
        Self(self.0.map(|radius| radius * scale))
    }

    /// The radius at any angle, interpolated between the two nearest rays.
    pub fn radius(&self, degrees: f64) -> f64 {
        let position = (degrees / 360.0).rem_euclid(1.0) * RAY_COUNT as f64;
        let before = position as usize;
        self.0[before % RAY_COUNT].lerp(&self.0[(before + 1) % RAY_COUNT], position - before as f64)
    }

    pub fn points(&self, placement: Affine) -> [Point; RAY_COUNT] {
        let rays = &*RAYS;
        std::array::from_fn(|i| placement.apply(rays[i] * self.0[i]))
    }

    /// The drawn outline, with a corner on each ray and one between each two.
    pub fn polygon(&self, placement: Affine) -> Vec<Point> {
        spline(&self.points(placement)).flat_map(|cubic| [cubic[0], cubic_at(cubic, 0.5)]).collect()
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Disc {
    pub center: Point,
    pub radius: f64,
}

impl Disc {
    pub const fn new(x: f64, y: f64, radius: f64) -> Self {
        Self { center: point(x, y), radius }
    }

    /// Where a unit ray from the origin leaves the disc; at most 0 if it misses.
    pub fn reach(&self, ray: Point) -> f64 {
        let aside = self.center.cross(ray);
        let half_chord_squared = self.radius * self.radius - aside * aside;
        if half_chord_squared < 0.0 { 0.0 } else { self.center.dot(ray) + half_chord_squared.sqrt() }
    }
}

/// Where a unit ray from the origin crosses the segment from `a` to `b`; at most 0 if it misses.
pub fn segment_reach(a: Point, b: Point, ray: Point) -> f64 {
    // Without slack, rounding lets a ray slip between two segments at their shared end.
    const SLACK: f64 = 1e-9;
    let slant = ray.cross(b - a);
    let along = a.cross(ray) / slant;
    if (-SLACK..=1.0 + SLACK).contains(&along) { a.cross(b - a) / slant } else { 0.0 }
}

/// The unit normals of the two lines that touch both discs from outside.
pub fn hull_normals(a: Disc, b: Disc) -> [Point; 2] {
    let axis = b.center - a.center;
    let along = axis * (1.0 / axis.length());
    let lean = (a.radius - b.radius) / axis.length();
    let across = along.perpendicular() * (1.0 - lean * lean).sqrt();
    [along * lean + across, along * lean - across]
}

fn hull_reach(a: Disc, b: Disc, ray: Point) -> f64 {
    let tangent = |normal| segment_reach(a.center + normal * a.radius, b.center + normal * b.radius, ray);
    hull_normals(a, b).map(tangent).into_iter().fold(a.reach(ray).max(b.reach(ray)), f64::max)
}
