//! Writes `botctl-manifest.json`, the record of what a folder holds.

use std::io::{self, Write};
use std::path::Path;

use serde::Serialize;
use serde_json::{Map, Value, json};

use super::Sink;
use super::geometry::channels;
use crate::engine::catalog::{EXPRESSIONS, SHAPES};
use crate::engine::{Cue, Paper, Skin};
use crate::error::{Error, Result};
use crate::input::manifest::{FILE_NAME, FORMAT};
use crate::input::{ImageFormat, names};
use crate::job::{Animation, Reel, Schedule};

pub struct Manifest<'a> {
    files: &'a [String],
    sequence: Option<(&'a Reel, &'a Animation, ImageFormat)>,
}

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

impl<'a> Manifest<'a> {
    pub fn of_sequence(
        files: &'a [String],
        reel: &'a Reel,
        animation: &'a Animation,
        format: ImageFormat,
    ) -> Self {
        Self { files, sequence: Some((reel, animation, format)) }
    }

    pub fn of_files(files: &'a [String]) -> Self {
        Self { files, sequence: None }
    }

    pub fn deliver(&self, sink: &dyn Sink, folder: &Path) -> Result<()> {
        sink.close_folder(folder, self.files)?;
        let path = folder.join(FILE_NAME);
        sink.stream(&path, &mut |out| self.write(out).map_err(|cause| Error::io("write", &path, &cause)))
    }

    /// One entry a line, so that it diffs well.
    fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        write!(out, "{{\n  \"format\": {FORMAT}")?;
        if let Some((reel, animation, format)) = self.sequence {
            write!(out, ",\n  \"settings\": {}", settings(reel, format))?;
            let entries = (0..).zip(self.files).map(|(index, file)| {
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
            write_list(out, "frames", entries)?;
        }
        write_list(out, "files", self.files.iter())?;
        writeln!(out, "\n}}")
    }
}

fn write_list(out: &mut dyn Write, key: &str, items: impl Iterator<Item = impl Serialize>) -> io::Result<()> {
    write!(out, ",\n  \"{key}\": [")?;
    for (index, item) in items.enumerate() {
        write!(out, "{}\n    {}", if index == 0 { "" } else { "," }, serde_json::to_string(&item)?)?;
    }
    write!(out, "\n  ]")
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
