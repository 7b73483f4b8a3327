//! Montages: blocks of states and skin changes, one after another.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::block::Block;
use super::clip::{Clip, ClipTiming};
use super::narration::Narration;

use super::style::Style;
use crate::engine::{Change, RiggedClip, Skin, State};
use crate::error::{ErrorKind, Result, Warning, error};
use crate::limits;
use crate::time::Time;

/// A checked arrangement of blocks, with its skin. Cheap to clone.
#[derive(Clone, Debug)]
pub struct Montage {
    pub(crate) skin: Skin,
    /// Never empty, and the first names a state.
    pub(crate) blocks: Arc<[Block]>,
    /// When each block starts, and then when the last ends.
    pub(crate) edges: Arc<[Time]>,
    /// They run from 0.
    pub(crate) clips: Vec<Clip>,
    pub(crate) narration: Narration,
    /// Whether it is a clip played alone, whose one block is only there to carry it.
    pub(crate) is_clip: bool,
    /// The stem of the file that it was read from, if it is a clip, which has no label of its own.
    pub(crate) stem: Option<Arc<str>>,
    /// Its place in a set, if it is one of a set's animations.
    pub(crate) member: Option<Arc<Member>>,
    /// What it asks to be drawn in, if it does.
    pub(crate) style: Option<Box<Style>>,
    pub(crate) warnings: Vec<Warning>,
}

/// What a montage has as one of a set.
#[derive(Clone, Debug, Default)]
pub struct Member {
    pub name: String,
    /// What had been changed by the time that it starts. Unlike the skin, no option replaces these.
    pub inherited: Vec<Change>,
    /// How long the montage's own clips had run by then.
    pub start: Time,
    /// Its only frames, if its format fixes them.
    pub times: Option<Vec<Time>>,
}

impl Montage {
    /// Lays blocks end to end. It fails if there is none, if one is not valid, or if they pass a limit.
    pub fn new(blocks: impl IntoIterator<Item = Block>) -> Result<Self> {
        let blocks: Vec<_> = blocks.into_iter().take(limits::BLOCKS.most + 1).collect();
        limits::BLOCKS.check(blocks.len())?;
        (1..).zip(&blocks).try_for_each(|(number, block)| {
            block.check().map_err(|error| error.about(format_args!("block {number}")))
        })?;
        let montage = Self::of_blocks(blocks);
        match montage.duration() {
            Time::ZERO => Err(error!("a montage needs at least one block")),
            length if length > Time::LIMIT => {
                Err(error!("the blocks last {length}, which is over the limit of 24 hours")
                    .of_kind(ErrorKind::Limit))
            }
            _ => montage.with_clips([]),
        }
    }

    /// The default cycle: the 14 measured states, 31.2 seconds in all.
    pub fn default_cycle() -> Self {
        Self::of_blocks(State::cycle().map(Block::of_state).collect())
    }

    /// One state, for a `duration` of up to 24 hours.
    pub fn of_state(state: State, duration: Time) -> Self {
        Self::of_blocks(vec![Block {
            duration: duration.clamp(Time::from_nanos(1), Time::LIMIT),
            ..Block::of_state(state)
        }])
    }

    /// A clip played over `idle`.
    pub fn of_clip(clip: Clip) -> Self {
        let block = Block::lasting(clip.duration());
        Self { is_clip: true, ..Self::of_blocks(vec![Block { clip: Some(clip), ..block }]) }
    }

    pub(crate) fn of_blocks(mut blocks: Vec<Block>) -> Self {
        blocks.first_mut().into_iter().for_each(|first| _ = first.state.get_or_insert(State::Idle));
        let ends = blocks.iter().scan(Time::ZERO, |end, block| {
            *end = *end + block.duration;
            Some(*end)
        });
        let edges = [Time::ZERO].into_iter().chain(ends).collect();
        Self {
            skin: Skin::default(),
            blocks: blocks.into(),
            edges,
            clips: Vec::new(),
            narration: Narration::default(),
            is_clip: false,
            stem: None,
            member: None,
            style: None,
            warnings: Vec::new(),
        }
    }

    /// The same blocks, opening in this skin.
    pub fn with_skin(self, skin: Skin) -> Self {
        Self { skin, ..self }
    }

    /// The same blocks, with these clips running from 0. It fails if they pass a limit.
    pub fn with_clips(self, clips: impl IntoIterator<Item = Clip>) -> Result<Self> {
        let montage = Self { clips: clips.into_iter().collect(), ..self };
        limits::CLIPS.check(montage.clips.len())?;
        limits::CHANGES.check(montage.all_clips().map(|clip| clip.0.changes.len()).sum())?;
        Ok(montage)
    }

    /// The sum of its blocks.
    pub fn duration(&self) -> Time {
        self.edges.last().copied().unwrap_or_default()
    }

    /// What reading it turned up, such as a channel that is clamped.
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }

    /// How long its narration, and the clips that run across it, have run when it starts.
    pub(crate) fn start(&self) -> Time {
        self.member.as_ref().map_or(Time::ZERO, |member| member.start)
    }

    pub(crate) fn first_state(&self) -> State {
        self.blocks.first().and_then(|block| block.state).unwrap_or(State::Idle)
    }

    pub(crate) fn has_clips(&self) -> bool {
        self.all_clips().next().is_some()
    }

    fn all_clips(&self) -> impl Iterator<Item = &Clip> {
        self.clips.iter().chain(self.blocks.iter().flat_map(|block| &block.clip))
    }

    /// Each clip once, however many blocks use it.
    pub(crate) fn distinct_clips(&self) -> impl Iterator<Item = &Arc<RiggedClip>> {
        let mut seen = BTreeSet::new();
        self.all_clips().map(|clip| &clip.0).filter(move |clip| seen.insert(Arc::as_ptr(clip)))
    }

    /// The same montage, with `timing` applied to all its clips.
    pub(crate) fn retimed(mut self, timing: &ClipTiming) -> Result<Self> {
        if *timing == ClipTiming::default() {
            return Ok(self);
        }
        let is_unused = |name: &str| self.distinct_clips().all(|rigged| rigged.clip.channel(name).is_none());
        if let Some((name, _)) = timing.modes.iter().find(|(name, _)| is_unused(name)) {
            return Err(error!("no clip here has the channel `{name}`"));
        }
        let retimed = self.distinct_clips().map(|old| Ok((Arc::as_ptr(old), timing.apply(old)?)));
        let retimed = retimed.collect::<Result<BTreeMap<_, _>>>()?;
        if retimed.is_empty() {
            return Err(error!("`easing` and `max-gap` are for clips, and there is none here"));
        }
        let on_blocks = Arc::make_mut(&mut self.blocks).iter_mut().flat_map(|block| &mut block.clip);
        for clip in self.clips.iter_mut().chain(on_blocks) {
            *clip = retimed[&Arc::as_ptr(&clip.0)].clone();
        }
        Ok(self)
    }
}
