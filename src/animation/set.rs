//! Sets: several named animations, each of which opens on its own pose and loops by itself or plays once.

use std::mem::discriminant;
use std::sync::Arc;

use super::block::Block;
use super::chapters::Chapter;
use super::montage::{Member, Montage};
use super::style::{Shown, Style};
use crate::engine::{Change, Clips, State};
use crate::time::Time;

impl Montage {
    pub(crate) fn with_member(self, member: Member) -> Self {
        Self { member: Some(Arc::new(member)), ..self }
    }

    /// The whole of it, as one of a set.
    pub(crate) fn named(self, name: impl Into<String>) -> Self {
        self.with_member(Member { name: name.into(), ..Member::default() })
    }

    pub(crate) fn name(&self) -> Option<&str> {
        self.member.as_ref().map(|member| member.name.as_str())
    }

    /// A state, as one of a set.
    pub(crate) fn member_of_state(state: State, duration: Time) -> Self {
        Self::of_state(state, duration).named(state.id())
    }

    /// The style that it is drawn in, as one of a set that has `style`.
    pub(crate) fn style_in_set(&self, style: &Style) -> Style {
        let looped = style.looped && (style.loops_everything || !self.plays_once());
        Style { looped, shown: self.fixed_times().unwrap_or(Shown::Whole), ..style.clone() }
    }

    pub(crate) fn fixed_times(&self) -> Option<Shown> {
        Some(Shown::Times(self.member.as_ref()?.times.as_deref()?.into()))
    }

    pub(crate) fn plays_once(&self) -> bool {
        let tells_a_story = || self.spans().all(|span| matches!(span.state, State::Success | State::Error));
        self.member.is_some() && self.blocks[0].once.unwrap_or_else(tells_a_story)
    }

    /// Each labelled part alone, in the skin that it has by then.
    pub(crate) fn parts(&self) -> Vec<Self> {
        if let Some(stem) = &self.stem {
            return vec![self.clone().named(&**stem)];
        }
        let mut changes = self.changes(&self.placed_clips());
        changes.sort_by_key(|&(time, _)| time);
        let mut changes = changes.into_iter().peekable();
        // What is dated 0 opens each part too, where it gives way to the same options.
        let (mut opening, mut inherited) = (Block::default(), Vec::new());
        let part = |Chapter { name, start, end }| {
            while let Some((time, change)) = changes.next_if(|(time, _)| *time <= start) {
                match change {
                    Change::State(state) => opening.state = Some(state),
                    _ if time > Time::ZERO => {
                        inherited.retain(|old| discriminant(old) != discriminant(&change));
                        inherited.push(change);
                    }
                    Change::Shape(shape) => opening.shape = Some(shape),
                    Change::Expression(face) => opening.expression = Some(face),
                    Change::Color(color) => opening.color = Some(color),
                    Change::Look(look) => opening.look = Some(look),
                }
            }
            let [first, last] = [start, end].map(|time| self.edges.partition_point(|&edge| edge < time));
            let mut blocks = self.blocks[first..last].to_vec();
            let Block { state, shape, expression, color, look, .. } = opening.clone();
            let once = blocks.iter().find_map(|block| block.once);
            blocks[0] = Block { state, shape, expression, color, look, once, ..blocks[0].clone() };
            Self {
                skin: self.skin.clone(),
                clips: self.clips.clone(),
                narration: self.narration.clone(),
                ..Self::of_blocks(blocks)
            }
            .with_member(Member { name, inherited: inherited.clone(), start, times: None })
        };
        self.chapters().into_iter().map(part).collect()
    }

    /// What blocks and clips change, and when. Of two at one time, the later in the list wins.
    pub(super) fn changes(&self, clips: &Clips) -> Vec<(Time, Change)> {
        let of_blocks =
            self.spans().flat_map(|span| span.block.changes().map(move |change| (span.start, change)));
        let [closing, within] = clips.changes();
        closing.into_iter().chain(of_blocks).chain(within).filter(|(time, _)| *time >= Time::ZERO).collect()
    }
}
