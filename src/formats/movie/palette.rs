//! Chooses a movie's palette from the frames that tell most.

use std::collections::BTreeMap;

use rayon::prelude::*;

use crate::draw::{Histogram, Quantiser};
use crate::formats::frames::Frames;

/// The size of the palette, transparency included; `None` keeps every colour.
pub fn palette_size(thrift: u8) -> Option<usize> {
    thrift.checked_sub(1).map(|halvings| 256 >> halvings)
}

pub fn describe_colors(thrift: u8) -> String {
    palette_size(thrift).map_or("full colour".into(), |colors| format!("{colors} colours"))
}

impl Frames<'_> {
    /// One palette for the whole movie, so that no colour flickers.
    pub fn quantiser(&self) -> Option<Quantiser> {
        let colors = palette_size(self.thrift)?;
        let histograms = self
            .telling_frames()
            .into_par_iter()
            .map(|(index, weight)| Histogram::of(&self.picture(index), weight));
        Some(Quantiser::new(histograms.reduce(Histogram::default, Histogram::merged), colors))
    }

    /// Some frames of each kind of colouring, however brief, each with how many frames it stands for.
    fn telling_frames(&self) -> Vec<(u32, u64)> {
        const MOST_KINDS: usize = 200;
        const MOST_OF_A_KIND: usize = 24;
        let count = self.schedule.count();
        let colors_in = |index| {
            let frame = self.animation().frame(self.schedule.time(index));
            let arcs = frame.arcs.first().map(|arc| (arc.colors[0].0, (arc.opacity * 3.0) as u8));
            (
                frame.color.0,
                frame.paper.map(|paper| paper.0),
                frame.badge.is_some(),
                frame.dots.is_empty(),
                frame.caption.is_some(),
                arcs,
            )
        };
        let kinds: Vec<_> = (0..count).into_par_iter().map(colors_in).collect();
        let mut by_kind: BTreeMap<_, Vec<u32>> = BTreeMap::new();
        (0..).zip(kinds).for_each(|(index, kind)| by_kind.entry(kind).or_default().push(index));
        let mut by_kind: Vec<_> = by_kind.into_iter().collect();
        by_kind.sort_by_key(|(_, frames)| std::cmp::Reverse(frames.len()));

        let mut chosen = Vec::new();
        for ((.., arcs), frames) in by_kind.iter().take(MOST_KINDS) {
            // Arcs bring most of the colours.
            let stride = frames.len().div_ceil(MOST_OF_A_KIND).max(if arcs.is_some() { 2 } else { 7 });
            chosen.extend(frames.chunks(stride).map(|alike| (alike[alike.len() / 2], alike.len() as u64)));
        }
        chosen
    }
}
