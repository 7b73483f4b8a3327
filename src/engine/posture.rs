//! How the whole avatar carries itself, eyes and all.

use crate::math::{Lerp, Point, lerp_fields, point, sat};

/// It is scaled, leans clockwise by degrees, and is then moved by ball radii.
#[derive(Clone, Copy, Debug)]
pub struct Stance {
    pub offset: Point,
    pub lean: f64,
    pub scale: Point,
}
lerp_fields!(Stance: offset, lean, scale);

impl Stance {
    pub const UPRIGHT: Self = Self { offset: Point::ORIGIN, lean: 0.0, scale: point(1.0, 1.0) };

    /// Scaled with its lowest point kept on the floor.
    pub fn standing(across: f64, down: f64) -> Self {
        Self { offset: point(0.0, 1.0 - down), lean: 0.0, scale: point(across, down) }
    }

    pub fn leaning(self, degrees: f64) -> Self {
        Self { lean: self.lean + degrees, ..self }
    }

    pub fn moved(self, x: f64, y: f64) -> Self {
        Self { offset: self.offset + point(x, y), ..self }
    }
}

/// A stance, and the two that a `voice` of 0 and of 1 put in its place.
#[derive(Clone, Copy, Debug)]
pub struct Posture {
    pub own: Stance,
    pub silent: Stance,
    pub loud: Stance,
}
lerp_fields!(Posture: own, silent, loud);

impl Posture {
    pub const fn deaf(stance: Stance) -> Self {
        Self { own: stance, silent: stance, loud: stance }
    }

    /// With no voice given, it moves to its own `level`.
    pub fn voiced(silent: Stance, loud: Stance, level: f64) -> Self {
        Self { own: silent.lerp(&loud, level), silent, loud }
    }

    /// `weight` is how far a voice is given, and `weighted` that times its level.
    pub fn with_voice(&self, weight: f64, weighted: f64) -> Stance {
        if weight <= 0.0 {
            self.own
        } else {
            self.own.lerp(&self.silent.lerp(&self.loud, sat(weighted / weight)), weight)
        }
    }
}
