//! An export that is compiled and ready for its encoder.

use super::export::Export;
use crate::animation::{Animation, Schedule, Style};
use crate::color::Rgba;
use crate::draw::Picture;

#[derive(Clone)]
pub struct Frames<'a> {
    pub export: &'a Export,
    /// One for each of the export's sequences.
    pub animations: &'a [Animation],
    /// The first sequence's, unless its rate is lowered to save bytes.
    pub schedule: Schedule,
    /// How far quality is lowered to save bytes: 0 is not at all.
    pub thrift: u8,
    /// For a format that cannot hold every colour as it is.
    pub recolor: Option<fn(Rgba, &Style) -> Rgba>,
    /// Called from any thread.
    pub frame_done: &'a (dyn Fn() + Sync),
}

impl<'a> Frames<'a> {
    pub fn new(export: &'a Export, animations: &'a [Animation], frame_done: &'a (dyn Fn() + Sync)) -> Self {
        Self {
            export,
            animations,
            schedule: export.first().schedule.clone(),
            thrift: 0,
            recolor: None,
            frame_done,
        }
    }

    pub fn animation(&self) -> &'a Animation {
        &self.animations[0]
    }

    pub fn picture(&self, index: u32) -> Picture {
        let picture = self.animation().paint(self.schedule.instant(index));
        self.recolor
            .map(|recolor| picture.recolored(|color| recolor(color, &self.animation().style)))
            .unwrap_or(picture)
    }

    pub fn frame_done(&self) {
        (self.frame_done)();
    }
}
