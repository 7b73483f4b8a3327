//! Expressions: built in, or the user's own.

use super::input::Input;
use crate::engine::Face;
use crate::engine::catalog::{NEUTRAL, face};
use crate::error::Result;
use crate::read::keys::{Key, Takes, key};
use crate::read::{names, scalar};

const EYE: &str = "Width and height in ball radii, tilt in degrees, and how open, from 0 to 1";
const KEYS: &[Key] = &[
    key("gaze", Takes::Numbers(3), "Yaw, pitch and roll, in degrees"),
    key("split", Takes::Number, "Degrees from the gaze to each eye"),
    key("left", Takes::Numbers(4), EYE),
    key("right", Takes::Numbers(4), EYE),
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
    let [left, right] = ["left", "right"].map(|side| {
        fields.read(side, |list| list.numbers([0.01..=1.5, 0.01..=1.5, -360.0..=360.0, 0.0..=1.0]))
    });
    let mirrored =
        |eye: Option<[f64; 4]>| eye.map(|[width, height, tilt, open]| [width, height, -tilt, open]);
    let eyes = left.or(mirrored(right)).zip(right.or(mirrored(left)));
    let custom = face(
        gaze.unwrap_or_default(),
        split.unwrap_or(NEUTRAL.split),
        eyes.unwrap_or_default().0,
        eyes.unwrap_or_default().1,
    );
    fields.finish(Face {
        gaze: gaze.map_or(NEUTRAL.gaze, |_| custom.gaze),
        eyes: eyes.map_or(NEUTRAL.eyes, |_| custom.eyes),
        ..custom
    })
}
