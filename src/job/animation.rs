//! A compiled timeline on its canvas.

use std::sync::Arc;

use super::stage::Stage;
use crate::draw::{Canvas, Figure, Picture, Scene, Size, pixels, svg};
use crate::engine::{Frame, State, Timeline};
use crate::input::{Montage, Settings};
use crate::time::Time;

/// A montage, ready to be drawn at any time.
///
/// It is immutable and `Sync`: any thread may ask for any time, in any order, and gets the same
/// bytes. A time outside the animation gives its nearer end, or wraps round if it loops.
#[derive(Debug)]
pub struct Animation {
    timeline: Timeline,
    pub(crate) canvas: Canvas,
}

impl Animation {
    /// Compiles a montage. `settings` take precedence over its own.
    pub fn new(montage: Montage, settings: &Settings) -> Self {
        let settings = settings.clone().or(&montage.output);
        Stage::new(Arc::new(montage), &settings).compile()
    }

    pub(super) fn of(timeline: Timeline, canvas: Canvas) -> Self {
        Self { timeline, canvas }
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
        self.timeline.sample(time)
    }

    /// A self-contained SVG document.
    pub fn svg(&self, time: Time) -> String {
        svg::write(&self.scene(time))
    }

    /// The pixels.
    pub fn picture(&self, time: Time) -> Picture {
        pixels::paint(&self.scene(time))
    }

    pub(crate) fn scene(&self, time: Time) -> Scene {
        Scene::new(self.canvas, vec![Figure::new(&self.frame(time))])
    }

    /// Whether the view cuts off part of the avatar.
    pub(crate) fn is_clipped(&self, time: Time) -> bool {
        let (reach, corner) = (Figure::new(&self.frame(time)).reach(), self.canvas.corner());
        reach.x > corner.x || reach.y > corner.y
    }
}
