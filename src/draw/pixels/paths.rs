//! The scene's shapes as tiny-skia paths, in pixels.

use tiny_skia::{LineCap, LineJoin, Path, PathBuilder, PathStroker, Transform};

use crate::draw::contour::Contour;
use crate::draw::stroke::{Stroke, split};
use crate::math::{Affine, Point, cos};

fn narrow(p: Point) -> (f32, f32) {
    (p.x as f32, p.y as f32)
}

pub fn filled(contours: &[Contour], to_pixels: Affine) -> Option<Path> {
    let mut path = PathBuilder::new();
    for contour in contours {
        for (index, cubic) in contour.iter().enumerate() {
            let [start, first, second, end] = cubic.map(|p| narrow(to_pixels.apply(p)));
            if index == 0 {
                path.move_to(start.0, start.1);
            }
            path.cubic_to(first.0, first.1, second.0, second.1, end.0, end.1);
        }
        path.close();
    }
    path.finish()
}

/// The area that a stroke covers. Its centre line is made of quadratics because tiny-skia strokes
/// cubics with std's maths, which differs between CPUs.
pub fn stroked(stroke: &Stroke, to_pixels: Affine) -> Option<Path> {
    const DEGREES_A_CURVE: f64 = 15.0;
    let mut line = PathBuilder::new();
    for span in &stroke.spans {
        let start = narrow(stroke.point_at(span.start));
        line.move_to(start.0, start.1);
        for step in split(span, DEGREES_A_CURVE) {
            let half = (step.end - step.start) / 2.0;
            let control = narrow(stroke.point_at(step.start + half) * (1.0 / cos(half)));
            let end = narrow(stroke.point_at(step.end));
            line.quad_to(control.0, control.1, end.0, end.1);
        }
    }
    let [a, b, c, d, e, f] = stroke.placement().then(to_pixels).coefficients().map(|value| value as f32);
    let transform = Transform::from_row(a, b, c, d, e, f);
    let pen = tiny_skia::Stroke {
        width: stroke.arc.width as f32,
        line_cap: LineCap::Round,
        line_join: LineJoin::Round,
        ..Default::default()
    };
    line.finish()?.stroke(&pen, 2.0 * PathStroker::compute_resolution_scale(&transform))?.transform(transform)
}
