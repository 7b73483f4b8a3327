//! The scene's shapes as polygons, in pixels.
//!
//! tiny-skia would flatten curves only to about a quarter of a pixel.

use crate::draw::contour::Contour;
use crate::draw::stroke::{Stroke, split};
use crate::math::{Affine, Lerp, Point, cubic_at, point};

/// How far a polygon may stray from its curve, in pixels.
const TOLERANCE: f64 = 0.03;
/// Bounds the work for a curve that a camera has zoomed far into.
const MOST_HALVINGS: u32 = 8;

pub type Polygon = Vec<Point>;

/// Chords lie inside their curve, so each corner is moved out by as much as keeps the area. That halves the
/// error, and fewer corners do.
pub fn filled(contours: &[Contour], to_pixels: Affine) -> Vec<Polygon> {
    /// As accurate, once it is moved, as [`TOLERANCE`].
    const BEFORE_MOVING: f64 = 0.07;
    let flattened = |contour: &Contour| {
        let (mut polygon, mut owed) = (Vec::with_capacity(4 * contour.len()), Point::ORIGIN);
        for cubic in contour {
            let cubic @ [a, b, c, d] = cubic.map(|p| to_pixels.apply(p));
            let bends = [a - b * 2.0 + c, b - c * 2.0 + d];
            let bend = bends[0].dot(bends[0]).max(bends[1].dot(bends[1])).sqrt();
            let steps = ((0.75 / BEFORE_MOVING * bend).sqrt() as u32).min(1 << MOST_HALVINGS) + 1;
            let stride = 1.0 / f64::from(steps);
            let [first, last] = bends.map(|bend| bend * (-0.5 * stride * stride));
            polygon.push(a + (owed + first) * 0.5);
            let within = (1..steps).map(|step| f64::from(step) * stride);
            polygon.extend(within.map(|k| cubic_at(cubic, k) + first.lerp(&last, k)));
            owed = last;
        }
        polygon.first_mut().into_iter().for_each(|start| *start = *start + owed * 0.5);
        polygon
    };
    contours.iter().map(flattened).collect()
}

/// The area that a stroke covers: along its outer side, round the end, back along the inner side
/// and round the start. Where the inner side crosses itself, the non-zero rule still fills it right.
pub fn stroked(stroke: &Stroke, to_pixels: Affine) -> Vec<Polygon> {
    let to_pixels = stroke.placement().then(to_pixels);
    let ([major, minor], pen) = (stroke.arc.radii, stroke.arc.width / 2.0);
    let center = |at: Point| point(major * at.x, minor * at.y);
    let normal = |at: Point| unit(point(minor * at.x, major * at.y));

    let mut polygons = Vec::new();
    for span in &stroke.spans {
        let steps = split(span, 45.0).map(|step| step.end);
        let mut stops: Vec<Point> = [span.start].into_iter().chain(steps).map(Point::toward).collect();
        let mut path = Vec::with_capacity(128);
        for side in [pen, -pen] {
            trace(&mut path, &stops, &|at| to_pixels.apply(center(at) + normal(at) * side));
            stops.reverse();
            let (end, outward) = (center(stops[0]), normal(stops[0]) * side.signum());
            trace(&mut path, &[outward, outward.perpendicular(), outward * -1.0], &|rim| {
                to_pixels.apply(end + rim * pen)
            });
        }
        polygons.push(path);
    }
    polygons
}

fn unit(vector: Point) -> Point {
    vector * (1.0 / vector.length())
}

/// Follows a curve whose parameter is a unit vector, through each of `stops`.
fn trace(path: &mut Polygon, stops: &[Point], curve: &impl Fn(Point) -> Point) {
    type Stop = (Point, Point);
    fn halve(path: &mut Polygon, from: Stop, to: Stop, curve: &impl Fn(Point) -> Point, halvings_left: u32) {
        let between = unit(from.0 + to.0);
        let middle = (between, curve(between));
        let stray = middle.1 - from.1.lerp(&to.1, 0.5);
        // Halving cuts the error to a quarter.
        if halvings_left > 0 && stray.dot(stray) > 16.0 * TOLERANCE * TOLERANCE {
            halve(path, from, middle, curve, halvings_left - 1);
            halve(path, middle, to, curve, halvings_left - 1);
        } else {
            path.extend([middle.1, to.1]);
        }
    }
    for ends in stops.windows(2) {
        halve(path, (ends[0], curve(ends[0])), (ends[1], curve(ends[1])), curve, MOST_HALVINGS);
    }
}
