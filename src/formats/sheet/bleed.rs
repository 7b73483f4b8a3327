//! A GPU blends a pixel's colour with its neighbours', even with transparent ones. Black there would darken the edge.

use std::iter::Peekable;
use std::ops::Range;

use crate::color::Rgba;
use crate::draw::{Picture, Run};

/// Each transparent pixel that touches a visible one takes its colour, and stays transparent.
pub fn bled(picture: &Picture) -> Picture {
    let (rows, mut bled) = (Vec::from_iter(picture.rows()), Picture::new(picture.width()));
    for (y, row) in rows.iter().enumerate() {
        let mut near =
            [y, y.wrapping_sub(1), y + 1].map(|y| reaches(rows.get(y).copied().unwrap_or_default()));
        let mut x = 0;
        for run in *row {
            let end = x + run.length;
            while x < end {
                let (until, color) =
                    if run.color.alpha() > 0 { (end, run.color) } else { color_from(x, &mut near) };
                bled.push(until.min(end) - x, color);
                x = until.min(end);
            }
        }
        bled.end_row();
    }
    bled
}

/// The columns that each visible run touches, with its colour made transparent.
fn reaches(row: &[Run]) -> Peekable<impl Iterator<Item = (Range<u32>, Rgba)>> {
    let placed = row.iter().scan(0, |x, run| {
        *x += run.length;
        Some(((*x - run.length).saturating_sub(1)..*x + 1, run.color))
    });
    let unseen = |(columns, Rgba([red, green, blue, alpha]))| {
        (alpha > 0).then_some((columns, Rgba([red, green, blue, 0])))
    };
    placed.filter_map(unseen).peekable()
}

/// The colour for a transparent pixel, and the column that it lasts until. `x` must never go back.
fn color_from(x: u32, near: &mut [Peekable<impl Iterator<Item = (Range<u32>, Rgba)>>]) -> (u32, Rgba) {
    let mut until = u32::MAX;
    for row in near {
        while row.next_if(|(columns, _)| columns.end <= x).is_some() {}
        match row.peek() {
            Some((columns, color)) if columns.start <= x => return (until.min(columns.end), *color),
            Some((columns, _)) => until = until.min(columns.start),
            None => {}
        }
    }
    (until, Rgba::TRANSPARENT)
}
