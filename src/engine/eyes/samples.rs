//! Seeded shapes and faces, for the tests that hold each shortcut of a fit to the plain computation.

use crate::engine::catalog::EXPRESSIONS;
use crate::engine::face::Face;
use crate::engine::profile::Profile;
use crate::engine::random::Random;
use crate::math::{Point, cos, point};

/// No farther than `reach` along either axis.
pub fn any_point(random: &mut Random, reach: f64) -> Point {
    point(2.0 * random.draw() - 1.0, 2.0 * random.draw() - 1.0) * reach
}

/// From nearly round to a thin star.
pub fn any_profile(random: &mut Random) -> Profile {
    let (lobes, dent, turn) =
        ((2.0 + 6.0 * random.draw()).floor(), 0.4 * random.draw(), 360.0 * random.draw());
    Profile::cast(|ray| 1.1 - dent + dent * cos(lobes * ray.angle() + turn))
}

/// The eyes may be far apart, or overlap.
pub fn any_face(random: &mut Random) -> Face {
    let face = EXPRESSIONS[(random.draw() * EXPRESSIONS.len() as f64) as usize].value;
    Face { split: face.split * (0.5 + random.draw()), ..face }
}
