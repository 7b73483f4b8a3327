//! Finds the shortest translation that puts the eyes deep enough inside an outline.
//!
//! Outlines can be concave, so this is a global branch-and-bound search over squares of
//! translations. It rests on one fact: moving a point by `d` changes its depth by at most `d`.

use std::f64::consts::SQRT_2;

use super::clearance::Shallowest;
use super::outline::ROUNDING;
use crate::math::{Point, point};

/// Half the side of the searched square, in units.
const REACH: f64 = 64.0;
/// Half the side of the smallest square, in units.
const PRECISION: f64 = 1.0 / 32.0;
/// The depth that one unit of movement must gain to be worth it.
const COST_OF_MOVING: f64 = 0.01;

struct Square {
    center: Point,
    /// The shallowest point at the centre.
    hint: Option<Point>,
    /// No translation in the square gets deeper.
    ceiling: f64,
    /// No translation in the square scores more.
    best_case: f64,
}

/// The shortest move that takes all points to `depth`, or else the one that takes them deepest; unless that
/// leaves them shallower than `least`. `clearance` takes what `Clearance::at` does.
pub fn shortest_move(
    mut clearance: impl FnMut(Point, f64, Option<Point>, f64) -> Shallowest,
    depth: f64,
    least: f64,
) -> Option<Point> {
    // Gives nothing for a square in which no translation can beat `to_beat`.
    let mut examine = |center: Point, half_side: f64, hint, to_beat: f64| {
        let slack = half_side * SQRT_2;
        let least_cost = COST_OF_MOVING * (center.length() - slack).max(0.0);
        if depth - least_cost <= to_beat {
            return None;
        }
        let shallowest = clearance(center, depth, hint, to_beat + least_cost - slack - ROUNDING);
        let ceiling = (shallowest.depth + slack).min(depth);
        let square = Square { center, hint: shallowest.point, ceiling, best_case: ceiling - least_cost };
        (square.best_case > to_beat).then(|| (shallowest.depth - COST_OF_MOVING * center.length(), square))
    };
    let reached = |score: f64, best: Point| score + COST_OF_MOVING * best.length();

    let mut half_side = REACH;
    let (mut best_score, whole) = examine(Point::ORIGIN, half_side, None, f64::NEG_INFINITY)?;
    let (mut best, mut squares) = (Point::ORIGIN, vec![whole]);
    while half_side > PRECISION {
        if reached(best_score, best) < least && squares.iter().all(|square| square.ceiling < least - ROUNDING)
        {
            return None;
        }
        half_side /= 2.0;
        let mut quarters = Vec::new();
        for square in squares {
            for corner in [point(-1.0, -1.0), point(1.0, -1.0), point(-1.0, 1.0), point(1.0, 1.0)] {
                if square.best_case > best_score
                    && let Some((score, quarter)) =
                        examine(square.center + corner * half_side, half_side, square.hint, best_score)
                {
                    if score > best_score {
                        (best_score, best) = (score, quarter.center);
                    }
                    quarters.push(quarter);
                }
            }
        }
        quarters.sort_by(|a, b| b.best_case.total_cmp(&a.best_case));
        squares = quarters;
    }
    (reached(best_score, best) >= least).then_some(best)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::eyes::clearance::Clearance;
    use crate::engine::eyes::outline::Outline;
    use crate::engine::eyes::samples::{any_face, any_profile};
    use crate::engine::eyes::sweep::Sweep;
    use crate::engine::random::Random;

    #[test]
    fn stopping_early_changes_no_fit() {
        const NEVER: f64 = f64::NEG_INFINITY;
        let random = &mut Random::new(4);
        for _ in 0..40 {
            let profile = any_profile(random);
            let (outline, sweep) = (Outline::new(&profile), Sweep::new(&profile, &any_face(random), 1));
            let mut clearance = Clearance::new(&outline, &sweep);
            let plain =
                shortest_move(|by, most, _, _| clearance.at(by, most, None, NEVER), 8.0, NEVER).unwrap();
            let reached = clearance.at(plain, 8.0, None, NEVER).depth;
            for (least, expected) in
                [(reached - 0.01, Some(plain)), (reached + 0.01, None), (reached + 3.0, None)]
            {
                let quick =
                    shortest_move(|by, most, hint, stop| clearance.at(by, most, hint, stop), 8.0, least);
                assert_eq!(quick, expected);
            }
        }
    }
}
