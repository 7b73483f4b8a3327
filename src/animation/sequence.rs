//! An animation that is not yet compiled, and the times at which to draw it.

use super::compiled::Animation;
use super::montage::Montage;
use super::schedule::Schedule;
use super::style::Style;
use crate::engine::Skin;
use crate::error::{Error, Result};

/// Cheap to hold, so that a suite can check all its targets first and compile each when its turn comes.
#[derive(Clone, Debug)]
pub struct FrameSequence {
    pub montage: Montage,
    pub style: Style,
    pub schedule: Schedule,
}

impl FrameSequence {
    pub fn check(&self) -> Result<()> {
        self.montage.check_captions(&self.style.captions.fonts)
    }

    /// It must have been checked.
    pub fn compile(&self) -> Animation {
        Animation::compile(self.montage.clone(), self.style.clone())
    }

    /// As [`FrameSequence::compile`], with a warning if the view crops any of its frames.
    pub fn compile_and_warn(&self, warn: impl Fn(Error)) -> Animation {
        let animation = self.compile();
        animation
            .check_crop(self.schedule.times())
            .into_iter()
            .chain(self.montage.check_voice())
            .chain(animation.check_caption_size())
            .for_each(warn);
        animation
    }

    pub fn skin(&self) -> Skin {
        self.style.opening_skin(&self.montage)
    }

    /// The id of the keyframe that a frame shows, if frames are keyframes.
    pub fn keyframe_id(&self, frame: u32, animation: &Animation) -> Option<String> {
        matches!(self.schedule, Schedule::Listed { are_keyframes: true, .. })
            .then(|| animation.keyframe_id(self.schedule.instant(frame)))
    }
}
