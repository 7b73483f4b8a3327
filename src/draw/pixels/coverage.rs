//! How much of each pixel a shape covers, as spans.

use std::ops::Range;

#[derive(Clone, Copy)]
struct Span {
    start: u32,
    end: u32,
    /// Where its pixels start in `alphas`. With none, they are covered in full.
    alphas: Option<u32>,
}

/// Each row's spans are in order and do not overlap. What none has is not covered.
#[derive(Default)]
pub struct Coverage {
    top: u32,
    spans: Vec<Span>,
    alphas: Vec<u8>,
    /// Where each row starts in `spans`, and then where the next one will.
    row_starts: Vec<u32>,
}

impl Coverage {
    /// It has no rows yet, and room for these.
    pub fn new(rows: Range<u32>) -> Self {
        let mut row_starts = Vec::with_capacity(rows.len() + 1);
        row_starts.push(0);
        Self {
            top: rows.start,
            spans: Vec::with_capacity(3 * rows.len()),
            alphas: Vec::with_capacity(24 * rows.len()),
            row_starts,
        }
    }

    pub fn push_full(&mut self, columns: Range<u32>) {
        self.spans.push(Span { start: columns.start, end: columns.end, alphas: None });
    }

    /// A span with an alpha for each pixel.
    #[inline]
    pub fn push(&mut self, start: u32, alphas: &[u8]) {
        self.spans.push(Span {
            start,
            end: start + alphas.len() as u32,
            alphas: Some(self.alphas.len() as u32),
        });
        self.alphas.extend_from_slice(alphas);
    }

    pub fn end_row(&mut self) {
        self.row_starts.push(self.spans.len() as u32);
    }

    /// Each span's columns, and their alphas unless they are covered in full.
    #[inline]
    pub fn row(&self, y: u32) -> impl ExactSizeIterator<Item = (Range<u32>, Option<&[u8]>)> {
        let spans = match self.row_starts.get(y.wrapping_sub(self.top) as usize..) {
            Some(&[start, end, ..]) => &self.spans[start as usize..end as usize],
            _ => &[],
        };
        spans.iter().map(|&Span { start, end, alphas }| {
            (start..end, alphas.map(|at| &self.alphas[at as usize..][..(end - start) as usize]))
        })
    }

    pub fn at(&self, x: u32, y: u32) -> u8 {
        let span = self.row(y).find(|(columns, _)| columns.contains(&x));
        span.map_or(0, |(columns, alphas)| {
            alphas.map_or(u8::MAX, |alphas| alphas[(x - columns.start) as usize])
        })
    }

    /// Each pixel becomes what `combine` makes of its own alpha and `other`'s. Where `other` has none, that
    /// must be either its own or nothing.
    pub fn combined(&self, other: &Self, combine: impl Fn(u8, u8) -> u8) -> Self {
        let rows = self.top..self.top + self.row_starts.len().saturating_sub(1) as u32;
        let (mut both, stays_alone) = (Self::new(rows.clone()), combine(u8::MAX, 0) > 0);
        for y in rows {
            for (columns, alphas) in self.row(y) {
                let is_alone = other
                    .row(y)
                    .all(|(theirs, _)| theirs.end <= columns.start || columns.end <= theirs.start);
                match alphas.filter(|_| is_alone && stays_alone) {
                    Some(alphas) => both.push(columns.start, alphas),
                    None => both.push(
                        columns.start,
                        &Vec::from_iter(columns.map(|x| combine(self.at(x, y), other.at(x, y)))),
                    ),
                }
            }
            both.end_row();
        }
        both
    }
}
