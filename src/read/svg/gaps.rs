//! Finds the gaps in an outline, as seen from its middle.
//!
//! Round a star or a heart, the farthest edge comes and goes smoothly. At a gap it jumps: one ray meets the
//! outline, and the next passes its end. So only hollows with a jump in them are ever bridged.

use super::region::Region;
use crate::engine::RAY_COUNT;
use crate::math::Point;

const RAYS: usize = 4 * RAY_COUNT;
/// The least step between two rays that is a jump, as a share of the longest ray.
const JUMP: f64 = 0.15;
/// A gap narrower than this share of the longest ray is a slit, which a body would show as a stray notch.
const SLIT: f64 = 0.25;
/// A hollow that comes within this share of the longest ray of the middle would cut the body in two.
const CORE: f64 = 0.33;
/// The width of a thick line, as a share of the longest ray.
const LINE_END: f64 = 0.3;

/// The two ends of each gap, clockwise. A solid shape keeps the hollows that leave its core whole, such as
/// the one between two ears.
pub fn find(region: &Region, middle: Point, is_solid: bool) -> Vec<[Point; 2]> {
    let edge: Vec<Point> = (0..RAYS)
        .map(|ray| Point::toward(360.0 * ray as f64 / RAYS as f64))
        .map(|ray| ray * region.reach(middle, ray))
        .collect();
    let at = |ray: usize| edge[ray % RAYS];
    let Some(longest) = (0..RAYS).max_by(|&a, &b| at(a).length().total_cmp(&at(b).length())) else {
        return Vec::new();
    };
    let peak = at(longest).length();
    let step = |ray: usize| at(ray + 1).length() - at(ray).length();

    let gap_between = |first: usize, last: usize| {
        let mut jumps = (first..last).filter(|&ray| step(ray).abs() > JUMP * peak);
        let opening = jumps.next()?;
        let closing = jumps.next_back().unwrap_or(opening);
        // The jump is at the inner edge of a thick line's end, and the hull touches its outer edge.
        let end = |lip: usize, is_lip: bool, on_hull: usize| {
            let is_apart = (at(lip) - at(on_hull)).length() > LINE_END * peak;
            if is_lip && is_apart && at(lip).length() > CORE * peak { lip } else { on_hull }
        };
        let (from, to) =
            (end(opening, step(opening) < 0.0, first), end(closing + 1, step(closing) > 0.0, last));
        let is_deep = (from..to).any(|ray| at(ray).length() < CORE * peak);
        let is_slit = (at(to) - at(from)).length() < SLIT * peak;
        (to > from + 1 && (!is_solid || is_deep || is_slit)).then(|| [middle + at(from), middle + at(to)])
    };
    hull(&edge, longest).windows(2).filter_map(|pair| gap_between(pair[0], pair[1])).collect()
}

/// The wedges from the middle to each gap.
pub fn bridges(gaps: &[[Point; 2]], middle: Point) -> Region {
    Region::of_polygons(gaps.iter().map(|&[from, to]| vec![middle, from, to]).collect(), false)
}

/// The rays that end on the convex hull, once round from the longest and back to it.
fn hull(edge: &[Point], longest: usize) -> Vec<usize> {
    let at = |ray: usize| edge[ray % RAYS];
    let mut hull = Vec::new();
    for ray in (longest..=longest + RAYS).filter(|&ray| at(ray) != Point::ORIGIN) {
        while let [.., before, last] = hull[..]
            && (at(last) - at(before)).cross(at(ray) - at(last)) < 0.0
        {
            hull.pop();
        }
        hull.push(ray);
    }
    hull
}
