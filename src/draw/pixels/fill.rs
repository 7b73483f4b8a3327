//! The coverage of a filled shape, from tiny-skia.

use std::cell::RefCell;

use tiny_skia::{FillRule, IntRect, IntSize, Mask, PathBuilder, Transform};

use super::coverage::Coverage;
use super::paths::Polygon;
use crate::draw::canvas::Size;
use crate::math::{corners, point};

/// tiny-skia takes 16 samples a pixel, which shows on an icon, so there it is asked for a larger picture.
const SMALL_CANVAS_ZOOM: u32 = 4;

thread_local! {
    static MASK: RefCell<Vec<u8>> = RefCell::default();
}

/// `None` if it is outside the picture.
pub fn coverage(polygons: &[Polygon], size: Size) -> Option<Coverage> {
    let zoom = if size.is_an_icon() { SMALL_CANVAS_ZOOM } else { 1 };
    let area = bounds(polygons, size)?;
    let (corner, count) =
        (point(area.left().into(), area.top().into()), polygons.iter().map(Vec::len).sum::<usize>());
    let mut path = PathBuilder::with_capacity(count + polygons.len(), count);
    for polygon in polygons {
        let mut points = polygon.iter().map(|&p| (p - corner) * zoom.into());
        points.next().into_iter().for_each(|p| path.move_to(p.x as f32, p.y as f32));
        points.for_each(|p| path.line_to(p.x as f32, p.y as f32));
        path.close();
    }
    let path = path.finish()?;
    let mask_size = IntSize::from_wh(area.width() * zoom, area.height() * zoom)?;

    MASK.with_borrow_mut(|alphas| {
        alphas.clear();
        alphas.resize(mask_size.width() as usize * mask_size.height() as usize, 0);
        let mut mask = Mask::from_vec(std::mem::take(alphas), mask_size)?;
        mask.fill_path(&path, FillRule::Winding, true, Transform::identity());
        *alphas = mask.take();
        if zoom > 1 {
            shrink(alphas, area.width() as usize, zoom as usize);
        }
        Some(spans(alphas, area))
    })
}

/// With a pixel to spare, or tiny-skia would clip each edge.
fn bounds(polygons: &[Polygon], size: Size) -> Option<IntRect> {
    let [low, high] = corners(polygons.iter().flatten().copied())?;
    let within = |edge: f64, side: u32| edge.clamp(0.0, side.into()) as i32;
    let (width, height) = (size.width(), size.height());
    IntRect::from_ltrb(
        within(low.x - 1.0, width),
        within(low.y - 1.0, height),
        within(high.x + 2.0, width),
        within(high.y + 2.0, height),
    )
}

fn spans(alphas: &[u8], area: IntRect) -> Coverage {
    let mut coverage = Coverage::new(area.top() as u32..area.bottom() as u32);
    for mut row in alphas.chunks_exact(area.width() as usize) {
        let mut x = area.left() as u32;
        while let Some(&alpha) = row.first() {
            let is_soft = |alpha: &&u8| (1..u8::MAX).contains(*alpha);
            let length = if is_soft(&&alpha) {
                row.iter().take_while(is_soft).count()
            } else {
                run_length(row, alpha)
            };
            match alpha {
                0 => {}
                u8::MAX => coverage.push_full(x..x + length as u32),
                _ => coverage.push(x, &row[..length]),
            }
            (x, row) = (x + length as u32, &row[length..]);
        }
        coverage.end_row();
    }
    coverage
}

/// Most of a mask is empty or full, so this looks at many pixels at once.
#[inline]
fn run_length(row: &[u8], alpha: u8) -> usize {
    const STRIDE: usize = 16;
    let is_same =
        |block: &&[u8; 4 * STRIDE]| block.iter().fold(0, |different, next| different | (next ^ alpha)) == 0;
    let skipped = 4 * STRIDE * row.as_chunks().0.iter().take_while(is_same).count();
    let (repeated, (blocks, tail)) =
        (u128::from_le_bytes([alpha; STRIDE]), row[skipped..].as_chunks::<STRIDE>());
    for (index, &block) in blocks.iter().enumerate() {
        let different = u128::from_le_bytes(block) ^ repeated;
        if different != 0 {
            return skipped + index * STRIDE + different.trailing_zeros() as usize / 8;
        }
    }
    skipped + blocks.len() * STRIDE + tail.iter().take_while(|&&next| next == alpha).count()
}

/// Averages each `zoom` × `zoom` block, in place, leaving rows of `width`.
fn shrink(alphas: &mut Vec<u8>, width: usize, zoom: usize) {
    let (samples, count) = (zoom * zoom, alphas.len() / (zoom * zoom));
    for index in 0..count {
        let corner = (index / width * width * zoom + index % width) * zoom;
        let block = (0..zoom).flat_map(|y| &alphas[corner + y * width * zoom..][..zoom]);
        alphas[index] =
            ((block.map(|&alpha| usize::from(alpha)).sum::<usize>() + samples / 2) / samples) as u8;
    }
    alphas.truncate(count);
}
