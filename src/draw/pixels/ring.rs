//! The coverage of an elliptical stroke. It is thin, long and nearly all edge, so a mask of its box would be
//! almost empty. Here only the pixels that its outline crosses are visited, and each gets its exact area.

use std::cell::RefCell;

use super::coverage::Coverage;
use super::paths::Polygon;
use super::row::Marks;
use crate::draw::canvas::Size;
use crate::math::Point;

/// For each row, the columns from which coverage changes, and by how much.
type Changes = Vec<(u32, f32)>;

thread_local! {
    static ROWS: RefCell<Vec<Changes>> = RefCell::default();
}

pub fn coverage(polygons: &[Polygon], size: Size) -> Coverage {
    let heights = polygons.iter().flatten().map(|p| p.y);
    let (top, bottom) = heights.fold((f64::MAX, f64::MIN), |(top, bottom), y| (top.min(y), bottom.max(y)));
    let [top, bottom] = [top, bottom + 1.0].map(|y| (y as u32).min(size.height()));
    // Finer steps than a fill's would not show, and would compress worse.
    let steps = if size.is_an_icon() { 255.0 } else { 16.0 };
    ROWS.with_borrow_mut(|rows| {
        rows.resize_with(size.height() as usize, Vec::new);
        for polygon in polygons {
            let edges = polygon.iter().zip(polygon.iter().cycle().skip(1));
            edges.for_each(|(&from, &to)| add_edge(rows, from, to, size.width()));
        }
        let (mut coverage, mut marks) = (Coverage::new(top..bottom), Marks::new(size.width()));
        let mut sums = vec![0.0; size.width() as usize + 1];
        for y in top..bottom {
            for (x, change) in rows[y as usize].drain(..) {
                sums[x as usize] += change;
                marks.set(x);
            }
            let (mut covered, mut start, mut alpha) = (0.0_f32, 0, 0);
            marks.drain(|x| {
                covered += std::mem::take(&mut sums[x as usize]);
                let next =
                    ((covered.abs().min(1.0) * steps + 0.5) as u32 as f32 * (255.0 / steps) + 0.5) as u8;
                if next != alpha {
                    coverage.push(start, x, alpha);
                    (start, alpha) = (x, next);
                }
            });
            coverage.push(start, size.width(), alpha);
            coverage.end_row();
        }
        coverage
    })
}

/// An edge covers, or uncovers, all that is to its right.
fn add_edge(rows: &mut [Changes], from: Point, to: Point, width: u32) {
    let (upper, lower, sign) = if from.y < to.y { (from, to, 1.0) } else { (to, from, -1.0) };
    let (slope, end) = ((lower.x - upper.x) / (lower.y - upper.y), lower.y.min(rows.len() as f64));
    let mut y = upper.y.max(0.0);
    while y < end {
        let (row, next) = (y as u32, end.min(f64::from(y as u32 + 1)));
        let [a, b] = [y, next].map(|y| upper.x + (y - upper.y) * slope);
        add_piece(&mut rows[row as usize], a.min(b), a.max(b), sign * (next - y), width);
        y = next;
    }
}

/// The part of an edge in one row. It goes from `left` to `right`, and takes `height` of the row.
#[inline]
fn add_piece(changes: &mut Changes, left: f64, right: f64, height: f64, width: u32) {
    let column = left as u32;
    if left >= f64::from(width) {
        return;
    }
    if right <= 0.0 {
        changes.push((0, height as f32));
    } else if left >= 0.0 && right <= f64::from(column + 1) {
        let beyond = height * ((left + right) * 0.5 - f64::from(column));
        changes.extend([(column, (height - beyond) as f32), (column + 1, beyond as f32)]);
    } else {
        let (rate, end) = (height / (right - left), right.min(width.into()));
        let mut x = left.max(0.0);
        let mut carried = rate * (x - left);
        while x < end {
            let (column, next) = (x as u32, end.min(f64::from(x as u32 + 1)));
            let share = rate * (next - x);
            let beyond = share * ((x + next) * 0.5 - f64::from(column));
            changes.push((column, (carried + share - beyond) as f32));
            (carried, x) = (beyond, next);
        }
        changes.push((end.ceil() as u32, carried as f32));
    }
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
        let mut alphas = vec![0; 48 * 48];
        for (y, span) in (0..48).flat_map(|y| coverage.row(y).iter().map(move |span| (y, span))) {
            alphas[(48 * y + span.start) as usize..(48 * y + span.end) as usize].fill(span.alpha);
        }
        alphas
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
