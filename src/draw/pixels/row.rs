//! One row while it is painted: only the pixels at which its colour may change.

use super::blend::{Blend, composite};
use super::coverage::Span;
use crate::color::{Rgb, Rgba};
use crate::draw::picture::Picture;

/// A set of columns, from 0 to the width itself.
pub struct Marks(Vec<u64>);

impl Marks {
    pub fn new(width: u32) -> Self {
        Self(vec![0; width as usize / 64 + 1])
    }

    #[inline]
    pub fn set(&mut self, x: u32) {
        self.0[x as usize / 64] |= 1 << (x % 64);
    }

    /// The last at or before `x`, else 0.
    #[inline]
    fn up_to(&self, x: u32) -> u32 {
        let (mut index, mut word) = (x / 64, self.0[x as usize / 64] & (u64::MAX >> (63 - x % 64)));
        while word == 0 && index > 0 {
            index -= 1;
            word = self.0[index as usize];
        }
        64 * index + (word | 1).ilog2()
    }

    /// The first after `x`. There must be one.
    #[inline]
    fn after(&self, x: u32) -> u32 {
        let (mut index, mut word) = (x / 64, self.0[x as usize / 64] & (!1 << (x % 64)));
        while word == 0 {
            index += 1;
            word = self.0[index as usize];
        }
        64 * index + word.trailing_zeros()
    }

    /// Takes them all, in order.
    #[inline]
    pub fn drain(&mut self, mut take: impl FnMut(u32)) {
        for (index, word) in (0..).zip(&mut self.0) {
            let mut left = std::mem::take(word);
            while left != 0 {
                take(64 * index + left.trailing_zeros());
                left &= left - 1;
            }
        }
    }
}

pub struct Row {
    starts: Marks,
    /// At each start, and at 0, the colour until the next.
    colors: Vec<Rgba>,
}

impl Row {
    pub fn new(width: u32) -> Self {
        Self { starts: Marks::new(width), colors: vec![Rgba::TRANSPARENT; width as usize + 1] }
    }

    #[inline]
    fn split(&mut self, x: u32) {
        self.colors[x as usize] = self.colors[self.starts.up_to(x) as usize];
        self.starts.set(x);
    }

    #[inline]
    pub fn paint_flat(&mut self, Span { start, end, alpha }: Span, color: Rgb, blend: Blend) {
        self.split(end);
        self.split(start);
        let mut x = start;
        while x < end {
            self.colors[x as usize] = blend.apply(color, alpha, self.colors[x as usize]);
            x = self.starts.after(x);
        }
    }

    /// `color` gives each column's.
    #[inline]
    pub fn paint_shaded(
        &mut self,
        Span { start, end, alpha }: Span,
        color: impl Fn(u32) -> Rgb,
        blend: Blend,
    ) {
        self.split(end);
        self.split(start);
        let mut from = start;
        while from < end {
            let (below, until) = (self.colors[from as usize], self.starts.after(from));
            if !(blend == Blend::Under && below.alpha() == u8::MAX) {
                let mut last = None;
                for x in from..until {
                    let painted = blend.apply(color(x), alpha, below);
                    self.colors[x as usize] = painted;
                    self.starts.0[x as usize / 64] |=
                        u64::from(last.replace(painted) != Some(painted)) << (x % 64);
                }
            }
            from = until;
        }
    }

    /// Adds it to a picture, on a background, and leaves it bare.
    pub fn finish(&mut self, background: Rgba, picture: &mut Picture) {
        let (mut start, colors) = (0, &self.colors);
        self.starts.set(picture.width());
        self.starts.drain(|x| {
            picture.push(x - start, composite(colors[start as usize], background));
            start = x;
        });
        picture.end_row();
        self.colors[0] = Rgba::TRANSPARENT;
    }
}
