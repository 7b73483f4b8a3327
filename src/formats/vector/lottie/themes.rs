//! dotLottie's themes, which keep the avatar visible on a light page and on a dark one.

use serde_json::{Value, json};

use super::keys::Clock;
use super::layers::{BODY_SLOT, EYES_SLOT};
use super::values::color;
use crate::color::Rgb;
use crate::engine::{contrasting, is_lost_on};
use crate::formats::frames::Frames;
use crate::formats::vector::parts::{Part, Property};
use crate::formats::vector::reel::Reel;

/// Each with the page that it is for.
pub const THEMES: [(&str, Rgb); 2] = [("light", Rgb::hex(0xffffff)), ("dark", Rgb::hex(0x1e1e1e))];

/// Only a colour that would be lost changes, and none does on a background of the animation's own.
pub fn of(reel: &Reel, frames: &Frames, page: Rgb) -> Value {
    let (clock, is_on_the_page) = (Clock::of(reel), frames.animation().canvas.background.opaque().is_none());
    let keys = reel.tracks.0.get(&Part::Body).map_or(&[][..], |body| body.keys(Property::Color));
    let shown = Vec::from_iter(keys.iter().map(|key| {
        let (take, time) = reel.source_of(key.time);
        let frame = frames.animations[take].frame(time);
        let body =
            if is_on_the_page && is_lost_on(frame.color, page) { contrasting(page) } else { frame.color };
        [
            body,
            frame
                .paper
                .filter(|&paper| body == frame.color || !is_lost_on(paper, body))
                .unwrap_or(contrasting(body)),
        ]
    }));
    let rule = |(index, id): (usize, &str)| {
        let value = |key: usize| color(&shown[key][index].channels());
        if shown.iter().all(|colors| colors[index] == shown[0][index]) {
            return json!({ "id": id, "type": "Color", "value": value(0) });
        }
        let keyframe = |key: usize| {
            let frame = clock.frame(keys[key].time);
            let hold = keys.get(key + 1).is_none_or(|next| clock.frame(next.time) == frame);
            json!({ "frame": frame, "value": value(key), "hold": hold })
        };
        json!({ "id": id, "type": "Color", "keyframes": Value::from_iter((0..keys.len()).map(keyframe)) })
    };
    json!({ "rules": Value::from_iter([BODY_SLOT, EYES_SLOT].into_iter().enumerate().map(rule)) })
}
