//! What the manifest of a folder of frames says about them.

use std::io::{self, Write};

use serde::Serialize;
use serde_json::{Map, Value, json};

use crate::animation::{Animation, FrameSequence, Schedule};
use crate::engine::SampleTime;
use crate::formats::{ImageFormat, channels};
use crate::output::manifest::write_list;
use crate::read::toml::skin;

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
    sequence: &FrameSequence,
    animation: &Animation,
    format: ImageFormat,
) -> io::Result<()> {
    write!(out, ",\n  \"settings\": {}", settings(sequence, format))?;
    let entries = (0..).zip(files).map(|(index, file)| {
        let instant @ SampleTime { time, .. } = sequence.schedule.instant(index);
        let mut channels = channels(animation, instant);
        channels.retain(|name, _| name.starts_with("meta."));
        FrameEntry {
            file,
            index,
            time: time.seconds(),
            state: animation.state(time).id(),
            id: sequence.keyframe_id(index, animation),
            channels,
        }
    });
    write_list(out, "frames", entries)
}

fn settings(sequence @ FrameSequence { style, schedule, .. }: &FrameSequence, format: ImageFormat) -> Value {
    let mut settings = json!({
        "format": format.extension,
        "width": style.size.width(),
        "height": style.size.height(),
        "view": style.view.to_string(),
        "background": style.background.to_string(),
        "loop": style.looped,
        "skin": skin::describe(&sequence.skin()),
    });
    if let Schedule::Even { range, fps, speed, .. } = schedule {
        settings["fps"] = fps.to_string().into();
        settings["speed"] = speed.rate().to_string().into();
        settings["from"] = range.from().seconds().into();
        settings["to"] = range.to().seconds().into();
    }
    settings
}
