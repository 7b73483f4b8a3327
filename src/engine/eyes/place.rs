//! Projects the eyes from the unit sphere onto the screen.

use super::bend::bendable;
use crate::engine::face::{EyeShape, Face};
use crate::engine::frame::{Eye, Side};
use crate::engine::profile::UNITS;
use crate::math::{Affine, Lerp, Point, ease_out3, point, sat};

/// The share of its height that a shut eye keeps.
const SHUT_HEIGHT: f64 = 0.06;

/// The size of a softly shut eye, as shares of its open width.
const SOFTLY_SHUT_WIDTH: f64 = 0.82;
const SOFTLY_SHUT_HEIGHT: f64 = 0.12;

type Direction = [f64; 3];

/// Rotates two perpendicular directions in their own plane, `u` toward `v`.
fn turn(u: Direction, v: Direction, degrees: f64) -> (Direction, Direction) {
    let Point { x: cos, y: sin } = Point::toward(degrees);
    (std::array::from_fn(|i| u[i] * cos + v[i] * sin), std::array::from_fn(|i| v[i] * cos - u[i] * sin))
}

/// The eye as it is drawn under a lid, and the share of its height on screen that it then keeps.
fn shut(eye: EyeShape, lid: f64) -> (EyeShape, f64) {
    let (open, softness) = (sat(lid.min(eye.open)), eye.softness.max(ease_out3(eye.curve.abs())));
    let (eye, left) = (bendable(eye), 1.0.lerp(&open, softness));
    let squash = SHUT_HEIGHT + (1.0 - SHUT_HEIGHT) * open.lerp(&1.0, softness);
    if left == 1.0 {
        return (eye, squash);
    }
    let height = eye.height.min(SOFTLY_SHUT_HEIGHT * eye.width).lerp(&eye.height, left);
    // It levels out as it shuts, so it narrows to keep clear of the other eye.
    let width = eye.width * SOFTLY_SHUT_WIDTH.lerp(&1.0, left);
    (EyeShape { width, height, tilt: eye.tilt * left, curve: eye.curve * left, ..eye }, squash)
}

/// Both eyes in units, on a body whose radius at a screen angle is `radius_at`.
/// An eye fades out as it goes round the back.
pub fn place(face: &Face, lid: f64, radius_at: impl Fn(f64) -> f64) -> [Eye; 2] {
    let (forward, right) = turn([0.0, 0.0, 1.0], [1.0, 0.0, 0.0], face.gaze.yaw);
    let (down, forward) = turn([0.0, 1.0, 0.0], forward, face.gaze.pitch);
    let (right, down) = turn(right, down, face.gaze.roll);

    [(Side::Left, -face.split, face.eyes[0]), (Side::Right, face.split, face.eyes[1])].map(
        |(side, split, eye)| {
            let (eye, squash) = shut(eye, lid);
            let (normal, tangent) = turn(forward, right, split);
            let (across, along) = turn(tangent, down, eye.tilt);

            let on_ball = point(normal[0], normal[1]);
            let matrix = Affine {
                x_axis: point(across[0], across[1] * squash),
                y_axis: point(along[0], along[1] * squash),
                origin: on_ball * (radius_at(on_ball.angle()) * UNITS),
            };
            Eye {
                side,
                width: eye.width * UNITS,
                height: eye.height * UNITS,
                curve: eye.curve,
                matrix,
                opacity: sat((normal[2] - 0.02) / 0.1),
            }
        },
    )
}

/// A polygon that follows an eye's edge on screen. Its straight sides have points along them too,
/// since a dent in the outline can come nearest there.
pub fn capsule_edge(eye: &Eye) -> Vec<Point> {
    const CAP_STEPS: u32 = 12;
    const SIDE_STEPS: u32 = 4;
    if eye.curve != 0.0 {
        return eye.bent_edge();
    }
    let radius = eye.width.min(eye.height) / 2.0;
    let (axis, reach) =
        if eye.width > eye.height { (0.0, eye.width / 2.0) } else { (90.0, eye.height / 2.0) };
    let end = Point::toward(axis) * (reach - radius);
    let rim = |step| Point::toward(axis - 90.0 + 180.0 * f64::from(step) / f64::from(CAP_STEPS)) * radius;

    let cap = (0..=CAP_STEPS).map(|step| end + rim(step));
    let side = (1..SIDE_STEPS)
        .map(|step| end * (1.0 - 2.0 * f64::from(step) / f64::from(SIDE_STEPS)) + rim(CAP_STEPS));
    let half: Vec<Point> = cap.chain(side).collect();
    [1.0, -1.0].iter().flat_map(|&sign| half.iter().map(move |&p| eye.matrix.apply(p * sign))).collect()
}
