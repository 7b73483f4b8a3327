//! A montage's structure: its spans, chapters, clips, captions and keyframes.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::block::Block;
use super::montage::Montage;
use crate::engine::{Change, Clips, Placement, RiggedClip, SampleTime, State};
use crate::error::{Error, Result, error};
use crate::limits;
use crate::time::Time;

/// A block with what it takes from those before it.
pub struct Span<'a> {
    pub block: &'a Block,
    pub start: Time,
    pub end: Time,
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
        self.blocks.iter().zip(self.edges.windows(2)).scan(
            (State::Idle, ""),
            |(state, label), (block, edges)| {
                *state = block.state.unwrap_or(*state);
                *label = block.label.as_deref().or(block.state.map(State::id)).unwrap_or(label);
                Some(Span { block, start: edges[0], end: edges[1], state: *state, label })
            },
        )
    }

    /// One for each block that names a state or a label. A name that repeats gets a number. In a set, it is all one.
    pub(crate) fn chapters(&self) -> Vec<Chapter> {
        if let Some(name) = self.name() {
            return vec![Chapter { name: name.into(), start: Time::ZERO, end: self.duration() }];
        }
        let labels: BTreeSet<_> = self.spans().map(|span| span.label).collect();
        let (mut chapters, mut uses) = (Vec::<Chapter>::new(), BTreeMap::new());
        for Span { block, label, start, end, .. } in self.spans() {
            match chapters.last_mut() {
                Some(running) if block.state.is_none() && block.label.is_none() => running.end = end,
                _ => {
                    let numbers = uses.entry(label).or_insert(1..);
                    let mut names = numbers
                        .map(|number| if number == 1 { label.into() } else { format!("{label}-{number}") });
                    let name = names
                        .find(|name| name == label || !labels.contains(name.as_str()))
                        .unwrap_or_default();
                    chapters.push(Chapter { name, start, end });
                }
            }
        }
        chapters
    }

    pub(crate) fn placed_clips(&self) -> Clips {
        let duration = self.duration();
        let start = Time::ZERO - self.start();
        let voice = self.narration.sound.iter().map(|sound| &sound.voice);
        let running = voice
            .chain(&self.clips)
            .filter(|clip| self.is_the_voice(&clip.0) || start + clip.duration() > Time::ZERO);
        let across = Vec::from_iter(running.map(|clip| Placement {
            start,
            end: if self.is_the_voice(&clip.0) { duration } else { (start + clip.duration()).min(duration) },
            clip: clip.0.clone(),
        }));
        let on_blocks = self.spans().filter_map(|Span { block, start, end, .. }| {
            Some(Placement { start, end, clip: block.clip.clone()?.0 })
        });
        Clips { first_on_block: across.len(), all: across.into_iter().chain(on_blocks).collect(), duration }
    }

    /// Unlike other clips, it is held to the end, so that silence follows the sound.
    fn is_the_voice(&self, clip: &Arc<RiggedClip>) -> bool {
        self.narration.sound.as_ref().is_some_and(|sound| Arc::ptr_eq(&sound.voice.0, clip))
    }

    /// A warning if a clip has a `voice`, and no state here would show it.
    pub(super) fn check_voice(&self) -> Option<Error> {
        let has_a_voice =
            self.narration.sound.is_some() || self.distinct_clips().any(|clip| clip.has("voice"));
        let of_clips =
            self.distinct_clips().flat_map(|clip| clip.changes.iter().map(|(.., change)| change.clone()));
        let mut changes = self.blocks.iter().flat_map(Block::changes).chain(of_clips);
        let is_heard = self.member.is_some()
            || changes.any(|change| matches!(change, Change::State(State::Speaking | State::Listening)));
        (has_a_voice && !is_heard).then(|| {
            error!("audio, and a clip's `voice`, move the avatar only in `speaking` and `listening`")
                .help("give a block one of those states, or give a clip a `state` channel")
        })
    }

    /// In time order: the clips' samples and, unless this is a clip played alone, each block's start and the end.
    pub(crate) fn keyframes(&self) -> Result<Vec<SampleTime>> {
        let edges = self.edges.iter().copied().filter(|_| !self.is_clip);
        let mut instants: Vec<SampleTime> = edges.map(SampleTime::from).collect();
        let placed = self.placed_clips().all;
        for (index, &Placement { start, end, ref clip }) in
            (0..).zip(&placed).filter(|(_, placed)| !self.is_the_voice(&placed.clip))
        {
            let times =
                clip.clip.samples().times.iter().map(|&time| start + time).take_while(|&time| time <= end);
            instants.extend(
                (0..).zip(times).map(|(sample, time)| SampleTime { time, sample: Some((index, sample)) }),
            );
            limits::SAMPLES.check(instants.len().saturating_sub(self.blocks.len() + 1))?;
        }
        // At one time, a block's clip ends before the next block starts, and that before its own clip.
        instants.sort_by_key(|instant| {
            (
                instant.time,
                instant
                    .sample
                    .map_or(1, |(index, _)| if placed[index as usize].end == instant.time { 0 } else { 2 }),
            )
        });
        Ok(instants)
    }

    /// The id of a keyframe that is no clip's sample.
    pub(crate) fn edge_id(&self, time: Time) -> String {
        match self.edges[..self.blocks.len()].binary_search(&time) {
            Ok(index) => format!("block-{}", index + 1),
            Err(_) => "end".into(),
        }
    }
}
