//! Every channel that a clip may have, besides `meta.*`.

use super::dials::Dial::{self, *};
use crate::playback::Field;

#[derive(Debug)]
pub struct Channel {
    pub name: &'static str,
    pub field: Field,
    pub drives: Drives,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Drives {
    /// Each dial, with the sign that the value has there.
    Dials(&'static [(Dial, f64)]),
    /// Each new value is a dated change.
    Changes,
    Blinks,
    Caption,
}

/// Any angle that still has the digits to place an eye.
const ANGLE: Field = Field::Number(-1e9, 1e9);
const SHARE: Field = Field::Number(0.0, 1.0);
const EYE_SIZE: Field = Field::Number(0.01, 1.5);
const SCALE: Field = Field::Number(0.01, 20.0);
const POSITION: Field = Field::Number(-2000.0, 2000.0);

const fn dials(name: &'static str, field: Field, dials: &'static [(Dial, f64)]) -> Channel {
    Channel { name, field, drives: Drives::Dials(dials) }
}

const fn other(name: &'static str, field: Field, drives: Drives) -> Channel {
    Channel { name, field, drives }
}

/// Where two of a clip's channels drive one dial, the later here wins.
pub static CHANNELS: &[Channel] = &[
    other("state", Field::Text, Drives::Changes),
    other("expression", Field::Text, Drives::Changes),
    other("shape", Field::Text, Drives::Changes),
    other("color", Field::Text, Drives::Changes),
    dials("look.yaw", ANGLE, &[(YawAim, 1.0)]),
    dials("look.pitch", ANGLE, &[(PitchAim, 1.0)]),
    dials("look.mix", SHARE, &[(Mix, 1.0)]),
    dials("look.spin", ANGLE, &[(Spin, 1.0)]),
    dials("look.wander", SHARE, &[(Wander, 1.0)]),
    dials("face.roll", ANGLE, &[(Roll, 1.0)]),
    dials("face.split", Field::Number(0.0, 60.0), &[(Split, 1.0)]),
    dials("eyes.width", EYE_SIZE, &[(LeftWidth, 1.0), (RightWidth, 1.0)]),
    dials("eyes.height", EYE_SIZE, &[(LeftHeight, 1.0), (RightHeight, 1.0)]),
    dials("eyes.tilt", ANGLE, &[(LeftTilt, 1.0), (RightTilt, -1.0)]),
    dials("eyes.open", SHARE, &[(LeftOpen, 1.0), (RightOpen, 1.0)]),
    dials("left.width", EYE_SIZE, &[(LeftWidth, 1.0)]),
    dials("left.height", EYE_SIZE, &[(LeftHeight, 1.0)]),
    dials("left.tilt", ANGLE, &[(LeftTilt, 1.0)]),
    dials("left.open", SHARE, &[(LeftOpen, 1.0)]),
    dials("right.width", EYE_SIZE, &[(RightWidth, 1.0)]),
    dials("right.height", EYE_SIZE, &[(RightHeight, 1.0)]),
    dials("right.tilt", ANGLE, &[(RightTilt, 1.0)]),
    dials("right.open", SHARE, &[(RightOpen, 1.0)]),
    dials("body.x", POSITION, &[(BodyX, 1.0)]),
    dials("body.y", POSITION, &[(BodyY, 1.0)]),
    dials("body.rotation", ANGLE, &[(BodyRotation, 1.0)]),
    dials("body.scale_x", SCALE, &[(BodyScaleX, 1.0)]),
    dials("body.scale_y", SCALE, &[(BodyScaleY, 1.0)]),
    other("blink", Field::Flag, Drives::Blinks),
    dials("camera.x", POSITION, &[(CameraX, 1.0)]),
    dials("camera.y", POSITION, &[(CameraY, 1.0)]),
    dials("camera.zoom", SCALE, &[(CameraZoom, 1.0)]),
    dials("camera.roll", ANGLE, &[(CameraRoll, 1.0)]),
    other("caption.text", Field::Text, Drives::Caption),
    other("caption.visible", Field::Flag, Drives::Caption),
];

impl Channel {
    pub fn named(name: &str) -> Option<&'static Self> {
        CHANNELS.iter().find(|channel| channel.name == name)
    }
}
