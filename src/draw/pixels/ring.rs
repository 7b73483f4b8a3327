//! The coverage of an elliptical stroke. It is thin, long and nearly all edge, so a mask of its box would be
//! almost empty. Here only the pixels of the stroke are visited, and each gets its exact area.

use std::cell::RefCell;

use super::coverage::Coverage;
use super::paths::Polygon;
use crate::draw::canvas::Size;

/// Places and areas are whole numbers of this part of a pixel, so that each row's changes cancel exactly.
const BITS: u32 = 12;
const ONE: i64 = 1 << BITS;
/// Slopes have this many binary places.
const SLOPE_BITS: u32 = 20;

const BLOCK: usize = 8;

/// How much the coverage changes at each pixel. Reading it leaves all of it 0 again.
#[derive(Default)]
struct Grid {
    changes: Vec<i16>,
    /// A bit for each pixel that the outline crosses.
    marks: Vec<u64>,
    width: i64,
    height: i64,
    /// A whole number of words of marks, with a block to spare.
    stride: usize,
}

thread_local! {
    static GRID: RefCell<Grid> = RefCell::default();
}

pub fn coverage(polygons: &[Polygon], size: Size) -> Coverage {
    const FARTHEST: f64 = 1e6;
    let fixed = |value: f64| (value.clamp(-FARTHEST, FARTHEST) * ONE as f64) as i64;
    let polygons = Vec::from_iter(
        polygons.iter().map(|polygon| Vec::from_iter(polygon.iter().map(|p| [p.x, p.y].map(fixed)))),
    );
    let [[left, right], [top, bottom]] = [(0, size.width()), (1, size.height())].map(|(axis, side)| {
        let pixels = || polygons.iter().flatten().map(|p| p[axis] >> BITS);
        [pixels().min().unwrap_or(0), pixels().max().unwrap_or(0) + 1].map(|edge| edge.clamp(0, side.into()))
    });
    GRID.with_borrow_mut(|grid| {
        grid.resize(right - left, bottom - top);
        let within = |&[x, y]: &[i64; 2]| [x - left * ONE, y - top * ONE];
        for polygon in &polygons {
            polygon
                .iter()
                .zip(polygon.iter().cycle().skip(1))
                .for_each(|(from, to)| grid.add_edge(within(from), within(to)));
        }
        // Finer steps than a fill's 16 would not show, and would compress worse.
        grid.read(left as u32, top as u32, if size.is_an_icon() { 1 } else { ONE as u16 / 16 })
    })
}

impl Grid {
    fn resize(&mut self, width: i64, height: i64) {
        (self.width, self.height, self.stride) =
            (width, height, (width as usize + BLOCK).next_multiple_of(64));
        let cells = self.stride * height as usize;
        if cells > self.changes.len() {
            (self.changes, self.marks) = (vec![0; 2 * cells], vec![0; 2 * cells / 64]);
        }
    }

    /// An edge covers, or uncovers, all that is to its right.
    fn add_edge(&mut self, from: [i64; 2], to: [i64; 2]) {
        let ([x, top], [last_x, bottom], sign) = if from[1] < to[1] { (from, to, 1) } else { (to, from, -1) };
        let (mut y, end) = (top.max(0), bottom.min(self.height * ONE));
        if y >= end {
            return;
        }
        let slope = ((last_x - x) << SLOPE_BITS) / (bottom - top);
        let x_at = |y: i64| x + (((y - top) * slope) >> SLOPE_BITS);
        let mut before = x_at(y);
        while y < end {
            let next = ((y | (ONE - 1)) + 1).min(end);
            let after = x_at(next);
            self.add_piece(
                (y >> BITS) as usize * self.stride,
                before.min(after),
                before.max(after),
                sign * (next - y),
            );
            (y, before) = (next, after);
        }
    }

    /// The part of an edge in the row that starts at `row`. It goes from `left` to `right`, and takes `height` of the row.
    #[inline]
    fn add_piece(&mut self, row: usize, left: i64, right: i64, height: i64) {
        let [mut x, end] = [left, right].map(|x| x.clamp(0, self.width * ONE));
        let mut add = |from: i64, to: i64, height: i64| {
            let (at, beyond) = (
                row + (from >> BITS) as usize,
                (height * (2 * (from & (ONE - 1)) + to - from)) >> (BITS + 1),
            );
            self.marks[at / 64] |= 1 << (at % 64);
            self.changes[at] = self.changes[at].wrapping_add((height - beyond) as i16);
            self.changes[at + 1] = self.changes[at + 1].wrapping_add(beyond as i16);
        };
        if x == end || left >> BITS == right >> BITS {
            return add(x, end, height);
        }
        let rate = (height << SLOPE_BITS) / (right - left);
        let mut done = ((x - left) * rate) >> SLOPE_BITS;
        add(x, x, done);
        while x < end {
            let next = ((x | (ONE - 1)) + 1).min(end);
            let by_then = if next == right { height } else { ((next - left) * rate) >> SLOPE_BITS };
            add(x, next, by_then - done);
            (x, done) = (next, by_then);
        }
    }

    /// Areas are rounded to a multiple of `step`, a power of two.
    fn read(&mut self, left: u32, top: u32, step: u16) -> Coverage {
        let (mut coverage, width) = (Coverage::new(top..top + self.height as u32), self.width as usize);
        let mut alphas = vec![0; width + BLOCK];
        let rows =
            self.changes.chunks_exact_mut(self.stride).zip(self.marks.chunks_exact_mut(self.stride / 64));
        for (changes, marks) in rows.take(self.height as usize) {
            let mut done: usize = 0;
            for (index, word) in marks.iter_mut().enumerate() {
                let not_before =
                    |done: usize| u64::MAX.checked_shl(done.saturating_sub(64 * index) as u32).unwrap_or(0);
                let mut waiting = std::mem::take(word) & not_before(done);
                while waiting != 0 {
                    let start = (64 * index + waiting.trailing_zeros() as usize).min(width);
                    done = start
                        + read_crossing(
                            &mut changes[start..width + BLOCK],
                            step,
                            &mut alphas[start..],
                            &mut coverage,
                            left + start as u32,
                            width - start,
                        );
                    waiting &= (waiting - 1) & not_before(done);
                }
            }
            changes[width..width + 2].fill(0);
            coverage.end_row();
        }
        coverage
    }
}

/// Reads from where the stroke comes into a row, at column `x`, until it leaves. Gives how many pixels it read,
/// of which only `room` are in the picture.
#[inline]
fn read_crossing(
    changes: &mut [i16],
    step: u16,
    alphas: &mut [u8],
    coverage: &mut Coverage,
    x: u32,
    room: usize,
) -> usize {
    // Eight pixels at a time, which the compiler vectorises, until a block ends outside the stroke.
    let (mut covered, mut count) = (0_i16, 0);
    for (changes, alphas) in
        changes.as_chunks_mut::<BLOCK>().0.iter_mut().zip(alphas.as_chunks_mut::<BLOCK>().0)
    {
        let areas = std::mem::take(changes).map(|change| {
            covered = covered.wrapping_add(change);
            covered
        });
        *alphas = areas.map(|area| {
            let stepped = (area.unsigned_abs().min(ONE as u16) + step / 2) & step.wrapping_neg();
            ((stepped - stepped / 256 + 8) / 16) as u8
        });
        count += BLOCK;
        if covered == 0 {
            break;
        }
    }
    let last_block = alphas[..count].last_chunk().map_or(0, |&block| u64::from_le_bytes(block));
    let seen = (count - (last_block.leading_zeros() as usize / 8).min(count)).min(room);
    if seen > 0 {
        coverage.push(x, &alphas[..seen]);
    }
    count
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::super::{fill, paths};
    use super::*;
    use crate::draw::stroke::{Layer, Stroke};
    use crate::engine::State;
    use crate::math::{Affine, point};
    use crate::time::Time;

    fn alphas(coverage: &Coverage) -> Vec<u8> {
        (0..48 * 48).map(|at| coverage.at(at % 48, at / 48)).collect()
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 300, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn it_covers_what_tiny_skia_does(
            flatness in 0.3..1.0, tilt in 0.0..360.0, start in 0.0..170.0, zoom in 0.1..0.6, x in -20.0..70.0, y in -20.0..70.0,
        ) {
            let mut arc = State::Orbit.pose(Time::from_millis(1500)).arcs[0].to_units();
            (arc.radii[1], arc.tilt, arc.start) = (arc.radii[0] * flatness, tilt, start);
            let placement = Affine::scale(zoom, zoom).moved(point(x, y));
            let (polygons, size) = (paths::stroked(&Stroke::new(arc, Layer::Front).unwrap(), placement), Size::square::<48>());
            let theirs = alphas(&fill::coverage(&polygons, size).unwrap_or_default());
            let worst = alphas(&coverage(&polygons, size)).iter().zip(theirs).map(|(a, b)| a.abs_diff(b)).max();
            // tiny-skia is given 16 samples each way, so each of two edges can be a sixteenth off.
            prop_assert!(worst <= Some(32), "{worst:?}");
        }
    }
}
