//! Montages: blocks of states and skin changes, one after another.

use std::collections::BTreeMap;
use std::mem::take;
use std::sync::Arc;

use super::block::{Block, read_clip};
use super::options::{Opt, Use};
use super::settings::Settings;
use super::target::Target;
use super::value::Value;
use super::{clip, limits, skin};
use crate::engine::{RiggedClip, Skin, State};
use crate::error::{Problems, Result, error};
use crate::time::Time;

pub const KEYS: &[&str] = &["skin", "clips", "output", "block"];

/// A checked arrangement of states, with its skin and its own output defaults.
#[derive(Clone, Debug)]
pub struct Montage {
    pub(crate) skin: Skin,
    pub(crate) output: Settings,
    /// Never empty, and the first names a state.
    pub(crate) blocks: Vec<Block>,
    /// They run from 0.
    pub(crate) clips: Vec<Arc<RiggedClip>>,
    /// Whether it is a clip played alone, whose one block is only there to carry it.
    pub(crate) is_clip: bool,
}

impl Montage {
    /// The default cycle: the 14 measured states, 31.2 seconds in all.
    pub fn default_cycle() -> Self {
        Self::of_blocks(State::cycle().map(|state| Block::of_state(state, state.hold())).collect())
    }

    /// One state, for a `duration` of up to 24 hours.
    pub fn of_state(state: State, duration: Time) -> Self {
        Self::of_blocks(vec![Block::of_state(state, duration.clamp(Time::from_nanos(1), Time::LIMIT))])
    }

    /// A clip played over `idle`.
    pub(crate) fn of_clip(clip: RiggedClip) -> Self {
        let block = Block::of_state(State::Idle, clip.clip.duration());
        Self { is_clip: true, ..Self::of_blocks(vec![Block { clip: Some(Arc::new(clip)), ..block }]) }
    }

    /// The same montage, with what `settings` say of clips applied to all of them.
    pub(crate) fn retimed(self: Arc<Self>, settings: &Settings) -> Result<Arc<Self>> {
        if settings.easing.is_none() && settings.max_gap.is_none() && settings.modes.is_none() {
            return Ok(self);
        }
        let is_unused = |name: &str| self.distinct_clips().all(|rigged| rigged.clip.channel(name).is_none());
        if let Some((name, _)) = settings.modes.iter().flatten().find(|(name, _)| is_unused(name)) {
            return Err(error!("no clip here has the channel `{name}`"));
        }
        let retimed =
            self.distinct_clips().map(|old| Ok((Arc::as_ptr(old), Arc::new(clip::retime(old, settings)?))));
        let retimed = retimed.collect::<Result<BTreeMap<_, _>>>()?;
        if retimed.is_empty() {
            return Err(error!("`easing` and `max-gap` are for clips, and there is none here"));
        }
        let mut montage = Self::clone(&self);
        for clip in
            montage.clips.iter_mut().chain(montage.blocks.iter_mut().flat_map(|block| &mut block.clip))
        {
            *clip = retimed[&Arc::as_ptr(clip)].clone();
        }
        Ok(Arc::new(montage))
    }

    /// Lays the blocks end to end.
    pub(super) fn of_blocks(mut blocks: Vec<Block>) -> Self {
        let mut start = Time::ZERO;
        for block in &mut blocks {
            block.start = start;
            start = block.end();
        }
        Self { skin: Skin::default(), output: Settings::default(), blocks, clips: Vec::new(), is_clip: false }
    }

    /// The sum of its blocks.
    pub fn duration(&self) -> Time {
        self.blocks.last().map_or(Time::ZERO, Block::end)
    }

    pub(crate) fn first_state(&self) -> State {
        self.blocks.first().and_then(|block| block.state).unwrap_or(State::Idle)
    }

    pub(super) fn read(table: Value) -> Result<Self> {
        let mut fields = table.table("a montage", KEYS);
        let skin = fields.read("skin", skin::read).unwrap_or_default();
        let clips = fields.read("clips", read_clips).unwrap_or_default();
        let output = fields.read("output", read_output).unwrap_or_default();
        let mut is_first = true;
        let blocks = fields.tables("block", &limits::BLOCKS, |table| Block::read(table, take(&mut is_first)));
        let blocks = fields.problems.check(blocks).unwrap_or_default();
        let montage = Self { skin, output, clips, ..Self::of_blocks(blocks) };
        if montage.duration() > Time::LIMIT {
            fields.reject(
                "block",
                error!("the blocks last {}, which is over the limit of 24 hours", montage.duration()),
            );
        }
        if let Err(too_many) = limits::CHANGES
            .check(montage.placed_clips().all.iter().map(|placed| placed.clip.changes.len()).sum())
        {
            fields.reject("block", too_many);
        }
        let times =
            montage.output.at.iter().flatten().copied().chain(montage.output.from).chain(montage.output.to);
        if let Some(late) =
            times.max().filter(|&late| late > montage.duration() && !montage.blocks.is_empty())
        {
            fields.reject("output", error!("{late} is past the end, at {}", montage.duration()));
        }
        let montage = fields.finish(montage)?;
        if montage.blocks.is_empty() {
            let error =
                error!("a montage needs at least one block").help("add one:\n[[block]]\nstate = \"idle\"");
            return Err(table.blame(error));
        }
        Ok(montage)
    }
}

fn read_output(table: Value) -> Result<Settings> {
    let keys: Vec<_> = Opt::all_for(Use::Output).map(|option| option.name).collect();
    let mut fields = table.table("[output]", &keys);
    let target = Target::read(&mut fields, Opt::all_for(Use::Output));
    let settings =
        fields.finish(target)?.settings().map_err(|error| error.help("a suite can make an output for each"));
    settings
        .and_then(|settings| settings.check_times().map(|()| settings))
        .map_err(|error| table.blame(error))
}

fn read_clips(list: Value) -> Result<Vec<Arc<RiggedClip>>> {
    limits::CLIPS.check(list.items().len()).map_err(|error| list.blame(error))?;
    Problems::collect(list.items().into_iter().map(read_clip))
}
