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
        if !parts.first().is_some_and(|first| first.is_backdrop(&parts[1..], page)) {
            break;
        }
        if parts.remove(0).spans(page) == [true; 2] {
            remove_border(parts, page);
        }
    }
    // A robot's square head with a face on it looks just the same, so this one stays.
    let areas = parts.iter().map(|part| (part, part.size())).map(|(part, size)| (part, size.x * size.y));
    if let Some((largest, _)) = areas.max_by(|(_, a), (_, b)| a.total_cmp(b))
        && (largest.is_white() || largest.spans(page).contains(&true))
        && largest.is_wide_at(&[0.2, 0.5, 0.8], 0.995)
        && largest.surrounds(parts)
    {
        let error = error!("the body is the rectangle round the rest of the drawing");
        warn(error.help("if that is a background or a frame, delete it"));
    }
}

/// A border is a line along the very edge of the page, into its corners.
fn remove_border(parts: &mut Vec<Part>, page: Point) {
    let is_border = |part: &Part| {
        let size = part.size();
        part.fill.is_none()
            && size.x > 0.995 * page.x
            && size.y > 0.995 * page.y
            && part.is_wide_at(&[0.005, 0.5, 0.995], 0.98)
    };
    if let Some(index) = parts.iter().position(is_border).filter(|&index| parts[index].frames_a_body(parts)) {
        parts.remove(index);
    }
}

impl Part {
    /// A filled rectangle that is white or spans the page. A tracer cuts the drawing out of a white one.
    fn is_backdrop(&self, rest: &[Self], page: Point) -> bool {
        let suits = if self.rows(&EDGES_AND_MIDDLE).all(|row| row.len() == 1) {
            self.is_white() || self.fill.is_some() && self.spans(page).contains(&true)
        } else {
            self.is_white() && self.spans(page) == [true; 2] && self.frames_a_body(rest)
        };
        suits && self.is_wide_at(&EDGES_AND_MIDDLE, 0.92) && self.surrounds(rest)
    }

    fn is_white(&self) -> bool {
        self.fill >= Some(240)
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

    fn size(&self) -> Point {
        self.region.bounds().map_or(Point::ORIGIN, |[low, high]| high - low)
    }

    /// Across and down.
    fn spans(&self, page: Point) -> [bool; 2] {
        let size = self.size();
        [size.x >= SPANNING * page.x, size.y >= SPANNING * page.y]
    }

    /// Whether it surrounds a part that covers its middle, as a body does and a face's eyes do not.
    fn frames_a_body(&self, parts: &[Self]) -> bool {
        let middle = self.region.bounds().map_or(Point::ORIGIN, |[low, high]| (low + high) * 0.5);
        let covers = |part: &Self| {
            part.region.cut(middle, point(1.0, 0.0)).iter().any(|&[from, to]| from < 0.0 && to > 0.0)
        };
        self.surrounds(parts) && parts.iter().any(|part| !std::ptr::eq(part, self) && covers(part))
    }

    /// Whether some other parts overlap it, and none of those sticks out.
    fn surrounds(&self, others: &[Self]) -> bool {
        let Some([low, high]) = self.region.bounds() else { return false };
        let slack = 0.03 * (high - low).length();
        let mut overlapping = others
            .iter()
            .filter(|part| !std::ptr::eq(*part, self))
            .filter_map(|part| part.region.bounds())
            .filter(|[a, b]| a.x < high.x && a.y < high.y && b.x > low.x && b.y > low.y)
            .peekable();
        overlapping.peek().is_some()
            && overlapping.all(|[a, b]| {
                a.x > low.x - slack && a.y > low.y - slack && b.x < high.x + slack && b.y < high.y + slack
            })
    }
}
