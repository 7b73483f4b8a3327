//! A shape's outline, for asking the depth of many points: each asks only the sides that matter near it.

use std::cell::OnceCell;
use std::f64::consts::FRAC_1_SQRT_2;

use crate::engine::profile::{Profile, UNITS};
use crate::math::{Affine, Point, depth_among, depth_in, point, sides, squared_distance_to_side};

/// Far more than rounding can move a depth, in units. Every shortcut leaves this much to spare, so that it
/// changes no bit of the result.
pub const ROUNDING: f64 = 1e-6;
/// The side of a cell, in units.
const CELL: f64 = 10.0;
/// Along each side of the grid, which is centred on the origin.
const CELLS: usize = 32;

pub struct Outline {
    polygon: Vec<Point>,
    /// Row by row. Most are never asked for.
    cells: Vec<OnceCell<Vec<(Point, Point)>>>,
}

impl Outline {
    /// As it is drawn, in units.
    pub fn new(profile: &Profile) -> Self {
        let polygon = profile.polygon(Affine::scale(UNITS, UNITS));
        Self { polygon, cells: vec![OnceCell::new(); CELLS * CELLS] }
    }

    /// Exactly what [`depth_in`] gives.
    pub fn depth(&self, p: Point) -> f64 {
        const MIDDLE: f64 = CELLS as f64 / 2.0;
        let [column, row] = [p.x, p.y].map(|at| at / CELL + MIDDLE);
        if ![column, row].iter().all(|at| (0.0..CELLS as f64).contains(at)) {
            return depth_in(&self.polygon, p);
        }
        let (column, row) = (column as usize, row as usize);
        let center = || point(column as f64 + 0.5 - MIDDLE, row as f64 + 0.5 - MIDDLE) * CELL;
        let sides = self.cells[row * CELLS + column].get_or_init(|| self.sides_for(center()));
        depth_among(sides.iter().copied(), p)
    }

    /// Those that can be the nearest to a point in the cell, or level with it on its right.
    fn sides_for(&self, center: Point) -> Vec<(Point, Point)> {
        let squares: Vec<f64> =
            sides(&self.polygon).map(|side| squared_distance_to_side(side, center)).collect();
        let nearest = squares.iter().copied().fold(f64::INFINITY, f64::min).sqrt();
        let reach = nearest + 2.0 * CELL * FRAC_1_SQRT_2 + ROUNDING;
        let half = CELL / 2.0 + ROUNDING;
        let is_on_right = |(a, b): (Point, Point)| {
            a.y.min(b.y) <= center.y + half
                && a.y.max(b.y) >= center.y - half
                && a.x.max(b.x) >= center.x - half
        };
        let matters = |&(side, square): &(_, f64)| square <= reach * reach || is_on_right(side);
        sides(&self.polygon).zip(squares).filter(matters).map(|(side, _)| side).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::eyes::samples::{any_point, any_profile};
    use crate::engine::random::Random;

    #[test]
    fn depths_for_a_fit_are_the_plain_ones() {
        let random = &mut Random::new(1);
        for _ in 0..20 {
            let outline = Outline::new(&any_profile(random));
            for _ in 0..500 {
                let p = any_point(random, 180.0);
                let on_corner = point((p.x / CELL).round(), (p.y / CELL).round()) * CELL;
                for p in [p, on_corner] {
                    assert_eq!(outline.depth(p), depth_in(&outline.polygon, p), "{p:?}");
                }
            }
        }
    }
}
