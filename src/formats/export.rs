//! What an encoder is asked to make.

use std::collections::BTreeSet;

use super::options::Options;
use crate::animation::{Animation, FrameSequence};
use crate::error::{Error, Result, error};

#[derive(Clone, Debug)]
pub struct Export {
    /// Never empty. Only a format that holds a set gets more than one, and they share a canvas.
    pub sequences: Vec<FrameSequence>,
    pub options: Options,
}

impl Export {
    pub fn first(&self) -> &FrameSequence {
        &self.sequences[0]
    }

    pub(super) fn check_names(&self) -> Result<()> {
        let mut names = BTreeSet::new();
        let repeated = self
            .sequences
            .iter()
            .filter_map(|sequence| sequence.montage.name())
            .find(|name| !names.insert(*name));
        repeated.map_or(Ok(()), |name| Err(error!("`{name}` is listed twice")))
    }

    pub fn frame_count(&self) -> usize {
        self.sequences.iter().map(|sequence| sequence.schedule.count() as usize).sum()
    }

    pub fn compile(&self, warn: impl Fn(Error)) -> Vec<Animation> {
        let mut animations: Vec<_> =
            self.sequences.iter().map(|sequence| sequence.compile_and_warn(&warn)).collect();
        // The avatar must keep its size from one animation to the next.

        let half_width = animations.iter().map(|animation| animation.canvas.half_width).fold(0.0, f64::max);
        animations.iter_mut().for_each(|animation| animation.set_half_width(half_width));
        animations
    }
}
