//! The outlines of parts, round their own origins. Each is linear in its numbers, so a player that
//! interpolates its points interpolates those.

use crate::draw::contour::{self, Contour};
use crate::draw::scene::Spot;
use crate::draw::stroke::Stroke;
use crate::engine::{Disc, Eye, Profile, UNITS};
use crate::math::{Affine, Point, point, spline};

pub fn body(radii: &[f64]) -> Contour {
    let profile = Profile(std::array::from_fn(|ray| radii.get(ray).copied().unwrap_or_default()));
    spline(&profile.points(Affine::IDENTITY)).collect()
}

/// How many of an eye's numbers are for its capsule.
pub const CAPSULE_NUMBERS: usize = 8;

/// Its capsule's numbers, then how far bending moves each of that outline's 24 points.
pub fn eye_form(bent: &Eye) -> [f64; CAPSULE_NUMBERS + 48] {
    let (mut form, capsule) = ([0.0; CAPSULE_NUMBERS + 48], capsule_form(bent));
    form[..CAPSULE_NUMBERS].copy_from_slice(&capsule);
    if bent.curve != 0.0 {
        let pieces = contour::bent_eye(bent).into_iter().zip(eye(&capsule));
        let moves = pieces
            .flat_map(|(to, from)| [0, 1, 2].map(|at| to[at] - bent.matrix.origin - from[at]))
            .flat_map(|step| [step.x, step.y]);
        form[CAPSULE_NUMBERS..].iter_mut().zip(moves).for_each(|(number, step)| *number = step);
    }
    form
}

/// Four vectors: half of each straight side, and the two axes of a round end.
fn capsule_form(eye: &Eye) -> [f64; CAPSULE_NUMBERS] {
    let (radius, Affine { x_axis, y_axis, .. }) = (eye.width.min(eye.height) / 2.0, eye.matrix);
    let vectors = [
        x_axis * (eye.width / 2.0 - radius),
        y_axis * (eye.height / 2.0 - radius),
        x_axis * radius,
        y_axis * radius,
    ];
    std::array::from_fn(|at| if at % 2 == 0 { vectors[at / 2].x } else { vectors[at / 2].y })
}

/// Four corners and four sides, of which two have no length, so that it can turn from tall to wide.
pub fn eye(form: &[f64]) -> Contour {
    let [across, along, x_axis, y_axis] = [0, 2, 4, 6].map(|at| point(form[at], form[at + 1]));
    let mut outline = contour::join_corners(|x, y, from| {
        let corner = Affine { x_axis, y_axis, origin: across * x + along * y };
        contour::rim(Disc::new(0.0, 0.0, 1.0), from, from + 90.0).map(|p| corner.apply(p))
    });
    if let moves @ [_, ..] = form[CAPSULE_NUMBERS..].as_chunks::<2>().0 {
        for (index, p) in outline.as_flattened_mut().iter_mut().enumerate() {
            let [x, y] = moves[(index / 4 * 3 + index % 4) % moves.len()];
            *p = *p + point(x, y);
        }
    }
    outline
}

pub fn ball() -> Contour {
    contour::disc(Disc::new(0.0, 0.0, UNITS))
}

/// At the ball's size.
pub fn spot(spot: &Spot) -> Contour {
    let scale = UNITS / spot.disc.radius;
    let normal =
        |disc: Disc| Disc { center: (disc.center - spot.disc.center) * scale, radius: disc.radius * scale };
    spot.tip.map_or_else(ball, |tip| contour::spot(normal(spot.disc), Some(normal(tip))))
}

/// The half of the ellipse that a stroke's layer has, on its own axes. It is open.
pub fn half_ellipse(stroke: &Stroke) -> Contour {
    let first = stroke.layer.first_parameter();
    let circle = [0.0, 45.0, 90.0, 135.0]
        .map(|from| contour::rim(Disc::new(0.0, 0.0, 1.0), first + from, first + from + 45.0));
    contour::moved(circle.into(), Affine::scale(stroke.arc.radii[0], stroke.arc.radii[1]))
}

/// The length of the ellipse from its tip to a parameter, by the midpoint rule.
pub fn length_along(stroke: &Stroke, degrees: f64) -> f64 {
    const STEPS: u32 = 24;
    let ([major, minor], step) = (stroke.arc.radii, degrees / f64::from(STEPS));
    let (turn, mut at, mut length) = (Affine::rotate(step), Point::toward(step / 2.0), 0.0);
    for _ in 0..STEPS {
        length += point(major * at.y, minor * at.x).length();
        at = turn.apply(at);
    }
    length * step.to_radians()
}
