//! The scene's shapes as tiny-skia paths, in pixels.
//!
//! They are polygons, because tiny-skia flattens curves only to about a quarter of a pixel, which
//! shows on a thin ring.

use tiny_skia::{Path, PathBuilder};

use crate::draw::contour::Contour;
use crate::draw::stroke::{Stroke, split};
use crate::math::{Affine, Lerp, Point, cubic_at, point};

/// How far a polygon may stray from its curve, in pixels.
const TOLERANCE: f64 = 0.03;
/// Bounds the work for a curve that a camera has zoomed far into.
const MOST_HALVINGS: u32 = 8;

pub fn filled(contours: &[Contour], to_pixels: Affine) -> Option<Path> {
    let mut path = PathBuilder::new();
    for contour in contours {
        let start = to_pixels.apply(contour.first()?[0]);
        path.move_to(start.x as f32, start.y as f32);
        for cubic in contour {
            let cubic @ [a, b, c, d] = cubic.map(|p| to_pixels.apply(p));
            let bend = (a - b * 2.0 + c).length().max((b - c * 2.0 + d).length());
            let steps = ((0.75 * bend / TOLERANCE).sqrt() as u32).min(1 << MOST_HALVINGS) + 1;
            for step in 1..=steps {
                line_to(&mut path, cubic_at(cubic, f64::from(step) / f64::from(steps)));
            }
        }
        path.close();
    }
    path.finish()
}

fn line_to(path: &mut PathBuilder, p: Point) {
    path.line_to(p.x as f32, p.y as f32);
}

/// The area that a stroke covers: along its outer side, round the end, back along the inner side
/// and round the start. Where the inner side crosses itself, the non-zero rule still fills it right.
pub fn stroked(stroke: &Stroke, to_pixels: Affine) -> Option<Path> {
    let to_pixels = stroke.placement().then(to_pixels);
    let ([major, minor], pen) = (stroke.arc.radii, stroke.arc.width / 2.0);
    let center = |at: Point| point(major * at.x, minor * at.y);
    let normal = |at: Point| unit(point(minor * at.x, major * at.y));

    let mut path = PathBuilder::new();
    for span in &stroke.spans {
        let steps = split(span, 45.0).map(|step| step.end);
        let mut stops: Vec<Point> = [span.start].into_iter().chain(steps).map(Point::toward).collect();
        let start = to_pixels.apply(center(stops[0]) + normal(stops[0]) * pen);
        path.move_to(start.x as f32, start.y as f32);
        for side in [pen, -pen] {
            trace(&mut path, &stops, &|at| to_pixels.apply(center(at) + normal(at) * side));
            stops.reverse();
            let (end, outward) = (center(stops[0]), normal(stops[0]) * side.signum());
            trace(&mut path, &[outward, outward.perpendicular(), outward * -1.0], &|rim| {
                to_pixels.apply(end + rim * pen)
            });
        }
        path.close();
    }
    path.finish()
}

fn unit(vector: Point) -> Point {
    vector * (1.0 / vector.length())
}

/// Follows a curve whose parameter is a unit vector, through each of `stops`.
fn trace(path: &mut PathBuilder, stops: &[Point], curve: &impl Fn(Point) -> Point) {
    type Stop = (Point, Point);
    fn halve(
        path: &mut PathBuilder,
        from: Stop,
        to: Stop,
        curve: &impl Fn(Point) -> Point,
        halvings_left: u32,
    ) {
        let between = unit(from.0 + to.0);
        let middle = (between, curve(between));
        let stray = middle.1 - from.1.lerp(&to.1, 0.5);
        // Halving cuts the error to a quarter.
        if halvings_left > 0 && stray.dot(stray) > 16.0 * TOLERANCE * TOLERANCE {
            halve(path, from, middle, curve, halvings_left - 1);
            halve(path, middle, to, curve, halvings_left - 1);
        } else {
            line_to(path, middle.1);
            line_to(path, to.1);
        }
    }
    for ends in stops.windows(2) {
        halve(path, (ends[0], curve(ends[0])), (ends[1], curve(ends[1])), curve, MOST_HALVINGS);
    }
}
