//! The scene's shapes as polygons, in pixels.
//!
//! tiny-skia would flatten curves only to about a quarter of a pixel. Chords lie inside their curve, so here each
//! corner is also moved out by as much as keeps the area. That halves the error, and fewer corners do.

use crate::draw::contour::Contour;
use crate::draw::stroke::{Stroke, split};
use crate::math::{Affine, Lerp, Point, cubic_at, point};

/// How far a chord may stray from its curve before it is moved, in pixels.
const TOLERANCE: f64 = 0.05;
/// Bounds the work for a curve that a camera has zoomed far into.
const MOST_HALVINGS: u32 = 8;

pub type Polygon = Vec<Point>;

pub fn filled(contours: &[Contour], to_pixels: Affine) -> Vec<Polygon> {
    let flattened = |contour: &Contour| {
        let (mut polygon, mut owed) = (Vec::with_capacity(4 * contour.len()), Point::ORIGIN);
        for cubic in contour {
            let [a, b, c, d] = *cubic;
            let cubic @ [a, b, c, d] =
                [to_pixels.apply(a), to_pixels.apply(b), to_pixels.apply(c), to_pixels.apply(d)];
            let (first, last) = (a - b * 2.0 + c, b - c * 2.0 + d);
            let bend = first.dot(first).max(last.dot(last)) * (0.75 / TOLERANCE) * (0.75 / TOLERANCE);
            let steps = if bend < 1.0 { 1 } else { (bend.sqrt().sqrt() as u32).min(1 << MOST_HALVINGS) + 1 };
            let stride = 1.0 / f64::from(steps);
            let (first, last) = (first * (-0.5 * stride * stride), last * (-0.5 * stride * stride));
            polygon.push(a + (owed + first) * 0.5);
            for k in (1..steps).map(|step| f64::from(step) * stride) {
                polygon.push(cubic_at(cubic, k) + first.lerp(&last, k));
            }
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

    let outline = |span| {
        let steps = split(span, 45.0).map(|step| step.end);
        let stops = Vec::from_iter([span.start].into_iter().chain(steps).map(Point::toward));
        let sides = trace(&stops, |at| {
            let (middle, out) = (center(at), normal(at) * pen);
            [to_pixels.apply(middle + out), to_pixels.apply(middle - out)]
        });
        // Each end is half a turn, from one side to the other.
        let ends = [(stops[stops.len() - 1], pen), (stops[0], -pen)]
            .map(|(at, side)| (center(at), normal(at) * side));
        let half_turn = [point(1.0, 0.0), point(0.0, 1.0), point(-1.0, 0.0)];
        let ends = trace(&half_turn, |rim| {
            ends.map(|(middle, out)| to_pixels.apply(middle + out * rim.x + out.perpendicular() * rim.y))
        });
        let mut path = Vec::with_capacity(2 * (sides.len() + ends.len()));
        path.extend(sides.iter().map(|[outer, _]| outer));
        path.extend(ends[1..ends.len() - 1].iter().map(|[last, _]| last));
        path.extend(sides.iter().rev().map(|[_, inner]| inner));
        path.extend(ends[1..ends.len() - 1].iter().map(|[_, first]| first));
        path
    };
    stroke.spans.iter().map(outline).collect()
}

fn unit(vector: Point) -> Point {
    vector * (1.0 / vector.length())
}

/// Follows two curves whose parameter is a unit vector, through each of `stops`.
fn trace(stops: &[Point], curves: impl Fn(Point) -> [Point; 2]) -> Vec<[Point; 2]> {
    let stop = |at: Point, halvings: u32| (at, curves(at), halvings);
    let mut ahead = Vec::with_capacity(stops.len() + MOST_HALVINGS as usize);
    ahead.extend(stops.iter().rev().map(|&at| stop(at, 0)));
    let (mut path, Some(mut from)) = (Vec::with_capacity(64), ahead.pop()) else { return Vec::new() };
    path.push(from.1);
    while let Some(to) = ahead.last_mut() {
        to.2 += 1;
        let middle = stop(unit(from.0 + to.0), to.2);
        let stray = |side: usize| middle.1[side] - from.1[side].lerp(&to.1[side], 0.5);
        // Halving cuts the error to a quarter.
        let strays = |side| stray(side).dot(stray(side)) > 16.0 * TOLERANCE * TOLERANCE;
        if to.2 <= MOST_HALVINGS && (strays(0) | strays(1)) {
            ahead.push(middle);
        } else {
            let moved = |[a, b]: [Point; 2]| [a + stray(0) * (1.0 / 6.0), b + stray(1) * (1.0 / 6.0)];
            path.extend([moved(middle.1), moved(to.1)]);
            from = *to;
            ahead.pop();
        }
    }
    path
}
