//! How much of each pixel a shape covers: the tiles that its edge crosses, and one alpha for each gap between.

use std::ops::Range;

/// The pixels in a tile, side by side. They are painted at once, with no test that depends on them.
pub const TILE: usize = 4;

#[derive(Clone, Copy)]
#[repr(align(8))]
pub struct Tile {
    pub alphas: [u8; TILE],
    /// In tiles, from the picture's left.
    pub column: u16,
    /// The alpha of every pixel since the tile before, or since the row began.
    pub before: u8,
}

/// Each row's tiles are in order. Nothing is covered after its last.
#[derive(Default)]
pub struct Coverage {
    top: u32,
    tiles: Vec<Tile>,
    /// Where each row starts in `tiles`, and then where the next one will.
    row_starts: Vec<u32>,
}

impl Coverage {
    /// It has no rows yet, and room for these.
    pub fn new(rows: Range<u32>) -> Self {
        let mut row_starts = Vec::with_capacity(rows.len() + 1);
        row_starts.push(0);
        Self { top: rows.start, tiles: Vec::with_capacity(8 * rows.len()), row_starts }
    }

    #[inline]
    pub fn push(&mut self, tile: Tile) {
        self.tiles.push(tile);
    }

    #[inline]
    pub fn end_row(&mut self) {
        self.row_starts.push(self.tiles.len() as u32);
    }

    #[inline]
    pub fn row(&self, y: u32) -> &[Tile] {
        match self.row_starts.get(y.wrapping_sub(self.top) as usize..) {
            Some(&[start, end, ..]) => &self.tiles[start as usize..end as usize],
            _ => &[],
        }
    }

    pub fn at(&self, column: u16, y: u32) -> [u8; TILE] {
        let next = self.row(y).iter().find(|tile| tile.column >= column);
        next.map_or([0; TILE], |tile| if tile.column == column { tile.alphas } else { [tile.before; TILE] })
    }

    /// Each pixel that it covers becomes what `combine` makes of its own alpha and `other`'s.
    pub fn combined(&self, other: &Self, combine: impl Fn(u8, u8) -> u8) -> Self {
        let rows = self.top..self.top + self.row_starts.len().saturating_sub(1) as u32;
        let mut both = Self::new(rows.clone());
        let alone = |&Tile { alphas, column, before }| Tile {
            alphas: alphas.map(|own| combine(own, 0)),
            column,
            before: combine(before, 0),
        };
        for y in rows {
            let mut done = 0;
            for tile in self.row(y) {
                let columns = if tile.before > 0 { done } else { tile.column }..tile.column + 1;
                done = columns.end;
                let next = other.row(y).iter().find(|theirs| theirs.column >= columns.start);
                if next.is_none_or(|theirs| theirs.column >= columns.end && theirs.before == 0) {
                    both.push(alone(tile));
                    continue;
                }
                for column in columns {
                    let (own, theirs) = (self.at(column, y), other.at(column, y));
                    both.push(Tile {
                        alphas: std::array::from_fn(|x| combine(own[x], theirs[x])),
                        column,
                        before: 0,
                    });
                }
            }
            both.end_row();
        }
        both
    }
}

/// Visits the place of each bit that is set in the `index`th word of a list of bits.
#[inline(always)]
pub fn for_each_bit(index: usize, mut word: u64, mut visit: impl FnMut(usize)) {
    while word != 0 {
        visit(64 * index + word.trailing_zeros() as usize);
        word &= word - 1;
    }
}
