//! Every channel that a clip may have, besides `meta.*`.

use super::overrides::Quantity::{self, *};
use crate::playback::Field;

#[derive(Debug)]
pub(crate) struct Channel {
    pub name: &'static str,
    pub field: Field,
    pub drives: Drives,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Drives {
    /// Each quantity, with the sign that the value has there.
    Quantities(&'static [(Quantity, f64)]),
    /// Each new value is a dated change.
    Changes,
    Blinks,
    Caption,
}

/// Any angle that still has the digits to place an eye.
const ANGLE: Field = Field::Number(-1e9, 1e9);
const SHARE: Field = Field::Number(0.0, 1.0);
const CURVE: Field = Field::Number(-1.0, 1.0);
const EYE_SIZE: Field = Field::Number(0.01, 1.5);
const SCALE: Field = Field::Number(0.01, 20.0);
const POSITION: Field = Field::Number(-2000.0, 2000.0);

const fn other(name: &'static str, field: Field, drives: Drives) -> Channel {
    Channel { name, field, drives }
}

/// A channel whose values are numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NumberChannel(pub(crate) &'static str);

macro_rules! channels {
    (numbers { $($constant:ident $name:literal, $field:expr, $drives:tt;)+ } others { $($other:expr;)+ }) => {
        $(#[doc = concat!("`", $name, "`")] pub const $constant: NumberChannel = NumberChannel($name);)+

        /// Where two of a clip's channels drive one quantity, the later here wins.
        pub(crate) static CHANNELS: &[Channel] =
            &[$(Channel { name: $name, field: $field, drives: Drives::Quantities(&$drives) },)+ $($other),+];
    };
}

channels! {
    numbers {
        LOOK_YAW "look.yaw", ANGLE, [(YawAim, 1.0)];
        LOOK_PITCH "look.pitch", ANGLE, [(PitchAim, 1.0)];
        LOOK_MIX "look.mix", SHARE, [(Mix, 1.0)];
        LOOK_SPIN "look.spin", ANGLE, [(Spin, 1.0)];
        LOOK_WANDER "look.wander", SHARE, [(Wander, 1.0)];
        FACE_ROLL "face.roll", ANGLE, [(Roll, 1.0)];
        FACE_SPLIT "face.split", Field::Number(0.0, 60.0), [(Split, 1.0)];
        EYES_WIDTH "eyes.width", EYE_SIZE, [(LeftWidth, 1.0), (RightWidth, 1.0)];
        EYES_HEIGHT "eyes.height", EYE_SIZE, [(LeftHeight, 1.0), (RightHeight, 1.0)];
        EYES_TILT "eyes.tilt", ANGLE, [(LeftTilt, 1.0), (RightTilt, -1.0)];
        EYES_OPEN "eyes.open", SHARE, [(LeftOpen, 1.0), (RightOpen, 1.0)];
        EYES_CURVE "eyes.curve", CURVE, [(LeftCurve, 1.0), (RightCurve, 1.0)];
        LEFT_WIDTH "left.width", EYE_SIZE, [(LeftWidth, 1.0)];
        LEFT_HEIGHT "left.height", EYE_SIZE, [(LeftHeight, 1.0)];
        LEFT_TILT "left.tilt", ANGLE, [(LeftTilt, 1.0)];
        LEFT_OPEN "left.open", SHARE, [(LeftOpen, 1.0)];
        LEFT_CURVE "left.curve", CURVE, [(LeftCurve, 1.0)];
        RIGHT_WIDTH "right.width", EYE_SIZE, [(RightWidth, 1.0)];
        RIGHT_HEIGHT "right.height", EYE_SIZE, [(RightHeight, 1.0)];
        RIGHT_TILT "right.tilt", ANGLE, [(RightTilt, 1.0)];
        RIGHT_OPEN "right.open", SHARE, [(RightOpen, 1.0)];
        RIGHT_CURVE "right.curve", CURVE, [(RightCurve, 1.0)];
        VOICE "voice", SHARE, [(Voice, 1.0)];
        BODY_X "body.x", POSITION, [(BodyX, 1.0)];
        BODY_Y "body.y", POSITION, [(BodyY, 1.0)];
        BODY_ROTATION "body.rotation", ANGLE, [(BodyRotation, 1.0)];
        BODY_SCALE_X "body.scale_x", SCALE, [(BodyScaleX, 1.0)];
        BODY_SCALE_Y "body.scale_y", SCALE, [(BodyScaleY, 1.0)];
        CAMERA_X "camera.x", POSITION, [(CameraX, 1.0)];
        CAMERA_Y "camera.y", POSITION, [(CameraY, 1.0)];
        CAMERA_ZOOM "camera.zoom", SCALE, [(CameraZoom, 1.0)];
        CAMERA_ROLL "camera.roll", ANGLE, [(CameraRoll, 1.0)];
    }
    others {
        other("state", Field::Text, Drives::Changes);
        other("expression", Field::Text, Drives::Changes);
        other("shape", Field::Text, Drives::Changes);
        other("color", Field::Text, Drives::Changes);
        other("blink", Field::Flag, Drives::Blinks);
        other("caption.text", Field::Text, Drives::Caption);
        other("caption.visible", Field::Flag, Drives::Caption);
    }
}

impl Channel {
    pub fn named(name: &str) -> Option<&'static Self> {
        CHANNELS.iter().find(|channel| channel.name == name)
    }
}
