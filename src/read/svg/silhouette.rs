//! Finds a region's middle and casts its profile from there.

use super::gaps;
use super::region::Region;
use crate::engine::Profile;
use crate::error::{Error, Result, error};
use crate::math::{Point, point};

/// Cells a side of the grid on which a region is weighed. The outermost stay empty.
const GRID: usize = 98;
/// The share of the drawn body that may be wrong before it is worth a warning.
const TOLERABLE_ERROR: f64 = 0.03;
/// A drawing with more than this share of its body empty is made of lines, or of pieces.
const SPARSE: f64 = 0.15;
/// Closing gaps moves the middle, from where others may come into sight.
const MOST_CLOSINGS: usize = 4;

/// The region's cells, with whatever it encloses: an outline stands for its inside.
struct Silhouette {
    is_outside: Vec<bool>,
    corner: Point,
    cell: f64,
}

/// A region and the body that it gives.
struct Tracing {
    middle: Point,
    profile: Profile,
    /// In cells.
    area: usize,
    /// The cells that the body gets wrong, as a share of the area.
    error: f64,
}

pub fn trace(mut region: Region, warn: &dyn Fn(Error)) -> Result<Profile> {
    let nothing = || error!("the shape has no area");
    let mut tracing = Tracing::new(&region).ok_or_else(nothing)?;
    let mut has_lost_a_hollow = false;
    for _ in 0..MOST_CLOSINGS {
        let gaps = gaps::find(&region, tracing.middle, tracing.error < SPARSE);
        if gaps.is_empty() {
            break;
        }
        has_lost_a_hollow |= gaps.iter().any(|&[from, to]| (to - from).length() > tracing.profile.peak());
        region = Region::Union(vec![region, gaps::bridges(&gaps, tracing.middle)]);
        tracing = Tracing::new(&region).ok_or_else(nothing)?;
    }
    if tracing.area < 3 * GRID || tracing.profile.peak() <= 0.0 {
        return Err(nothing().help("it is a line, or close to one"));
    }
    if has_lost_a_hollow || tracing.error > TOLERABLE_ERROR {
        let help =
            "a body is the farthest edge in each direction from its middle, so hollows and gaps fill in";
        warn(error!("the body cannot follow this shape closely").help(help));
    }
    Ok(tracing.profile)
}

impl Tracing {
    fn new(region: &Region) -> Option<Self> {
        let silhouette = Silhouette::new(region, region.bounds()?)?;
        let filled = || silhouette.cells().filter(|&(_, is_filled)| is_filled).map(|(at, _)| at);
        let area = Some(filled().count()).filter(|&area| area > 0)?;
        let middle = filled().fold(Point::ORIGIN, |sum, at| sum + at) * (1.0 / area as f64);
        let profile = Profile::cast(|ray| region.reach(middle, ray));

        // Edge cells count as filled, so each test gives them the benefit of the doubt.
        let is_wrong = |&(at, is_filled): &(Point, bool)| {
            let beyond = (at - middle).length() - profile.radius((at - middle).angle());
            if is_filled { beyond > 1.5 * silhouette.cell } else { beyond < 0.0 }
        };
        let error = silhouette.cells().filter(is_wrong).count() as f64 / area as f64;
        Some(Self { middle, profile, area, error })
    }
}

impl Silhouette {
    fn new(region: &Region, [low, high]: [Point; 2]) -> Option<Self> {
        let cell = Some((high.x - low.x).max(high.y - low.y) / (GRID - 3) as f64)
            .filter(|cell| cell.is_normal() && *cell > 1e-12)?;
        let corner = (low + high) * 0.5 - point(cell, cell) * (GRID as f64 / 2.0);
        // Across and then down, so that a thin line is caught whichever way it runs.
        let mut is_inked = vec![false; GRID * GRID];
        for (along, aside, [step, stride]) in
            [(point(1.0, 0.0), point(0.0, 1.0), [1, GRID]), (point(0.0, 1.0), point(1.0, 0.0), [GRID, 1])]
        {
            for line in 1..GRID - 1 {
                for ends in region.cut(corner + aside * ((line as f64 + 0.5) * cell), along) {
                    let [from, to] = ends.map(|at| ((at / cell) as usize).clamp(1, GRID - 2));
                    (from..=to).for_each(|at| is_inked[line * stride + at * step] = true);
                }
            }
        }
        let (mut is_outside, mut frontier) = (vec![false; GRID * GRID], vec![0]);
        while let Some(at) = frontier.pop() {
            if is_inked.get(at) == Some(&false) && !std::mem::replace(&mut is_outside[at], true) {
                frontier.extend([at + 1, at + GRID, at.wrapping_sub(1), at.wrapping_sub(GRID)]);
            }
        }
        Some(Self { is_outside, corner, cell })
    }

    /// Each cell's middle, and whether it is filled.
    fn cells(&self) -> impl Iterator<Item = (Point, bool)> {
        let middle =
            |at: usize| self.corner + point((at % GRID) as f64 + 0.5, (at / GRID) as f64 + 0.5) * self.cell;
        self.is_outside.iter().enumerate().map(move |(at, is_outside)| (middle(at), !is_outside))
    }
}
