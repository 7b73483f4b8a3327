//! A compiled timeline on its canvas.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::anchor::Anchor;
use super::montage::Montage;
use super::style::{Style, View};
use crate::draw::scene::{Figure, Scene};
use crate::draw::{Canvas, Captions, Picture, Size, pixels, svg};
use crate::engine::{Frame, SampleTime, State, Timeline};
use crate::error::{Error, Warning, error};
use crate::math::Affine;
use crate::playback::Value;
use crate::time::{Rate, Time};

/// A montage, ready to be drawn at any time.
///
/// It is immutable and `Sync`: any thread may ask for any time, in any order, and gets the same
/// bytes. A time outside the animation gives its nearer end, or wraps round if it loops.
#[derive(Debug)]
pub struct Animation {
    pub(crate) montage: Montage,
    pub(crate) style: Style,
    pub(super) timeline: Timeline,
    pub(crate) canvas: Canvas,
    pub(super) captions: Option<Captions>,
}

impl Animation {
    pub(crate) fn set_half_width(&mut self, half_width: f64) {
        if self.captions.is_none() || half_width != self.canvas.half_width {
            let Style { captions, longest_captions: texts, .. } = &self.style;
            self.canvas.half_width = half_width;
            self.captions = (!texts.is_empty()).then(|| Captions::new(captions, self.canvas, texts));
        }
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

    /// The time of each frame at a rate, from 0 to just before the end, as `botctl render` has them.
    pub fn times(&self, fps: Rate) -> impl Iterator<Item = Time> + use<> {
        let duration = self.duration();
        (0..u32::MAX).map(move |index| fps.time_of(index, Rate::ONE)).take_while(move |&time| time < duration)
    }

    /// The geometry of each frame at a rate.
    pub fn frames(&self, fps: Rate) -> impl Iterator<Item = Frame> {
        self.times(fps).map(|time| self.frame(time))
    }

    /// The pixels of each frame at a rate.
    pub fn pictures(&self, fps: Rate) -> impl Iterator<Item = Picture> {
        self.times(fps).map(|time| self.picture(time))
    }

    /// What reading its montage and its settings turned up.
    pub fn warnings(&self) -> &[Warning] {
        self.montage.warnings()
    }

    /// A self-contained SVG document.
    pub fn svg(&self, time: Time) -> String {
        svg::write(&self.scene(time.into()))
    }

    /// The pixels.
    pub fn picture(&self, time: Time) -> Picture {
        self.paint(time.into())
    }

    pub(crate) fn frame_at(&self, instant: SampleTime) -> Frame {
        self.timeline.sample(instant)
    }

    pub(crate) fn channels(&self, instant: SampleTime) -> BTreeMap<Arc<str>, Value> {
        self.timeline.channels(instant)
    }

    pub(crate) fn landmarks(&self) -> Vec<Time> {
        self.timeline.landmarks()
    }

    /// A clip sample's own id, or else that of the block edge at its time.
    pub(crate) fn keyframe_id(&self, instant: SampleTime) -> String {
        self.timeline.sample_id(instant).unwrap_or_else(|| self.montage.edge_id(instant.time))
    }

    pub(crate) fn paint(&self, instant: SampleTime) -> Picture {
        pixels::paint(&self.scene(instant))
    }

    pub(crate) fn scene(&self, instant: SampleTime) -> Scene {
        self.scene_of(&self.frame_at(instant))
    }

    /// Takes the avatar's units to the canvas's: to its place, and out of the captions' way.
    pub(super) fn avatar_placement(&self) -> Affine {
        let (place, half_width) = (self.style.place, self.canvas.half_width);
        // A view wider than the stage is mostly margin, which would keep the avatar from the edge.
        let has_a_margin = matches!(self.style.view, View::HalfWidth(_)) && place != Anchor::Center;
        let reach = if has_a_margin { half_width.min(View::STAGE) } else { half_width };
        match &self.captions {
            None if place == Anchor::Center => Affine::IDENTITY,
            captions => place.placement(
                &self.canvas,
                reach,
                captions.as_ref().map_or(self.canvas.corner().y, Captions::top),
            ),
        }
    }

    pub(super) fn check_caption_size(&self) -> Option<Error> {
        let pixels =
            self.captions.as_ref().filter(|captions| captions.is_smaller_than_chosen)?.size_in_pixels();
        Some(error!("at the chosen size the longest caption does not fit, so all are set at {pixels:.0} px"))
    }

    pub(crate) fn scene_of(&self, frame: &Frame) -> Scene {
        let mut figure = Figure::new(frame);
        figure.placement = figure.placement.then(self.avatar_placement());
        let labels = self
            .captions
            .iter()
            .zip(&frame.caption)
            .flat_map(|(captions, text)| captions.labels(text))
            .collect();
        Scene { labels, ..Scene::new(self.canvas, vec![figure]) }
    }
}
