//! The scene's filled shapes as closed chains of cubic Béziers.

use tiny_skia::PathSegment;

use super::stroke::split;
use crate::engine::{Disc, Eye, hull_normals};
use crate::math::{Affine, Lerp, Point, cos, point};

pub type Cubic = [Point; 4];

/// Each cubic starts where the one before ends. A kind of shape always has the same number of them.
pub type Contour = Vec<Cubic>;

pub fn line(from: Point, to: Point) -> Cubic {
    [from, from.lerp(&to, 1.0 / 3.0), to.lerp(&from, 1.0 / 3.0), to]
}

/// The part of a disc's rim between two angles, as one cubic. Good for up to a quarter turn.
pub fn rim(disc: Disc, from: f64, to: f64) -> Cubic {
    let handle = disc.radius * 4.0 / 3.0 * libm::tan((to - from).to_radians() / 4.0);
    let (first, last) = (Point::toward(from), Point::toward(to));
    let (start, end) = (disc.center + first * disc.radius, disc.center + last * disc.radius);
    [start, start + first.perpendicular() * handle, end - last.perpendicular() * handle, end]
}

fn rim_in_steps(disc: Disc, from: f64, sweep: f64, steps: f64) -> Contour {
    split(&(0.0..steps), 1.0)
        .map(|step| rim(disc, from + sweep * step.start / steps, from + sweep * step.end / steps))
        .collect()
}

pub fn disc(disc: Disc) -> Contour {
    rim_in_steps(disc, 0.0, 360.0, 4.0)
}

/// Two round ends joined by straight sides. `first`'s end starts at the angle `from` and covers `sweep`.
fn two_ended(first: Disc, second: Disc, from: f64, sweep: f64) -> Contour {
    let ends =
        [rim_in_steps(first, from, sweep, 2.0), rim_in_steps(second, from + sweep, 360.0 - sweep, 2.0)];
    let [a, b] = &ends;
    vec![a[0], a[1], line(a[1][3], b[0][0]), b[0], b[1], line(b[1][3], a[0][0])]
}

/// A disc, or with a `tip` the convex hull of the two.
pub fn spot(round: Disc, tip: Option<Disc>) -> Contour {
    let Some(tip) = tip else { return disc(round) };
    let [from, to] = hull_normals(round, tip).map(Point::angle);
    two_ended(round, tip, from, (to - from).rem_euclid(360.0))
}

pub fn eye(eye: &Eye) -> Contour {
    if eye.curve != 0.0 {
        return bent_eye(eye);
    }
    let radius = eye.width.min(eye.height) / 2.0;
    let end = Point { x: eye.width / 2.0 - radius, y: eye.height / 2.0 - radius };
    let from = if eye.width > eye.height { -90.0 } else { 0.0 };
    let capsule = two_ended(Disc { center: end, radius }, Disc { center: end * -1.0, radius }, from, 180.0);
    moved(capsule, eye.matrix)
}

/// As [`join_corners`] orders them, with the long sides curved. The eye must be wider than it is tall.
pub fn bent_eye(eye: &Eye) -> Contour {
    let (radius, slope) = (eye.height / 2.0, eye.slope());
    let mut outline = join_corners(|x, _, from| {
        rim(Disc { center: eye.spine(x), radius }, from + x * slope, from + x * slope + 90.0)
    });
    // The bottom runs from right to left, and the top back again.
    for (side, heading) in [(1, -1.0), (5, 1.0)] {
        let [from, .., to] = outline[side];
        let handle = heading * (to - from).length() * 2.0 / (3.0 + 3.0 * cos(slope));
        outline[side] = [
            from,
            from + Point::toward(-heading * slope) * handle,
            to - Point::toward(heading * slope) * handle,
            to,
        ];
    }
    moved(outline, eye.matrix)
}

/// Centred on the origin, with its bottom right corner at `corner`.
pub fn rounded_box(corner: Point, radius: f64) -> Contour {
    join_corners(|x, y, from| {
        rim(Disc::new(x * (corner.x - radius), y * (corner.y - radius), radius), from, from + 90.0)
    })
}

/// Four corners, and a straight side from each to the next. `corner` gets the signs of x and y there, and
/// the angle at which its quarter turn starts.
pub fn join_corners(corner: impl Fn(f64, f64, f64) -> Cubic) -> Contour {
    let corners = [(1.0, 1.0, 0.0), (-1.0, 1.0, 90.0), (-1.0, -1.0, 180.0), (1.0, -1.0, 270.0)]
        .map(|(x, y, from)| corner(x, y, from));
    (0..4).flat_map(|at| [corners[at], line(corners[at][3], corners[(at + 1) % 4][0])]).collect()
}

pub fn moved(contour: Contour, by: Affine) -> Contour {
    contour.into_iter().map(|cubic| cubic.map(|p| by.apply(p))).collect()
}

/// Turns a pen's moves into contours.
#[derive(Default)]
pub struct Tracer {
    contours: Vec<Contour>,
    start: Point,
    at: Point,
}

impl Tracer {
    pub fn move_to(&mut self, to: Point) {
        (self.start, self.at) = (to, to);
        self.contours.push(Vec::new());
    }

    pub fn line_to(&mut self, to: Point) {
        let [_, first, second, _] = line(self.at, to);
        self.cubic_to(first, second, to);
    }

    pub fn quad_to(&mut self, control: Point, to: Point) {
        self.cubic_to(self.at.lerp(&control, 2.0 / 3.0), to.lerp(&control, 2.0 / 3.0), to);
    }

    pub fn cubic_to(&mut self, first: Point, second: Point, to: Point) {
        let from = std::mem::replace(&mut self.at, to);
        self.contours.last_mut().into_iter().for_each(|contour| contour.push([from, first, second, to]));
    }

    pub fn close(&mut self) {
        if self.at != self.start {
            self.line_to(self.start);
        }
    }

    pub fn finish(mut self) -> Vec<Contour> {
        self.contours.retain(|contour| !contour.is_empty());
        self.contours
    }
}

/// Each of a path's subpaths, as cubics.
pub fn of_path(path: &tiny_skia::Path) -> Vec<Contour> {
    let (widen, mut tracer) = (|p: tiny_skia::Point| point(p.x.into(), p.y.into()), Tracer::default());
    for segment in path.segments() {
        match segment {
            PathSegment::MoveTo(to) => tracer.move_to(widen(to)),
            PathSegment::LineTo(to) => tracer.line_to(widen(to)),
            PathSegment::QuadTo(control, to) => tracer.quad_to(widen(control), widen(to)),
            PathSegment::CubicTo(first, second, to) => {
                tracer.cubic_to(widen(first), widen(second), widen(to))
            }
            PathSegment::Close => tracer.close(),
        }
    }
    tracer.finish()
}
