//! The numbers that clips override, and how far they override each.

use crate::engine::face::{EyeShape, Face, Gaze, Look};
use crate::math::{Affine, Lerp, Point, lerp_fields, point, turned_toward};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dial {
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
    RightWidth,
    RightHeight,
    RightTilt,
    RightOpen,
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
use Dial::*;

pub const DIAL_COUNT: usize = CameraRoll as usize + 1;
/// The dials on which a whole turn changes nothing.
pub const TURNING: [Dial; 8] = [YawAim, PitchAim, Spin, Roll, LeftTilt, RightTilt, BodyRotation, CameraRoll];

/// A dial reads `own value × (1 − weight) + weighted`, so overrides can be added and mixed.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Override {
    pub weight: f64,
    pub weighted: f64,
}
lerp_fields!(Override: weight, weighted);

#[derive(Clone, Debug, Default)]
pub struct Dials(pub [Override; DIAL_COUNT]);

impl Lerp for Dials {
    fn lerp(&self, other: &Self, k: f64) -> Self {
        Self(self.0.lerp(&other.0, k))
    }
}

impl Dials {
    /// These, laid over `lower`.
    pub fn over(&self, lower: &Self) -> Self {
        Self(std::array::from_fn(|dial| {
            let (top, showing) = (self.0[dial], 1.0 - self.0[dial].weight);
            Override {
                weight: top.weight + lower.0[dial].weight * showing,
                weighted: top.weighted + lower.0[dial].weighted * showing,
            }
        }))
    }

    /// What a dial does, such that two settings that look alike give the same, whole turns included.
    pub fn effect(&self, dial: usize, near: &Self) -> Override {
        let rest = |dials: &Self| match dial {
            _ if dial < BodyX as usize => dials.0[dial],
            // These have no value of their own but their rest.
            _ => {
                let is_a_scale =
                    [BodyScaleX, BodyScaleY, CameraZoom].iter().any(|&scale| scale as usize == dial);
                let Override { weight, weighted } = dials.0[dial];
                Override { weight: 1.0, weighted: weighted + f64::from(is_a_scale) * (1.0 - weight) }
            }
        };
        let (own, is_turning) = (rest(self), TURNING.iter().any(|&turning| turning as usize == dial));
        if is_turning {
            Override { weighted: turned_toward(own.weighted, rest(near).weighted), ..own }
        } else {
            own
        }
    }

    /// These dials, turned by whole turns to lie nearest to `other`'s.
    pub fn wound_toward(mut self, other: &Self) -> Self {
        for dial in TURNING {
            let turns = ((other.read(dial, 0.0) - self.read(dial, 0.0)) / 360.0).round();
            self.0[dial as usize].weighted += 360.0 * turns;
        }
        self
    }

    fn read(&self, dial: Dial, own: f64) -> f64 {
        let Override { weight, weighted } = self.0[dial as usize];
        own * (1.0 - weight) + weighted
    }

    /// The face that is drawn: the pose's, with the look and the drift, and what clips make of them.
    pub fn face(&self, pose: &Face, look: &Look, drift: Gaze) -> Face {
        let (mix, wander) = (self.read(Mix, look.mix), self.read(Wander, look.wander));
        let steer = |own: f64, target: f64, pull, aim| {
            own * (1.0 - self.read(pull, mix)) + self.read(aim, mix * target)
        };
        let eye = |own: EyeShape, [width, height, tilt, open]: [Dial; 4]| EyeShape {
            width: self.read(width, own.width),
            height: self.read(height, own.height),
            tilt: self.read(tilt, own.tilt),
            open: self.read(open, own.open),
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
                eye(pose.eyes[0], [LeftWidth, LeftHeight, LeftTilt, LeftOpen]),
                eye(pose.eyes[1], [RightWidth, RightHeight, RightTilt, RightOpen]),
            ],
        }
    }

    /// Scales, turns and then moves the whole avatar.
    pub fn body(&self) -> Affine {
        let scale = Affine::scale(self.read(BodyScaleX, 1.0), self.read(BodyScaleY, 1.0));
        scale
            .then(Affine::rotate(self.read(BodyRotation, 0.0)))
            .moved(point(self.read(BodyX, 0.0), self.read(BodyY, 0.0)))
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
