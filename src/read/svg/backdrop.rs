//! Leaves out the background that a drawing was saved on: a rectangle that covers the page.

use super::region::Region;
use crate::error::{Error, error};
use crate::math::{Point, point};

/// The share of the page that may stay bare at each edge: editors inset a rectangle by half a pixel.
const SLACK: f64 = 0.006;
const ROWS: u32 = 32;

/// With nothing else on the page, the rectangle is the drawing, and stays.
pub fn remove(parts: Vec<Region>, page: Point, warn: &dyn Fn(Error)) -> Vec<Region> {
    let is_on_page = |part: &Region| {
        part.bounds().is_some_and(|[a, b]| a.x < page.x && a.y < page.y && b.x > 0.0 && b.y > 0.0)
    };
    let (backgrounds, drawing): (Vec<_>, Vec<_>) = parts.into_iter().partition(|part| covers(part, page));
    if !drawing.iter().any(is_on_page) {
        return backgrounds;
    }
    if !backgrounds.is_empty() {
        let warning = error!("a rectangle that covers the page is left out as a background");
        warn(warning.help("delete it; or, if it is the body, make the page larger than it"));
    }
    drawing
}

fn covers(part: &Region, page: Point) -> bool {
    (0..=ROWS).all(|row| {
        let y = page.y * (SLACK + (1.0 - 2.0 * SLACK) * f64::from(row) / f64::from(ROWS));
        let stretches = part.cut(point(0.0, y), point(1.0, 0.0));
        stretches.iter().any(|&[from, to]| from <= SLACK * page.x && to >= (1.0 - SLACK) * page.x)
    })
}
