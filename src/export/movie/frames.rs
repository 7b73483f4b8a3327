//! The pictures of a movie, at one frame rate and quality.

use std::collections::BTreeMap;

use rayon::prelude::*;

use crate::color::Rgba;
use crate::draw::Picture;
use crate::draw::pixels::composite;
use crate::draw::{Histogram, Quantiser};
use crate::export::Progress;
use crate::input::{MovieFormat, PixelFormat};
use crate::job::{Animation, Movie, Schedule};

#[derive(Clone)]
pub struct Frames<'a> {
    pub animation: &'a Animation,
    pub movie: &'a Movie,
    pub schedule: Schedule,
    /// How far quality is lowered to save bytes: 0 is not at all.
    pub thrift: u8,
    pub progress: Option<&'a dyn Progress>,
}

impl<'a> Frames<'a> {
    pub fn new(animation: &'a Animation, movie: &'a Movie, progress: &'a dyn Progress) -> Self {
        Self { animation, movie, schedule: movie.reel.schedule.clone(), thrift: 0, progress: Some(progress) }
    }

    pub fn frame_done(&self) {
        self.progress.inspect(|progress| progress.frame_done());
    }

    fn is_gif(&self) -> bool {
        self.movie.format == MovieFormat::Pixels(PixelFormat::Gif)
    }

    /// The size of the palette, transparency included; `None` keeps every colour.
    pub fn colors(&self) -> Option<usize> {
        (self.thrift > 0 || self.is_gif()).then(|| 256 >> self.thrift.saturating_sub(1))
    }

    pub fn picture(&self, index: u32) -> Picture {
        let picture = self.animation.paint(self.schedule.cue(index));
        if !self.is_gif() || self.animation.canvas.background.opaque().is_some() {
            return picture;
        }
        picture.recolored(|color| self.in_gif(color))
    }

    /// A GIF's pixel is opaque or not there at all.
    pub fn in_gif(&self, color: Rgba) -> Rgba {
        match (color.alpha(), self.movie.matte) {
            (1.., Some(matte)) => composite(color, matte.into()),
            (128.., None) => color.rgb().into(),
            _ => Rgba::TRANSPARENT,
        }
    }

    /// One palette for the whole movie, so that no colour flickers.
    pub fn quantiser(&self) -> Option<Quantiser> {
        let colors = self.colors()?;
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
            let frame = self.animation.frame(self.schedule.time(index));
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
