//! The coverage of an elliptical stroke. It is thin, long and nearly all edge, so a mask of its box would be
//! almost empty. Here only the pixels that its outline crosses are visited, and each gets its exact area.

use std::cell::RefCell;
use std::hint::select_unpredictable;
use std::ops::Range;

use wide::{i16x8, u8x16};

use super::coverage::{Coverage, TILE, Tile, for_each_bit};
use super::paths::Polygon;
use crate::math::{Lerp, Point, corners, point, sides};

/// Places and areas are whole numbers of this part of a pixel, so that each row's changes cancel exactly.
const BITS: u32 = 12;
const ONE: i64 = 1 << BITS;
/// Slopes have this many binary places.
const SLOPE_BITS: u32 = 20;
/// Areas are rounded to a multiple of this, as a fill's are. Finer steps would not show, and would compress worse.
const STEP: i16 = ONE as i16 / 16;

/// How much the coverage changes at each pixel. Reading it leaves all of it 0 again.
#[derive(Default)]
struct Grid {
    changes: Vec<i16>,
    /// A bit for each tile that the outline crosses.
    marks: Vec<u64>,
    /// In pixels: a whole number of words of marks, with a pixel to spare.
    stride: usize,
}

thread_local! {
    static GRID: RefCell<Grid> = RefCell::default();
}

pub fn coverage(polygons: &[Polygon], [width, height]: [u32; 2]) -> Option<Coverage> {
    let [low, high] = corners(polygons.iter().flatten().copied())?;
    let [[left, right], [top, bottom]] = [([low.x, high.x], width), ([low.y, high.y], height)]
        .map(|([low, high], side)| [low, high + 1.0].map(|edge| (edge as u32).min(side)));
    if left >= right || top >= bottom {
        return None;
    }
    let left = left / TILE as u32 * TILE as u32;
    let (corner, far) = (point(left.into(), top.into()), [right - left, bottom - top]);
    let fixed = |p: Point| {
        [(p.x, far[0]), (p.y, far[1])]
            .map(|(value, far)| ((value * ONE as f64) as i64).clamp(0, i64::from(far) * ONE - 1))
    };
    let is_inside = low.x.min(low.y) >= 0.0 && high.x < right.into() && high.y < bottom.into();
    GRID.with_borrow_mut(|grid| {
        grid.resize(far[0] as usize, far[1] as usize);
        for polygon in polygons {
            let cut =
                (!is_inside).then(|| cut_at_sides(polygon, [corner, point(right.into(), bottom.into())]));
            let points = cut.as_ref().unwrap_or(polygon).iter().map(|&p| fixed(p - corner));
            let Some(mut from) = points.clone().next_back() else { continue };
            points.for_each(|to| grid.add_edge(std::mem::replace(&mut from, to), to));
        }
        Some(grid.read(left, top..bottom))
    })
}

/// With a corner wherever it crosses the line of a box's side. Its corners can then be pressed into the box
/// without changing what it covers there.
fn cut_at_sides(polygon: &Polygon, corners: [Point; 2]) -> Polygon {
    let mut cut = Vec::with_capacity(polygon.len());
    for (from, to) in sides(polygon) {
        let mut shares =
            corners.map(|side| [(side.x - from.x) / (to.x - from.x), (side.y - from.y) / (to.y - from.y)]);
        let shares = shares.as_flattened_mut();
        shares.sort_by(f64::total_cmp);
        cut.push(from);
        cut.extend(
            shares.iter().filter(|&&share| 0.0 < share && share < 1.0).map(|&share| from.lerp(&to, share)),
        );
    }
    cut
}

impl Grid {
    fn resize(&mut self, width: usize, height: usize) {
        self.stride = (width + TILE).next_multiple_of(64 * TILE);
        let cells = self.stride * height;
        if cells > self.changes.len() {
            (self.changes, self.marks) = (vec![0; 2 * cells], vec![0; 2 * cells / (64 * TILE)]);
        }
    }

    /// An edge covers, or uncovers, all that is to its right.
    ///
    /// It is followed a pixel at a time, downward and as if to the right. Whether it leaves a pixel by the
    /// side or by the bottom cannot be foreseen, so both take the same instructions.
    fn add_edge(&mut self, from: [i64; 2], to: [i64; 2]) {
        let ([start, top], [end, bottom], sign) =
            select_unpredictable(from[1] < to[1], (from, to, 1), (to, from, -1));
        // All ones if it goes left.
        let mirror = (end - start) >> 63;
        let (across, down) = ((end - start).abs(), bottom - top);
        let mut at = (top >> BITS) as usize * self.stride + (start >> BITS) as usize;
        // Within the pixel.
        let (mut x, mut y) = ((start ^ mirror) & (ONE - 1), top & (ONE - 1));
        let (x_slope, y_slope) = ((across << SLOPE_BITS) / down.max(1), (down << SLOPE_BITS) / across.max(1));
        let mut x_at_bottom = (x << SLOPE_BITS) + (ONE - y) * x_slope;
        let mut y_at_side = (y << SLOPE_BITS) + (ONE - x) * y_slope;
        // Those are rounded, so the way out is told by this, which is exact: negative for the side.
        let mut lead = (ONE - x) * down - (ONE - y) * across;

        let (changes, marks) = (&mut self.changes[..], &mut self.marks[..]);
        let mut add = |at: usize, height: i64, twice_x: i64| {
            // Mirrored, `x` was measured from the pixel's right.
            let (height, twice_x) = (sign * height, (twice_x ^ mirror) + (mirror & (2 * ONE)));
            let beyond = (height * twice_x) >> (BITS + 1);
            marks[at / (64 * TILE)] |= 1 << (at / TILE % 64);
            changes[at + 1] = changes[at + 1].wrapping_add(beyond as i16);
            changes[at] = changes[at].wrapping_add((height - beyond) as i16);
        };
        for _ in 0..((x + across) >> BITS) + ((y + down) >> BITS) {
            let by_side = lead >> 63;
            let either = |side: i64, bottom: i64| bottom ^ (side ^ bottom) & by_side;
            let (out_x, out_y) =
                (either(ONE, x_at_bottom >> SLOPE_BITS), either(y_at_side >> SLOPE_BITS, ONE));
            add(at, out_y - y, x + out_x);
            (x, y) = (out_x & !by_side, out_y & by_side);
            at = at.wrapping_add(either(mirror | 1, self.stride as i64) as usize);
            x_at_bottom += either(-(ONE << SLOPE_BITS), ONE * x_slope);
            y_at_side += either(ONE * y_slope, -(ONE << SLOPE_BITS));
            lead += either(ONE * down, -ONE * across);
        }
        add(at, (bottom & (ONE - 1)) - y, x + ((end ^ mirror) & (ONE - 1)));
    }

    fn read(&mut self, left: u32, rows: Range<u32>) -> Coverage {
        let mut coverage = Coverage::new(rows.clone());
        let marks = self.marks.chunks_exact_mut(self.stride / (64 * TILE));
        for (changes, marks) in self.changes.chunks_exact_mut(self.stride).zip(marks).take(rows.len()) {
            let mut covered = 0_i16;
            for (index, word) in marks.iter_mut().enumerate() {
                for_each_bit(index, std::mem::take(word), |column| {
                    // A tile's last pixel also changes the one after it.
                    let (mut areas, changes) = ([0; 8], &mut changes[TILE * column..][..=TILE]);
                    let before = if covered == 0 { 0 } else { u8::MAX };
                    for (area, change) in areas.iter_mut().zip(changes) {
                        covered = covered.wrapping_add(std::mem::take(change));
                        *area = covered;
                    }
                    let stepped = i16x8::from_array(areas).abs().saturating_add(i16x8::splat(STEP / 2))
                        & i16x8::splat(-STEP);
                    let levels = stepped >> (BITS - 8);
                    let [a, b, c, d, ..] = u8x16::narrow_i16x8(levels, levels).to_array();
                    coverage.push(Tile {
                        alphas: [a, b, c, d],
                        column: (left as usize / TILE + column) as u16,
                        before,
                    });
                });
            }
            coverage.end_row();
        }
        coverage
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use tiny_skia::{FillRule, Mask, PathBuilder, Transform};

    use super::super::paths;
    use super::*;
    use crate::draw::stroke::{Layer, Stroke};
    use crate::engine::State;
    use crate::math::{Affine, point};
    use crate::time::Time;

    /// Wide enough for two words of marks.
    const WIDTH: u32 = 300;
    const HEIGHT: u32 = 48;

    fn alphas(coverage: &Coverage) -> Vec<u8> {
        let columns = 0..(WIDTH as usize / TILE) as u16;
        (0..HEIGHT).flat_map(|y| columns.clone().flat_map(move |column| coverage.at(column, y))).collect()
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 300, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn it_covers_what_tiny_skia_does(
            flatness in 0.3..1.0, tilt in 0.0..360.0, start in 0.0..170.0, zoom in prop_oneof![0.1..0.6, 0.6..4.0], x in -20.0..320.0, y in -20.0..70.0,
        ) {
            let mut arc = State::Orbit.pose(Time::from_millis(1500)).arcs[0].to_units();
            (arc.radii[1], arc.tilt, arc.start) = (arc.radii[0] * flatness, tilt, start);
            let placement = Affine::scale(zoom, zoom).moved(point(x, y));
            let polygons = paths::stroked(&Stroke::new(arc, Layer::Front).unwrap(), placement);

            let mut path = PathBuilder::new();
            for polygon in &polygons {
                path.move_to(polygon[0].x as f32, polygon[0].y as f32);
                polygon.iter().for_each(|p| path.line_to(p.x as f32, p.y as f32));
            }
            let mut mask = Mask::new(4 * WIDTH, 4 * HEIGHT).unwrap();
            mask.fill_path(&path.finish().unwrap(), FillRule::Winding, true, Transform::from_scale(4.0, 4.0));
            let width = WIDTH as usize;
            let theirs = (0..width * HEIGHT as usize).map(|at| {
                let samples = (0..4).flat_map(|y| &mask.data()[(4 * (at / width) + y) * 4 * width + 4 * (at % width)..][..4]);
                (samples.map(|&sample| u32::from(sample)).sum::<u32>() / 16) as u8
            });
            let ours = alphas(&coverage(&polygons, [WIDTH, HEIGHT]).unwrap_or_default());
            let worst = ours.iter().zip(theirs).map(|(a, b)| a.abs_diff(b)).max();
            // tiny-skia is given 16 samples each way, so each of two edges can be a sixteenth off.
            prop_assert!(worst <= Some(32), "{worst:?}");
        }
    }
}
