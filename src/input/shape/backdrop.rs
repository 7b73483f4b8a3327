//! Tells a drawing from the background that it was saved on.

use super::region::{Region, Stretches};
use crate::error::{Error, error};
use crate::math::{Point, point};

const MOST_BACKDROPS: usize = 8;
const EDGES_AND_MIDDLE: [f64; 3] = [0.04, 0.5, 0.96];
/// A part that covers this share of the page's width or height spans it.
const SPANNING: f64 = 0.95;

/// One thing that a drawing paints.
pub struct Part {
    pub region: Region,
    /// The lightness of its fill, from 0 to 255, if it has one.
    pub fill: Option<u8>,
}

/// Removes backgrounds and their borders from `parts`, which are in paint order.
pub fn remove(parts: &mut Vec<Part>, page: Point, warn: &dyn Fn(Error)) {
    for _ in 0..MOST_BACKDROPS {
        let Some(backdrop) = parts.first().filter(|first| first.is_backdrop(&parts[1..], page)) else {
            break;
        };
        let is_the_page = backdrop.spans(page) == [true; 2];
        parts.remove(0);
        if is_the_page && !parts.iter().all(|part| part.is_border(page)) {
            parts.retain(|part| !part.is_border(page));
        }
    }
    // A robot's square head with a face on it looks just the same, so this one stays.
    if let [first, rest @ ..] = &parts[..]
        && (first.is_white() || first.spans(page).contains(&true))
        && first.is_wide_at(&[0.2, 0.5, 0.8], 0.995)
        && first.surrounds(rest)
    {
        let error = error!("the body is the rectangle behind the rest of the drawing");
        warn(error.help("if that is a background or a frame, delete it"));
    }
}

impl Part {
    /// A filled rectangle that is white or spans the page. A tracer cuts the drawing out of a white one.
    fn is_backdrop(&self, rest: &[Self], page: Point) -> bool {
        let suits = if self.rows(&EDGES_AND_MIDDLE).all(|row| row.len() == 1) {
            self.is_white() || self.fill.is_some() && self.spans(page).contains(&true)
        } else {
            self.is_white() && self.spans(page) == [true; 2]
        };
        suits && self.is_rectangular() && self.surrounds(rest)
    }

    fn is_white(&self) -> bool {
        self.fill >= Some(240)
    }

    fn is_border(&self, page: Point) -> bool {
        self.fill.is_none() && self.spans(page) == [true; 2] && self.is_rectangular()
    }

    fn is_rectangular(&self) -> bool {
        self.is_wide_at(&EDGES_AND_MIDDLE, 0.92)
    }

    /// Whether, at these shares of its height, it reaches across more than `least` of its width.
    fn is_wide_at(&self, heights: &[f64], least: f64) -> bool {
        let Some([low, high]) = self.region.bounds() else { return false };
        self.rows(heights).all(|row| {
            row.first()
                .zip(row.last())
                .is_some_and(|([from, _], [_, to])| to - from > least * (high.x - low.x))
        })
    }

    fn rows(&self, heights: &[f64]) -> impl Iterator<Item = Stretches> {
        let [low, high] = self.region.bounds().unwrap_or([Point::ORIGIN; 2]);
        heights
            .iter()
            .map(move |share| self.region.cut(low + point(0.0, share * (high.y - low.y)), point(1.0, 0.0)))
    }

    /// Across and down.
    fn spans(&self, page: Point) -> [bool; 2] {
        let size = self.region.bounds().map_or(Point::ORIGIN, |[low, high]| high - low);
        [size.x >= SPANNING * page.x, size.y >= SPANNING * page.y]
    }

    /// Whether some of `others` overlap it, and none of those sticks out.
    fn surrounds(&self, others: &[Self]) -> bool {
        let Some([low, high]) = self.region.bounds() else { return false };
        let slack = 0.03 * (high - low).length();
        let mut overlapping = others
            .iter()
            .filter_map(|part| part.region.bounds())
            .filter(|[a, b]| a.x < high.x && a.y < high.y && b.x > low.x && b.y > low.y)
            .peekable();
        overlapping.peek().is_some()
            && overlapping.all(|[a, b]| {
                a.x > low.x - slack && a.y > low.y - slack && b.x < high.x + slack && b.y < high.y + slack
            })
    }
}
