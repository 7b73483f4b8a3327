//! The coverage of a filled shape, from tiny-skia.

use std::cell::RefCell;

use bytemuck::cast;
use tiny_skia::{FillRule, IntRect, IntSize, Mask, PathBuilder, Transform};
use wide::{i16x8, i32x4, u8x16, u16x8};

use super::coverage::{Coverage, TILE, Tile, for_each_bit};
use super::paths::Polygon;
use crate::math::{corners, point};

/// tiny-skia softens an edge with this many samples each way.
const ZOOM: usize = 4;
/// It is slow at each soft pixel. Up to this width it is quicker to ask it for the samples, and average them here.
const NARROW: u32 = 128;

/// How many pixels of a mask are looked at together.
const STRIDE: usize = 4 * TILE;

thread_local! {
    static MASK: RefCell<Vec<u8>> = RefCell::default();
}

/// `None` if it is outside the picture.
pub fn coverage(polygons: &[Polygon], size: [u32; 2]) -> Option<Coverage> {
    let area = bounds(polygons, size)?;
    let zoom = if area.width() <= NARROW { ZOOM as u32 } else { 1 };
    let (corner, count) =
        (point(area.left().into(), area.top().into()), polygons.iter().map(Vec::len).sum::<usize>());
    let mut path = PathBuilder::with_capacity(count + polygons.len(), count);
    for polygon in polygons {
        // tiny-skia sorts the edges from the top, which is quicker if they start there.
        let top =
            (0..polygon.len()).reduce(|a, b| if polygon[b].y < polygon[a].y { b } else { a }).unwrap_or(0);
        let mut points = polygon[top..].iter().chain(&polygon[..top]).map(|&p| (p - corner) * zoom.into());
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
        mask.fill_path(&path, FillRule::Winding, zoom == 1, Transform::identity());
        *alphas = mask.take();
        if zoom > 1 {
            shrink(alphas, area.width() as usize);
        }
        alphas.push(0);
        Some(tiles(alphas, area))
    })
}

/// With a pixel to spare, or tiny-skia would clip each edge. It starts at a tile, and is whole strides wide.
fn bounds(polygons: &[Polygon], [width, height]: [u32; 2]) -> Option<IntRect> {
    let [low, high] = corners(polygons.iter().flatten().copied())?;
    let within = |edge: f64, side: u32| edge.clamp(0.0, side.into()) as u32;
    let left = within(low.x - 1.0, width) / TILE as u32 * TILE as u32;
    let right = left + (within(high.x + 2.0, width) - left).next_multiple_of(STRIDE as u32);
    let [top, bottom] = [low.y - 1.0, high.y + 2.0].map(|edge| within(edge, height));
    IntRect::from_ltrb(left as i32, top as i32, right as i32, bottom as i32)
}

/// Those in which a pixel differs from the next. `mask` has a byte to spare.
fn tiles(mask: &[u8], area: IntRect) -> Coverage {
    let mut coverage = Coverage::new(area.top() as u32..area.bottom() as u32);
    let (width, first_column) = (area.width() as usize, area.left() as usize / TILE);
    for (row, shifted) in mask.chunks_exact(width).zip(mask[1..].chunks_exact(width)) {
        let tiles = row.as_chunks::<TILE>().0;
        let mut push = |column: usize| {
            let alphas = tiles[column];
            coverage.push(Tile { alphas, column: (first_column + column) as u16, before: alphas[0] });
        };
        let [words, next_words] =
            [row, shifted].map(|row| row.as_chunks::<STRIDE>().0.chunks(64 * TILE / STRIDE));
        for (index, (strides, shifted)) in words.zip(next_words).enumerate() {
            let uneven = strides.iter().zip(shifted).rfold(0, |word, (&own, &next)| {
                let [own, next]: [i32x4; 2] = cast([own, next]);
                word << (STRIDE / TILE) | u64::from(own.simd_eq(next).to_bitmask() ^ 0xf)
            });
            for_each_bit(index, uneven, &mut push);
        }
        // A shape that leaves the picture can end one row as it starts the next.
        if row[width - 1] > 0 && row[width - TILE..] == shifted[width - TILE..] {
            push(tiles.len() - 1);
        }
        coverage.end_row();
    }
    coverage
}

/// Averages each square of [`ZOOM`] samples a side, in place, leaving rows of `width`. Each is 0 or 255.
fn shrink(alphas: &mut Vec<u8>, width: usize) {
    let (mut means, strides) = (vec![[0; STRIDE]; width / STRIDE], alphas.as_chunks_mut::<STRIDE>().0);
    let (across, rows) = (means.len(), strides.len() / (ZOOM * ZOOM * means.len()));
    for y in 0..rows {
        let band = strides[ZOOM * ZOOM * across * y..].as_chunks::<ZOOM>().0;
        let [a, b, c, d] = [0, 1, 2, 3].map(|row| &band[row * across..][..across]);
        for (at, mean) in means.iter_mut().enumerate() {
            let sums = |tile: usize| {
                // Read as signed, a full sample is -1.
                let samples = |row: &[[[u8; STRIDE]; ZOOM]]| cast::<_, u8x16>(row[at][tile]);
                let counts: u16x8 = cast(u8x16::ZERO - samples(a) - samples(b) - samples(c) - samples(d));
                // A full sample counts as 16, as it does in tiny-skia.
                cast::<_, i16x8>((counts & u16x8::splat(0xff)) + (counts >> 8)).dot(i16x8::splat(16))
            };
            let levels = |first: usize| i16x8::from_i32x8_saturate(cast([sums(first), sums(first + 1)]));
            *mean = u8x16::narrow_i16x8(levels(0), levels(2)).to_array();
        }
        strides[across * y..][..across].copy_from_slice(&means);
    }
    alphas.truncate(width * rows);
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn narrow_and_wide_shapes_are_covered_as_in_a_plain_mask(
            corners in prop::collection::vec((-20..300, -20..100), 3..8), scale in 0.1..1.0_f64,
        ) {
            // In eighths of a pixel, so that moving a corner rounds nothing.
            let place = |at: i32| (f64::from(at) * scale * 8.0).round() / 8.0;
            let polygon = Vec::from_iter(corners.iter().map(|&(x, y)| point(place(x), place(y))));
            let (mut path, mut mask) = (PathBuilder::new(), Mask::new(340, 140).unwrap());
            path.move_to(polygon[0].x as f32, polygon[0].y as f32);
            polygon.iter().for_each(|p| path.line_to(p.x as f32, p.y as f32));
            mask.fill_path(&path.finish().unwrap(), FillRule::Winding, true, Transform::from_translate(20.0, 20.0));

            let ours = coverage(&[polygon], [256, 80]).unwrap_or_default();
            let differences = (0..80).flat_map(|y| (0..256).map(move |x| (x, y))).map(|(x, y)| {
                ours.at((x / TILE) as u16, y as u32)[x % TILE].abs_diff(mask.data()[(y + 20) * 340 + x + 20])
            });
            // An edge that is cut at the picture's side can pass the other side of one row of samples.
            prop_assert!(differences.max() <= Some(65));
        }
    }
}
