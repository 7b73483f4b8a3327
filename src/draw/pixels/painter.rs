//! Takes a scene through the steps of painting to a picture.

use super::blend::scaled;
use super::coverage::Span;
use super::row::Row;
use super::steps::{self, Step};
use crate::draw::picture::Picture;
use crate::draw::scene::Scene;

pub fn paint(scene: &Scene) -> Picture {
    let (size, steps) = (scene.canvas.size, steps::plan(scene));
    let (mut row, mut picture) = (Row::new(size.width()), Picture::new(size.width()));
    picture.reserve(size.height(), 6 * size.height() as usize);
    for y in 0..size.height() {
        for Step { coverage, paint, opacity, blend } in &steps {
            let spans = coverage.row(y);
            if !spans.is_empty() {
                let faded = spans
                    .iter()
                    .map(|&span| Span { alpha: scaled([span.alpha, 0, 0, 0], *opacity)[0], ..span });
                paint.apply(&mut row, y, faded, *blend);
            }
        }
        row.finish(scene.canvas.background, &mut picture);
    }
    picture
}
