//! Finds the shortest translation that puts a set of points deep enough inside a polygon.
//!
//! Outlines can be concave, so this is a global branch-and-bound search over squares of
//! translations. It rests on one fact: moving a point by `d` changes its depth by at most `d`.

use std::f64::consts::SQRT_2;

use crate::math::{Point, depth_in, point};

/// Half the side of the searched square, in units.
const REACH: f64 = 64.0;
/// Half the side of the smallest square, in units.
const PRECISION: f64 = 1.0 / 32.0;
/// The depth that one unit of movement must gain to be worth it.
const COST_OF_MOVING: f64 = 0.01;

struct Square {
    center: Point,
    /// The points that could be the shallowest somewhere in the square.
    suspects: Vec<Point>,
    /// No translation in the square scores more.
    best_case: f64,
}

/// The shortest move that takes all `points` to `depth`, or else the one that takes them deepest;
/// and the depth that it reaches, up to `depth`.
pub fn shortest_move(polygon: &[Point], points: &[Point], depth: f64) -> (Point, f64) {
    let examine = |center: Point, half_side: f64, suspects: &[Point]| {
        let slack = half_side * SQRT_2;
        let depths: Vec<f64> = suspects.iter().map(|&p| depth_in(polygon, p + center)).collect();
        let shallowest = depths.iter().copied().fold(f64::INFINITY, f64::min);
        let ceiling = (shallowest + slack).min(depth);
        let suspects = suspects.iter().zip(depths).filter(|(_, depth)| depth - slack <= ceiling);
        let square = Square {
            center,
            suspects: suspects.map(|(&p, _)| p).collect(),
            best_case: ceiling - COST_OF_MOVING * (center.length() - slack).max(0.0),
        };
        (shallowest.min(depth) - COST_OF_MOVING * center.length(), square)
    };

    let mut half_side = REACH;
    let (mut best_score, whole) = examine(Point::ORIGIN, half_side, points);
    let (mut best, mut squares) = (Point::ORIGIN, vec![whole]);
    while half_side > PRECISION {
        half_side /= 2.0;
        let mut quarters = Vec::new();
        for square in squares {
            for corner in [point(-1.0, -1.0), point(1.0, -1.0), point(-1.0, 1.0), point(1.0, 1.0)] {
                if square.best_case > best_score {
                    let (score, quarter) =
                        examine(square.center + corner * half_side, half_side, &square.suspects);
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
    (best, best_score + COST_OF_MOVING * best.length())
}
