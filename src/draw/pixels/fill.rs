//! The coverage of a filled shape, from tiny-skia.

use std::cell::RefCell;

use tiny_skia::{FillRule, IntRect, IntSize, Mask, PathBuilder, Rect, Transform};

use super::coverage::Coverage;
use super::paths::Polygon;
use crate::draw::canvas::Size;

/// tiny-skia takes 16 samples a pixel, which shows on an icon, so there it is asked for a larger picture.
const SMALL_CANVAS_ZOOM: u32 = 4;

thread_local! {
    static MASK: RefCell<Vec<u8>> = RefCell::default();
}

/// `None` if it is outside the picture.
pub fn coverage(polygons: &[Polygon], size: Size) -> Option<Coverage> {
    let mut path = PathBuilder::new();
    for polygon in polygons {
        path.move_to(polygon.first()?.x as f32, polygon.first()?.y as f32);
        polygon[1..].iter().for_each(|p| path.line_to(p.x as f32, p.y as f32));
        path.close();
    }
    let (path, zoom) = (path.finish()?, if size.is_an_icon() { SMALL_CANVAS_ZOOM } else { 1 });
    let picture = Rect::from_xywh(0.0, 0.0, size.width() as f32, size.height() as f32)?;
    let area = path.bounds().outset(1.0, 1.0)?.intersect(&picture)?.round_out()?;
    let area = area.intersect(&IntRect::from_xywh(0, 0, size.width(), size.height())?)?;
    let mask_size = IntSize::from_wh(area.width() * zoom, area.height() * zoom)?;

    MASK.with_borrow_mut(|alphas| {
        alphas.clear();
        alphas.resize(mask_size.width() as usize * mask_size.height() as usize, 0);
        let mut mask = Mask::from_vec(std::mem::take(alphas), mask_size)?;
        let to_mask = Transform::from_translate(-area.left() as f32, -area.top() as f32);
        mask.fill_path(&path, FillRule::Winding, true, to_mask.post_scale(zoom as f32, zoom as f32));
        *alphas = mask.take();
        if zoom > 1 {
            shrink(alphas, area.width() as usize, zoom as usize);
        }
        Some(spans(alphas, area))
    })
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
