//! What a timeline is compiled from: a skin and dated changes.

use std::ops::Range;
use std::sync::Arc;

use super::coloring::{Choosers, Ground};
use super::rig::Clips;
use super::skin::{Change, Skin};
use crate::time::Time;

#[derive(Clone, Debug, Default)]
pub struct TimelineSpec {
    pub skin: Skin,
    pub ground: Ground,
    pub choosers: Choosers,
    /// Of changes at one time, the later in the list wins.
    pub changes: Vec<(Time, Change)>,
    /// Their dated changes are among `changes`.
    pub clips: Clips,
    /// Subtitles, and blocks' captions, each in time order. The first wins, and a clip's caption over both.
    pub captions: [Vec<(Range<Time>, Arc<str>)>; 2],
    pub duration: Time,
    pub looped: Option<Loop>,
}

/// A part of a timeline whose end leads back into its start.
#[derive(Clone, Debug)]
pub struct Loop {
    pub part: Range<Time>,
    /// How long the block that it ends in lasts, even if the part cuts that short; at most the part's own length.
    pub last_block: Time,
}
