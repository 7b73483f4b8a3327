//! How much of each pixel a shape covers, as spans.

use std::ops::Range;

#[derive(Clone, Copy)]
pub struct Span {
    pub start: u32,
    pub end: u32,
    pub alpha: u8,
}

/// Each row's spans are in order and do not overlap. What none has is not covered.
#[derive(Clone, Default)]
pub struct Coverage {
    top: u32,
    spans: Vec<Span>,
    /// Where each row starts in `spans`, and then where the next one will.
    row_starts: Vec<u32>,
}

impl Coverage {
    /// It has no rows yet, and room for these.
    pub fn new(rows: Range<u32>) -> Self {
        let mut row_starts = Vec::with_capacity(rows.len() + 1);
        row_starts.push(0);
        Self { top: rows.start, spans: Vec::with_capacity(12 * rows.len()), row_starts }
    }

    #[inline]
    pub fn push(&mut self, start: u32, end: u32, alpha: u8) {
        if alpha > 0 && start < end {
            self.spans.push(Span { start, end, alpha });
        }
    }

    pub fn end_row(&mut self) {
        self.row_starts.push(self.spans.len() as u32);
    }

    pub fn rows(&self) -> Range<u32> {
        self.top..self.top + self.row_starts.len().saturating_sub(1) as u32
    }

    #[inline]
    pub fn row(&self, y: u32) -> &[Span] {
        match self.row_starts.get(y.wrapping_sub(self.top) as usize..) {
            Some(&[start, end, ..]) => &self.spans[start as usize..end as usize],
            _ => &[],
        }
    }

    /// Each covered pixel becomes what `combine` makes of its own alpha and `other`'s.
    pub fn combined(&self, other: &Self, combine: impl Fn(u8, u8) -> u8) -> Self {
        let mut both = Self::new(self.rows());
        for y in self.rows() {
            let mut others = other.row(y).iter().peekable();
            for &Span { mut start, end, alpha } in self.row(y) {
                while start < end {
                    while others.next_if(|other| other.end <= start).is_some() {}
                    let (until, theirs) = match others.peek() {
                        Some(other) if other.start <= start => (other.end.min(end), other.alpha),
                        other => (other.map_or(end, |other| other.start.min(end)), 0),
                    };
                    both.push(start, until, combine(alpha, theirs));
                    start = until;
                }
            }
            both.end_row();
        }
        both
    }
}
