//! The numbers that clips override, and how far they override each.

use crate::engine::face::{EyeShape, Face, Gaze, Look};
use crate::engine::posture::{Posture, Stance};
use crate::engine::profile::{RAY_COUNT, UNITS};
use crate::math::{Affine, Lerp, Point, lerp_fields, point, turned_toward};

use Quantity::*;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Quantity {
    /// How far the yaw is steered. With `YawAim`, which is that times the target, steering mixes linearly.
    YawPull,
    YawAim,
    PitchPull,
    PitchAim,
    Mix,
    Spin,
    Wander,
    Roll,
    Split,
    LeftWidth,
    LeftHeight,
    LeftTilt,
    LeftOpen,
    LeftCurve,
    RightWidth,
    RightHeight,
    RightTilt,
    RightOpen,
    RightCurve,
    Voice,
    /// How far the pivot is from the centre toward the ground.
    Grounded,
    BodyX,
    BodyY,
    BodyRotation,
    BodyScaleX,
    BodyScaleY,
    CameraX,
    CameraY,
    CameraZoom,
    CameraRoll,
}

pub const QUANTITY_COUNT: usize = CameraRoll as usize + 1;
/// The quantities on which a whole turn changes nothing.
pub const TURNING: [Quantity; 8] =
    [YawAim, PitchAim, Spin, Roll, LeftTilt, RightTilt, BodyRotation, CameraRoll];

/// A quantity reads `own value × (1 − weight) + weighted`, so overrides can be added and mixed.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Override {
    pub weight: f64,
    pub weighted: f64,
}
lerp_fields!(Override: weight, weighted);

#[derive(Clone, Debug, Default)]
pub struct Overrides(pub [Override; QUANTITY_COUNT]);

impl Lerp for Overrides {
    fn lerp(&self, other: &Self, k: f64) -> Self {
        Self(self.0.lerp(&other.0, k))
    }
}

impl Overrides {
    /// These, laid over `lower`.
    pub fn over(&self, lower: &Self) -> Self {
        Self(std::array::from_fn(|quantity| {
            let (top, showing) = (self.0[quantity], 1.0 - self.0[quantity].weight);
            Override {
                weight: top.weight + lower.0[quantity].weight * showing,
                weighted: top.weighted + lower.0[quantity].weighted * showing,
            }
        }))
    }

    /// What a quantity does, such that two settings that look alike give the same, whole turns included.
    pub fn effect(&self, quantity: usize, near: &Self) -> Override {
        let rest = |overrides: &Self| match quantity {
            _ if quantity < BodyX as usize => overrides.0[quantity],
            // These have no value of their own but their rest.
            _ => {
                let is_a_scale =
                    [BodyScaleX, BodyScaleY, CameraZoom].iter().any(|&scale| scale as usize == quantity);
                let Override { weight, weighted } = overrides.0[quantity];
                Override { weight: 1.0, weighted: weighted + f64::from(is_a_scale) * (1.0 - weight) }
            }
        };
        let (own, is_turning) = (rest(self), TURNING.iter().any(|&turning| turning as usize == quantity));
        if is_turning {
            Override { weighted: turned_toward(own.weighted, rest(near).weighted), ..own }
        } else {
            own
        }
    }

    /// These, turned by whole turns to lie nearest to `other`'s.
    pub fn wound_toward(mut self, other: &Self) -> Self {
        for quantity in TURNING {
            let turns = ((other.read(quantity, 0.0) - self.read(quantity, 0.0)) / 360.0).round();
            self.0[quantity as usize].weighted += 360.0 * turns;
        }
        self
    }

    fn read(&self, quantity: Quantity, own: f64) -> f64 {
        let Override { weight, weighted } = self.0[quantity as usize];
        own * (1.0 - weight) + weighted
    }

    /// The face that is drawn: the pose's, with the look and the drift, and what clips make of them.
    pub fn face(&self, pose: &Face, look: &Look, drift: Gaze) -> Face {
        let (mix, wander) = (self.read(Mix, look.mix), self.read(Wander, look.wander));
        let steer = |own: f64, target: f64, pull, aim| {
            own * (1.0 - self.read(pull, mix)) + self.read(aim, mix * target)
        };
        let eye = |own: EyeShape, [width, height, tilt, open, curve]: [Quantity; 5]| EyeShape {
            width: self.read(width, own.width),
            height: self.read(height, own.height),
            tilt: self.read(tilt, own.tilt),
            open: self.read(open, own.open),
            curve: self.read(curve, own.curve),
            ..own
        };
        Face {
            gaze: Gaze {
                yaw: steer(pose.gaze.yaw, look.yaw, YawPull, YawAim) + wander * drift.yaw
                    - self.read(Spin, look.spin),
                pitch: steer(pose.gaze.pitch, look.pitch, PitchPull, PitchAim) + wander * drift.pitch,
                roll: self.read(Roll, pose.gaze.roll) + wander * drift.roll,
            },
            split: self.read(Split, pose.split),
            eyes: [
                eye(pose.eyes[0], [LeftWidth, LeftHeight, LeftTilt, LeftOpen, LeftCurve]),
                eye(pose.eyes[1], [RightWidth, RightHeight, RightTilt, RightOpen, RightCurve]),
            ],
        }
    }

    /// Scales, turns and then moves the whole avatar. The posture's parts add to the clips', so nothing is ever skewed.
    pub fn body(&self, posture: &Posture, outline: impl FnOnce() -> [Point; RAY_COUNT]) -> Affine {
        let Override { weight, weighted } = self.0[Voice as usize];
        let Stance { offset, lean, scale } = posture.with_voice(weight, weighted);
        let [scale_x, scale_y, rotation] = [(BodyScaleX, 1.0), (BodyScaleY, 1.0), (BodyRotation, 0.0)]
            .map(|(quantity, rest)| self.read(quantity, rest));
        let Override { weight, weighted: grounded } = self.0[Grounded as usize];
        let pivot = if grounded > 0.0 {
            let stance = Affine::scale(scale.x, scale.y).then(Affine::rotate(lean)).moved(offset * UNITS);
            let lowest = outline().iter().map(|&p| stance.apply(p).y).fold(f64::MIN, f64::max);
            point(0.0, lowest * grounded / weight)
        } else {
            Point::ORIGIN
        };
        let offset =
            Affine::scale(scale_x, scale_y).then(Affine::rotate(rotation)).apply(offset * UNITS - pivot)
                + pivot;
        Affine::scale(scale_x * scale.x, scale_y * scale.y)
            .then(Affine::rotate(rotation + lean))
            .moved(point(self.read(BodyX, 0.0), self.read(BodyY, 0.0)) + offset)
    }

    pub fn camera(&self) -> Affine {
        camera(
            point(self.read(CameraX, 0.0), self.read(CameraY, 0.0)),
            self.read(CameraZoom, 1.0),
            self.read(CameraRoll, 0.0),
        )
    }
}

/// What the world looks like to a camera that is aimed at `center` and rolled clockwise.
pub fn camera(center: Point, zoom: f64, roll: f64) -> Affine {
    Affine::IDENTITY.moved(center * -1.0).then(Affine::rotate(-roll)).then(Affine::scale(zoom, zoom))
}
