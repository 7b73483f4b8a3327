//! One row while it is painted: only the pixels at which its colour may change.

use std::ops::Range;

use super::blend::composite;
use crate::color::Rgba;
use crate::draw::picture::{Picture, Run};

pub struct Row {
    /// A bit for each column at which the colour may change.
    starts: Vec<u64>,
    /// At each start, and at 0, the colour until the next.
    colors: Vec<Rgba>,
    /// Room for `finish` to list the starts at which it does change.
    changes: Vec<(u32, Rgba)>,
}

impl Row {
    pub fn new(width: u32) -> Self {
        let room = width as usize + 2;
        Self {
            starts: vec![0; room / 64 + 1],
            colors: vec![Rgba::TRANSPARENT; room],
            changes: vec![(0, Rgba::TRANSPARENT); room],
        }
    }

    #[inline]
    fn color_at(&self, x: usize) -> Rgba {
        let (mut index, mut word) = (x / 64, self.starts[x / 64] & (u64::MAX >> (63 - x % 64)));
        while word == 0 && index > 0 {
            index -= 1;
            word = self.starts[index];
        }
        self.colors[64 * index + (word | 1).ilog2() as usize]
    }

    #[inline]
    fn split(&mut self, x: usize) {
        self.colors[x] = self.color_at(x);
        self.starts[x / 64] |= 1 << (x % 64);
    }

    /// Each word of `starts` that these columns are in, with their bits in it.
    #[inline]
    fn words(Range { start, end }: Range<usize>) -> impl Iterator<Item = (usize, u64)> {
        (start / 64..(end - 1) / 64 + 1).map(move |index| {
            (
                index,
                (u64::MAX << start.saturating_sub(64 * index))
                    & (u64::MAX >> (64 * index + 64).saturating_sub(end)),
            )
        })
    }

    /// `paint` gives what a colour turns into, anywhere in these columns.
    #[inline(always)]
    pub fn paint_evenly(&mut self, columns: Range<usize>, paint: impl Fn(Rgba) -> Rgba) {
        self.split(columns.end);
        self.split(columns.start);
        for (index, bits) in Self::words(columns) {
            for_each_bit(index, self.starts[index] & bits, |x| self.colors[x] = paint(self.colors[x]));
        }
    }

    /// `paint` gives what the colour in a column turns into.
    #[inline(always)]
    pub fn paint_each(&mut self, columns: Range<usize>, paint: impl Fn(usize, Rgba) -> Rgba) {
        let mut below = self.color_at(columns.start);
        let is_even =
            Self::words(columns.start..columns.end + 1).all(|(index, bits)| self.starts[index] & bits == 0);
        if is_even {
            // Most spans lie on bare canvas or on the body alone, and each of those gets a loop with no test in it.
            self.colors[columns.end] = below;
            let pixels = columns.clone().zip(&mut self.colors[columns.clone()]);
            match below.alpha() {
                0 => pixels.for_each(
                    #[inline(always)]
                    |(x, color)| *color = paint(x, Rgba::TRANSPARENT),
                ),
                u8::MAX => pixels.for_each(
                    #[inline(always)]
                    |(x, color)| *color = paint(x, below.rgb().into()),
                ),
                _ => pixels.for_each(
                    #[inline(always)]
                    |(x, color)| *color = paint(x, below),
                ),
            }
        } else {
            self.split(columns.end);
            for (x, color) in columns.clone().zip(&mut self.colors[columns.clone()]) {
                below =
                    std::hint::select_unpredictable(self.starts[x / 64] >> (x % 64) & 1 == 1, *color, below);
                *color = paint(x, below);
            }
        }
        Self::words(columns.start..columns.end + 1).for_each(|(index, bits)| self.starts[index] |= bits);
    }

    /// Adds it to a picture, on a background, and leaves it bare.
    pub fn finish(&mut self, background: Rgba, picture: &mut Picture) {
        let seen = |color| if background == Rgba::TRANSPARENT { color } else { composite(color, background) };
        let (width, mut last, mut count) = (picture.width() as usize, seen(self.colors[0]), 1);
        self.changes[0] = (0, last);
        self.starts[width / 64] &= !(1 << (width % 64));
        for (index, word) in self.starts.iter_mut().enumerate() {
            for_each_bit(index, std::mem::take(word), |x| {
                // Whether it changes cannot be foreseen, so it is written down either way.
                let color = seen(self.colors[x]);
                self.changes[count] = (x as u32, color);
                (count, last) = (count + usize::from(color != last), color);
            });
        }
        self.changes[count].0 = width as u32;
        picture.push_row(
            self.changes[..=count]
                .windows(2)
                .map(|ends| Run { length: ends[1].0 - ends[0].0, color: ends[0].1 }),
        );
        self.colors[0] = Rgba::TRANSPARENT;
    }
}

#[inline]
fn for_each_bit(index: usize, mut word: u64, mut visit: impl FnMut(usize)) {
    while word != 0 {
        visit(64 * index + word.trailing_zeros() as usize);
        word &= word - 1;
    }
}
