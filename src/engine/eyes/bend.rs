//! Bends a capsule into an arch or a bowl.

use crate::engine::face::EyeShape;
use crate::engine::frame::Eye;
use crate::math::Lerp;
use crate::math::{Point, cos, ease_out3, point, sat, sin};

/// Degrees that an eye's ends slope by at a curve of 1.
const STEEPEST: f64 = 70.0;

/// Only a wide, thin capsule can bend, so an eye becomes one as its curve grows. Gives what is drawn.
pub fn bendable(eye: EyeShape) -> EyeShape {
    const THICKEST: f64 = 0.36;
    if eye.curve == 0.0 {
        return eye;
    }
    let (share, wide) = (ease_out3(eye.curve.abs()), eye.width.max(0.75 * eye.height));
    let (width, height) =
        (eye.width.lerp(&wide, share), eye.height.lerp(&eye.height.min(THICKEST * wide), share));
    // Any tighter, and its inner edge would fold over.
    let tightest = libm::asin(sat(width / height - 1.0)).to_degrees() / STEEPEST;
    EyeShape { width, height, curve: eye.curve.clamp(-tightest, tightest), ..eye }
}

impl Eye {
    /// The degrees that its right end slopes down by.
    pub(crate) fn slope(&self) -> f64 {
        self.curve * STEEPEST
    }

    /// A point on the middle line of a bent eye, from −1 at its left end to 1 at its right, before `matrix`.
    pub(crate) fn spine(&self, along: f64) -> Point {
        let (reach, slope) = ((self.width - self.height) / 2.0, self.slope());
        if slope.abs() < 1e-6 {
            return point(reach * along, 0.0);
        }
        let (radius, direction) = (reach / sin(slope), Point::toward(slope * along));
        point(direction.y, (1.0 + cos(slope)) / 2.0 - direction.x) * radius
    }

    /// A polygon that follows a bent eye's edge on screen.
    pub(super) fn bent_edge(&self) -> Vec<Point> {
        const STEPS: u32 = 8;
        let shares = || (0..STEPS).map(|step| f64::from(step) / f64::from(STEPS));
        // Along the top and round the right end, then the same half a turn on.
        let half = |side: f64| {
            let long = shares().map(move |share| (side * (2.0 * share - 1.0), -90.0 * side));
            long.chain(shares().map(move |share| (side, 180.0 * share - 90.0 * side)))
        };
        let on_edge = |(along, angle): (f64, f64)| {
            self.spine(along) + Point::toward(self.slope() * along + angle) * (self.height / 2.0)
        };
        half(1.0).chain(half(-1.0)).map(|place| self.matrix.apply(on_edge(place))).collect()
    }
}
