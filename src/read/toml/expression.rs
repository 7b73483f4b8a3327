//! Expressions: built in, or the user's own.

use std::ops::RangeInclusive;

use super::input::Input;
use crate::engine::catalog::NEUTRAL;
use crate::engine::{EyeShape, Face, Gaze};
use crate::error::Result;
use crate::read::keys::{Key, Takes, key};
use crate::read::{names, scalar};

const EYE: &str = "Width and height in ball radii, tilt in degrees, how open from 0 to 1, and if you like its curve from -1 to 1";
const KEYS: &[Key] = &[
    key("gaze", Takes::Numbers(3), "Yaw, pitch and roll, in degrees"),
    key("split", Takes::Number, "Degrees from the gaze to each eye"),
    key("left", Takes::Either(&[Takes::Numbers(4), Takes::Numbers(5)]), EYE),
    key("right", Takes::Either(&[Takes::Numbers(4), Takes::Numbers(5)]), EYE),
];
pub const TAKES: Takes = Takes::Either(&[names::EXPRESSION, Takes::Table(KEYS)]);

/// A built-in name or a table.
pub fn read(value: Input) -> Result<Face> {
    if !value.is_table() {
        return value.parse(names::expression);
    }
    value
        .reader
        .expressions
        .get_or_read_custom(value.identity(), || read_table(value))
        .map_err(|error| value.blame(error))
}

/// An eye that is left out mirrors the other, and anything else is `neutral`'s.
fn read_table(table: Input) -> Result<Face> {
    let mut fields = table.table("an expression", KEYS);
    let gaze = fields.read("gaze", |list| list.numbers([-360.0..=360.0, -360.0..=360.0, -360.0..=360.0]));
    let split = fields.parse("split", |typed| scalar::number_in(typed, 0.0..=60.0));
    let [left, right] = ["left", "right"].map(|side| fields.read(side, read_eye));
    let mirrored = |eye: Option<EyeShape>| eye.map(|eye| EyeShape { tilt: -eye.tilt, ..eye });
    fields.finish(Face {
        gaze: gaze.map_or(NEUTRAL.gaze, |[yaw, pitch, roll]| Gaze { yaw, pitch, roll }),
        split: split.unwrap_or(NEUTRAL.split),
        eyes: left.or(mirrored(right)).zip(right.or(mirrored(left))).map_or(NEUTRAL.eyes, Into::into),
    })
}

/// An eye that is given a curve, even 0, shuts softly.
fn read_eye(list: Input) -> Result<EyeShape> {
    const SIZE: RangeInclusive<f64> = 0.01..=1.5;
    let has_a_curve = list.items()?.len() > 4;
    let [width, height, tilt, open, curve] = if has_a_curve {
        list.numbers([SIZE, SIZE, -360.0..=360.0, 0.0..=1.0, -1.0..=1.0])?
    } else {
        list.numbers([SIZE, SIZE, -360.0..=360.0, 0.0..=1.0])
            .map(|[width, height, tilt, open]| [width, height, tilt, open, 0.0])?
    };
    Ok(EyeShape { width, height, tilt, open, curve, softness: has_a_curve.into() })
}
