//! One row while it is painted: only the tiles in which its colour may change.

use std::hint::select_unpredictable;
use std::ops::Range;

use wide::u32x4;

use super::coverage::{TILE, for_each_bit};
use crate::color::Rgba;
use crate::draw::picture::{Picture, Run};

/// A tile's pixels, and then the colour from there to the next tile that is open.
type Cell = [u32x4; 2];

pub struct Row {
    /// A bit for each cell that is open.
    marks: Vec<u64>,
    /// The first lies before the picture, and is always open. So a tile's cell is one past its column.
    cells: Vec<Cell>,
    /// Room for `finish` to list where the colour does change.
    changes: Vec<[u32; 2]>,
}

impl Row {
    /// A shape's tiles may go a few past the picture.
    const SPARE: usize = 6;

    pub fn new(width: u32) -> Self {
        let columns = width as usize / TILE + Self::SPARE;
        let mut marks = vec![0; columns / 64 + 1];
        marks[0] = 1;
        Self { marks, cells: vec![Cell::default(); columns], changes: vec![[0; 2]; (columns + 3) * TILE] }
    }

    pub fn columns(&self) -> Range<usize> {
        0..self.cells.len() - 1
    }

    /// A tile's pixels, to paint on.
    #[inline(always)]
    pub fn open(&mut self, column: usize) -> &mut u32x4 {
        let cell = column + 1;
        let (mut index, bit) = (cell / 64, 1 << (cell % 64));
        let mut word = self.marks[index] & (bit | (bit - 1));
        self.marks[index] |= bit;
        while word == 0 {
            index -= 1;
            word = self.marks[index];
        }
        let nearest = 64 * index + word.ilog2() as usize;
        let known = &self.cells[nearest];
        self.cells[cell] = [known[usize::from(nearest != cell)], known[1]];
        &mut self.cells[cell][0]
    }

    /// Each word of `marks` that these columns are in, with their bits in it.
    #[inline]
    fn words(columns: &Range<usize>) -> impl Iterator<Item = (usize, u64)> + use<> {
        let (start, end) = (columns.start + 1, columns.end + 1);
        (start / 64..(end - 1) / 64 + 1).map(move |index| {
            (
                index,
                (u64::MAX << start.saturating_sub(64 * index))
                    & (u64::MAX >> (64 * index + 64).saturating_sub(end)),
            )
        })
    }

    /// `paint` gives what colours turn into, anywhere in these columns. The tile on each side is open.
    #[inline(always)]
    pub fn paint_evenly(&mut self, columns: Range<usize>, paint: impl Fn(u32x4) -> u32x4) {
        let [_, gap] = &mut self.cells[columns.start];
        *gap = paint(*gap);
        for (index, bits) in Self::words(&columns) {
            for_each_bit(index, self.marks[index] & bits, |cell| {
                let [pixels, gap] = self.cells[cell];
                self.cells[cell] = [paint(pixels), paint(gap)];
            });
        }
    }

    /// Puts `colors` in place of what these columns hold. The tile after them is open, so no gap is left to colour.
    #[inline(always)]
    pub fn replace(&mut self, columns: Range<usize>, colors: impl Fn(usize) -> u32x4) {
        Self::words(&columns).for_each(|(index, bits)| self.marks[index] |= bits);
        for (column, [pixels, _]) in columns.clone().zip(&mut self.cells[1..][columns]) {
            *pixels = colors(column);
        }
    }

    /// Adds it to a picture, and leaves it bare.
    pub fn finish(&mut self, picture: &mut Picture) {
        let (cells, changes) = (&self.cells[..], &mut self.changes[..]);
        let (mut count, mut done, mut gap) = (0, 0, cells[0][1].as_array()[0]);
        // No pixel has a colour and no alpha.
        let mut last = 1;
        self.marks[0] &= !1;
        for (index, word) in self.marks.iter_mut().enumerate() {
            for_each_bit(index, std::mem::take(word), |cell| {
                let (x, [pixels, after]) = ((TILE * (cell - 1)) as u32, &cells[cell]);
                let (room, mut used) = (&mut changes[count..][..=TILE], 0);
                // Whether the colour changes cannot be foreseen, so it is written down either way.
                let mut note = |x: u32, color: u32| {
                    room[used] = [x, color];
                    (used, last) = (used + usize::from(color != last), color);
                };
                let pixels = pixels.as_array();
                note(done, select_unpredictable(done == x, pixels[0], gap));
                (x..).zip(pixels).for_each(|(x, &color)| note(x, color));
                (count, done, gap) = (count + used, x + TILE as u32, after.as_array()[0]);
            });
        }
        changes[count] = [done, gap];
        count += usize::from(gap != last);
        while changes[count - 1][0] >= picture.width() {
            count -= 1;
        }
        changes[count][0] = picture.width();
        let run = |ends: &[[u32; 2]]| Run {
            length: ends[1][0] - ends[0][0],
            color: Rgba(ends[0][1].to_le_bytes()),
        };
        picture.push_row(changes[..=count].windows(2).map(run));
        (self.marks[0], self.cells[0]) = (1, Cell::default());
    }
}
