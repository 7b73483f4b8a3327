//! A montage's structure: its spans, chapters, clips, captions and keyframes.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::block::Block;
use super::limits;
use super::montage::Montage;
use crate::engine::{Clips, Cue, Placement, RiggedClip, State};
use crate::error::Result;
use crate::time::Time;

/// A block with what it takes from those before it.
pub struct Span<'a> {
    pub block: &'a Block,
    pub state: State,
    pub label: &'a str,
}

/// A named stretch of a montage: an animation in an atlas, or a marker.
pub struct Chapter {
    pub name: String,
    pub start: Time,
    pub end: Time,
}

impl Montage {
    /// A block with neither a label nor a state carries on the label before it.
    pub(crate) fn spans(&self) -> impl Iterator<Item = Span<'_>> {
        self.blocks.iter().scan((State::Idle, ""), |(state, label), block| {
            *state = block.state.unwrap_or(*state);
            *label = block.label.as_deref().or(block.state.map(State::id)).unwrap_or(label);
            Some(Span { block, state: *state, label })
        })
    }

    /// One for each block that names a state or a label. A name that repeats gets a number.
    pub(crate) fn chapters(&self) -> Vec<Chapter> {
        let labels: BTreeSet<_> = self.spans().map(|span| span.label).collect();
        let (mut chapters, mut uses) = (Vec::<Chapter>::new(), BTreeMap::new());
        for Span { block, label, .. } in self.spans() {
            match chapters.last_mut() {
                Some(running) if block.state.is_none() && block.label.is_none() => running.end = block.end(),
                _ => {
                    let numbers = uses.entry(label).or_insert(1..);
                    let mut names = numbers
                        .map(|number| if number == 1 { label.into() } else { format!("{label}-{number}") });
                    let name = names
                        .find(|name| name == label || !labels.contains(name.as_str()))
                        .unwrap_or_default();
                    chapters.push(Chapter { name, start: block.start, end: block.end() });
                }
            }
        }
        chapters
    }

    pub(crate) fn placed_clips(&self) -> Clips {
        let duration = self.duration();
        let across = self.clips.iter().map(|clip| Placement {
            start: Time::ZERO,
            end: clip.clip.duration().min(duration),
            clip: clip.clone(),
        });
        let on_blocks = self.blocks.iter().filter_map(|block| {
            Some(Placement { start: block.start, end: block.end(), clip: block.clip.clone()? })
        });
        Clips { all: across.chain(on_blocks).collect(), first_on_block: self.clips.len(), duration }
    }

    /// Each clip once, however many blocks use it.
    pub(crate) fn distinct_clips(&self) -> impl Iterator<Item = &Arc<RiggedClip>> {
        let mut seen = BTreeSet::new();
        self.clips
            .iter()
            .chain(self.blocks.iter().flat_map(|block| &block.clip))
            .filter(move |clip| seen.insert(Arc::as_ptr(clip)))
    }

    pub(crate) fn captions(&self) -> impl Iterator<Item = &Arc<str>> {
        let all = self
            .blocks
            .iter()
            .flat_map(|block| &block.caption)
            .chain(self.distinct_clips().flat_map(|clip| clip.captions()));
        all.filter(|caption| !caption.trim().is_empty())
    }

    /// In time order: the clips' samples and, unless this is a clip played alone, each block's start and the end.
    pub(crate) fn keyframes(&self) -> Result<Vec<Cue>> {
        let edges =
            self.blocks.iter().map(|block| block.start).chain([self.duration()]).filter(|_| !self.is_clip);
        let mut cues: Vec<Cue> = edges.map(Cue::from).collect();
        let placed = self.placed_clips().all;
        for (index, &Placement { start, end, ref clip }) in (0..).zip(&placed) {
            let times =
                clip.clip.samples().times.iter().map(|&time| start + time).take_while(|&time| time <= end);
            cues.extend((0..).zip(times).map(|(sample, time)| Cue { time, sample: Some((index, sample)) }));
            limits::SAMPLES.check(cues.len().saturating_sub(self.blocks.len() + 1))?;
        }
        // At one time, a block's clip ends before the next block starts, and that before its own clip.
        cues.sort_by_key(|cue| {
            (
                cue.time,
                cue.sample.map_or(1, |(index, _)| if placed[index as usize].end == cue.time { 0 } else { 2 }),
            )
        });
        Ok(cues)
    }

    /// The id of a keyframe that is no clip's sample.
    pub(crate) fn edge_id(&self, time: Time) -> String {
        match self.blocks.binary_search_by_key(&time, |block| block.start) {
            Ok(index) => format!("block-{}", index + 1),
            Err(_) => "end".into(),
        }
    }
}
