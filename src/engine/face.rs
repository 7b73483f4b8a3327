//! What a face is, and where it is told to look.

use crate::math::lerp_fields;

/// The direction of the face on its sphere, in degrees: yaw to the right, pitch up, roll clockwise.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Gaze {
    pub yaw: f64,
    pub pitch: f64,
    pub roll: f64,
}
lerp_fields!(Gaze: yaw, pitch, roll);

/// One eye: a capsule, in ball radii, tilted clockwise by `tilt` degrees and `open` from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct EyeShape {
    pub width: f64,
    pub height: f64,
    pub tilt: f64,
    pub open: f64,
    /// From −1, a bowl, to 1, an arch.
    pub curve: f64,
    /// How far it shuts by getting thinner, which keeps its ends round. The measured eyes are squashed instead.
    pub softness: f64,
}
lerp_fields!(EyeShape: width, height, tilt, open, curve, softness);

/// A gaze and two eyes: what an expression sets.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Face {
    pub(crate) gaze: Gaze,
    /// Degrees from the gaze to each eye.
    pub(crate) split: f64,
    /// Left on screen, then right.
    pub(crate) eyes: [EyeShape; 2],
}
lerp_fields!(Face: gaze, split, eyes);

impl Face {
    pub(crate) const fn with_curves(mut self, [left, right]: [f64; 2]) -> Self {
        (self.eyes[0].curve, self.eyes[1].curve) = (left, right);
        self
    }

    pub(crate) const fn softened(mut self) -> Self {
        (self.eyes[0].softness, self.eyes[1].softness) = (1.0, 1.0);
        self
    }

    pub(crate) fn with_eyes_scaled(self, across: f64, down: f64) -> Self {
        Self {
            eyes: self.eyes.map(|eye| EyeShape {
                width: eye.width * across,
                height: eye.height * down,
                ..eye
            }),
            ..self
        }
    }
}

/// Steering laid over whatever gaze the pose has. Angles are in degrees.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Look {
    /// Where to look, to the right.
    pub yaw: f64,
    /// Where to look, up.
    pub pitch: f64,
    /// 0 keeps the pose's yaw and pitch, 1 replaces them.
    pub mix: f64,
    /// Extra yaw to the left, for taking the eyes round the ball.
    pub spin: f64,
    /// How much of the idle drift is added.
    pub wander: f64,
}
lerp_fields!(Look: yaw, pitch, mix, spin, wander);

impl Look {
    /// No steering: the state's own gaze, with its drift.
    pub const FREE: Self = Self { yaw: 0.0, pitch: 0.0, mix: 0.0, spin: 0.0, wander: 1.0 };
    /// Straight at the viewer, and steady.
    pub const AHEAD: Self = Self { mix: 1.0, wander: 0.0, ..Self::FREE };
}
