//! An animation as SVG elements whose attributes move, whichever format it came from.

use std::collections::BTreeMap;

use super::track::{Track, Value};

pub struct Motion {
    pub size: [u32; 2],
    pub seconds: f64,
    pub repeats: bool,
    /// The content of an `<svg>` that shows `view_box`.
    pub root: Element,
    pub view_box: String,
    /// When each marker ends, and its name.
    pub markers: Vec<(f64, String)>,
    /// What is not drawn, by what to call it.
    pub extras: BTreeMap<String, Vec<u8>>,
}

#[derive(Default)]
pub struct Element {
    pub tag: String,
    /// The name of the part that it and its children draw.
    pub part: Option<String>,
    /// Each step of the transform is one, in order, under its function's name.
    pub attributes: Vec<(String, Track)>,
    pub children: Vec<Self>,
}

pub const TRANSFORMS: [&str; 4] = ["translate", "rotate", "scale", "matrix"];

impl Element {
    pub fn new(tag: &str, children: Vec<Self>) -> Self {
        Self { tag: tag.into(), children, ..Self::default() }
    }

    pub fn with(mut self, name: &str, track: impl Into<Track>) -> Self {
        self.attributes.push((name.into(), track.into()));
        self
    }

    pub fn with_text(self, name: &str, text: &str) -> Self {
        self.with(name, Value::text(text))
    }

    /// `None` while it cannot be seen.
    pub fn values_at(&self, seconds: f64) -> Option<Vec<(&str, Value)>> {
        let hides = |(name, track): &(String, Track)| match name.as_str() {
            "opacity" => track.at(seconds).numbers.iter().all(|&opacity| opacity < 0.01),
            "display" => track.at(seconds).pattern == "none",
            _ => false,
        };
        (!self.attributes.iter().any(hides))
            .then(|| self.attributes.iter().map(|(name, track)| (name.as_str(), track.at(seconds))).collect())
    }
}
