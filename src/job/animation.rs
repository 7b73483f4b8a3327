//! A compiled timeline on its canvas.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::draw::text::Font;
use rayon::prelude::*;

use super::stage::Stage;
use crate::draw::{Canvas, Captions, Figure, Picture, Scene, Size, pixels, svg};
use crate::engine::{Cue, Frame, State, Timeline};
use crate::error::Result;
use crate::input::{Montage, Settings};
use crate::math::{Affine, Point};
use crate::playback::Value;
use crate::time::Time;

/// A montage, ready to be drawn at any time.
///
/// It is immutable and `Sync`: any thread may ask for any time, in any order, and gets the same
/// bytes. A time outside the animation gives its nearer end, or wraps round if it loops.
#[derive(Debug)]
pub struct Animation {
    timeline: Timeline,
    pub(crate) canvas: Canvas,
    captions: Option<Captions>,
}

impl Animation {
    /// Compiles a montage. `settings` take precedence over its own.
    ///
    /// It fails if the font lacks a character of a caption.
    pub fn new(montage: Montage, settings: &Settings) -> Result<Self> {
        let settings = settings.clone().or(&montage.output);
        Ok(Stage::new(Arc::new(montage), &settings)?.compile())
    }

    pub(super) fn of(timeline: Timeline, canvas: Canvas, font: Option<Font>) -> Self {
        Self { timeline, canvas, captions: font.map(|font| Captions::new(font, canvas)) }
    }

    pub(crate) fn set_half_width(&mut self, half_width: f64) {
        self.canvas.half_width = half_width;
        self.captions = self.captions.take().map(|captions| Captions::new(captions.font, self.canvas));
    }

    /// The least that cuts nothing off at any of these times, with a unit to spare for a soft edge.
    pub(super) fn fitting_half_width(&self, times: &[Time]) -> f64 {
        let room = self.canvas.corner() * (1.0 / self.canvas.half_width);
        // A caption's band may take all the height that a tall picture has to spare.
        let room_down = if self.captions.is_some() { 1.0 } else { room.y };
        let needed = |&time: &Time| {
            let reach = self.reach(time);
            (reach.x / room.x).max(reach.y / room_down)
        };
        (times.par_iter().with_min_len(256).map(needed).reduce(|| 0.0, f64::max) + 1.0).ceil()
    }

    /// How long it lasts.
    pub fn duration(&self) -> Time {
        self.timeline.duration()
    }

    /// The size of its pictures.
    pub fn size(&self) -> Size {
        self.canvas.size
    }

    /// The running state; during a fade, the incoming one.
    pub fn state(&self, time: Time) -> State {
        self.timeline.state(time)
    }

    /// The geometry at a time, for drawing it yourself.
    pub fn frame(&self, time: Time) -> Frame {
        self.frame_at(time.into())
    }

    /// A self-contained SVG document.
    pub fn svg(&self, time: Time) -> String {
        svg::write(&self.scene(time.into()))
    }

    /// The pixels.
    pub fn picture(&self, time: Time) -> Picture {
        self.paint(time.into())
    }

    pub(crate) fn frame_at(&self, cue: Cue) -> Frame {
        self.timeline.sample(cue)
    }

    pub(crate) fn channels(&self, cue: Cue) -> BTreeMap<Arc<str>, Value> {
        self.timeline.channels(cue)
    }

    pub(crate) fn landmarks(&self) -> Vec<Time> {
        self.timeline.landmarks()
    }

    pub(crate) fn sample_id(&self, cue: Cue) -> Option<String> {
        self.timeline.sample_id(cue)
    }

    pub(crate) fn paint(&self, cue: Cue) -> Picture {
        pixels::paint(&self.scene(cue))
    }

    pub(crate) fn scene(&self, cue: Cue) -> Scene {
        self.scene_of(&self.frame_at(cue))
    }

    pub(crate) fn scene_of(&self, frame: &Frame) -> Scene {
        let (mut figure, mut labels) = (Figure::new(frame), Vec::new());
        if let Some(captions) = &self.captions {
            figure.placement = figure.placement.then(captions.avatar_placement());
            labels.extend(frame.caption.iter().flat_map(|text| captions.labels(text)));
        }
        Scene { labels, ..Scene::new(self.canvas, vec![figure]) }
    }

    /// A camera cuts the avatar off on purpose, so it does not count.
    fn reach(&self, time: Time) -> Point {
        Figure::new(&Frame { camera: Affine::IDENTITY, ..self.frame(time) }).reach()
    }

    /// Whether the view cuts off part of the avatar.
    pub(crate) fn is_clipped(&self, time: Time) -> bool {
        let (reach, corner) = (self.reach(time), self.canvas.corner());
        reach.x > corner.x || reach.y > corner.y
    }
}
