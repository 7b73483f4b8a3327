//! A montage's captions, as a whole.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::sync::Arc;

use super::montage::Montage;
use crate::draw::text::{Font, Typesetter};
use crate::error::Result;

impl Montage {
    fn captions(&self) -> impl Iterator<Item = &str> {
        let of_blocks = self.blocks.iter().flat_map(|block| block.caption.as_deref());
        let of_clips = self.distinct_clips().flat_map(|clip| clip.captions()).map(|caption| &**caption);
        let mut last = "";
        of_blocks.chain(of_clips).chain(self.narration.cues().iter().map(|(_, text)| &**text)).filter(
            move |&caption| std::mem::replace(&mut last, caption) != caption && !caption.trim().is_empty(),
        )
    }

    /// One of the fonts must have an outline for each of their characters.
    pub(super) fn check_captions(&self, fonts: &[Font]) -> Result<()> {
        let letters: BTreeSet<char> = self.captions().flat_map(str::chars).collect();
        if letters.is_empty() {
            return Ok(());
        }
        let spaced: String = letters.iter().flat_map(|&letter| [letter, ' ']).collect();
        Typesetter::new(fonts).check(&spaced).map_err(|(letter, error)| {
            let caption = self.captions().find(|caption| caption.contains(letter)).unwrap_or_default();
            error.about(format_args!("the caption `{caption}`"))
        })
    }
}

/// Those that may need the most lines. A recording can have a million, too many to lay out beforehand.
pub fn longest_captions(montages: &[Montage]) -> Arc<[String]> {
    const MEASURED: usize = 500;
    /// About what an extra line is worth.
    const BYTES_IN_A_LINE: usize = 30;
    let mut longest = BTreeSet::new();
    for caption in montages.iter().flat_map(Montage::captions) {
        longest.insert((Reverse(caption.len() + BYTES_IN_A_LINE * caption.lines().count()), caption));
        if longest.len() > MEASURED {
            longest.pop_last();
        }
    }
    longest.into_iter().map(|(_, caption)| caption.into()).collect()
}
