//! What the manifest of a folder of frames says about them.

use std::io::{self, Write};

use serde::Serialize;
use serde_json::{Map, Value, json};

use super::geometry::channels;
use crate::engine::catalog::{EXPRESSIONS, SHAPES};
use crate::engine::{Cue, Paper, Skin};
use crate::input::{ImageFormat, names};
use crate::job::{Animation, Reel, Schedule};
use crate::output::manifest::write_list;

#[derive(Serialize)]
struct FrameEntry<'a> {
    file: &'a str,
    index: u32,
    time: f64,
    state: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<String>,
    #[serde(skip_serializing_if = "Map::is_empty")]
    channels: Map<String, Value>,
}

pub fn describe_frames(
    out: &mut dyn Write,
    files: &[String],
    reel: &Reel,
    animation: &Animation,
    format: ImageFormat,
) -> io::Result<()> {
    write!(out, ",\n  \"settings\": {}", settings(reel, format))?;
    let entries = (0..).zip(files).map(|(index, file)| {
        let cue @ Cue { time, .. } = reel.schedule.cue(index);
        let mut channels = channels(animation, cue);
        channels.retain(|name, _| name.starts_with("meta."));
        FrameEntry {
            file,
            index,
            time: time.seconds(),
            state: animation.state(time).id(),
            id: reel.keyframe_id(index, animation),
            channels,
        }
    });
    write_list(out, "frames", entries)
}

fn settings(Reel { stage, schedule }: &Reel, format: ImageFormat) -> Value {
    let mut settings = json!({
        "format": format.extension(),
        "width": stage.size.width(),
        "height": stage.size.height(),
        "view": stage.view.to_string(),
        "background": stage.background.to_string(),
        "loop": stage.looped,
        "skin": describe_skin(&stage.skin),
    });
    if let Schedule::Even { range, fps, speed, .. } = schedule {
        settings["fps"] = fps.to_string().into();
        settings["speed"] = speed.rate().to_string().into();
        settings["from"] = range.from().seconds().into();
        settings["to"] = range.to().seconds().into();
    }
    settings
}

/// The parts that a skin sets.
pub fn describe_skin(skin: &Skin) -> Value {
    let paper = |paper| match paper {
        Paper::Color(color) => color.to_string(),
        Paper::Transparent => "transparent".into(),
    };
    let parts = [
        ("shape", json!(skin.shape.as_ref().map(|shape| names::id_of(shape, &*SHAPES).unwrap_or("custom")))),
        ("color", json!(skin.color.map(|color| color.to_string()))),
        (
            "expression",
            json!(skin.expression.map(|face| names::id_of(&face, &EXPRESSIONS).unwrap_or("custom"))),
        ),
        ("paper", json!(skin.paper.map(paper))),
        ("badge", json!(skin.badge.map(|color| color.to_string()))),
        ("seed", json!(skin.seed)),
    ];
    parts.into_iter().filter(|(_, value)| !value.is_null()).collect()
}
