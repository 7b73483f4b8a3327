//! How deep the shallowest point of a sweep is inside an outline, for one move after another.
//!
//! Moving a point by `d` changes its depth by at most `d`. So one depth rules out a whole cluster of points,
//! and still does for the next move if that is near. Clusters are halved only when that fails.

use std::ops::Range;

use super::outline::{Outline, ROUNDING};
use super::sweep::Sweep;
use crate::math::{Point, corners};

pub struct Clearance<'a> {
    outline: &'a Outline,
    sweep: &'a Sweep,
    /// Ordered so that each cluster's are together.
    points: Vec<(Point, usize)>,
    /// The first holds every point.
    clusters: Vec<Cluster>,
}

/// A depth, and the point that has it unless it is only the most that was asked for.
#[derive(Clone, Copy)]
pub struct Shallowest {
    pub depth: f64,
    pub point: Option<Point>,
}

struct Cluster {
    points: Range<usize>,
    /// Of the box around them.
    center: Point,
    half_size: Point,
    radius: f64,
    halves: Option<[usize; 2]>,
    /// None of its outer points was shallower than `floor` when moved by `offset`.
    floor: f64,
    offset: Point,
    is_known_outer: bool,
}

impl Cluster {
    fn new(all: &[(Point, usize)], points: Range<usize>) -> Self {
        let [low, high] = corners(all[points.clone()].iter().map(|&(p, _)| p)).unwrap_or([Point::ORIGIN; 2]);
        let half_size = (high - low) * 0.5;
        Self {
            points,
            center: low + half_size,
            half_size,
            radius: half_size.length(),
            halves: None,
            floor: f64::NEG_INFINITY,
            offset: Point::ORIGIN,
            is_known_outer: false,
        }
    }
}

impl<'a> Clearance<'a> {
    pub fn new(outline: &'a Outline, sweep: &'a Sweep) -> Self {
        let points = sweep.points();
        Self { outline, sweep, clusters: vec![Cluster::new(&points, 0..points.len())], points }
    }

    /// The shallowest outer point when all are moved by `offset`, with a depth of up to `most`. The `hint` is
    /// the answer for a move nearby. Stops at any point that is shallower than `hopeless`.
    pub fn at(&mut self, offset: Point, most: f64, hint: Option<Point>, hopeless: f64) -> Shallowest {
        let depth = hint.map_or(most, |p| self.outline.depth(p + offset).min(most));
        let mut found = Shallowest { depth, point: hint };
        self.visit(0, offset, hopeless, &mut found);
        found
    }

    /// Lowers `found` to the cluster's shallowest point. Gives a depth that none of its points is under.
    fn visit(&mut self, index: usize, offset: Point, hopeless: f64, found: &mut Shallowest) -> f64 {
        let cluster = &self.clusters[index];
        let moved = (offset - cluster.offset).length();
        let mut floor = cluster.floor - moved;
        if floor > found.depth + ROUNDING || found.depth < hopeless {
            return floor;
        }
        if cluster.points.len() <= 1 {
            floor = self.visit_point(index, offset, found);
        } else {
            // A cluster that had to be halved for nearly the same move will have to be again.
            if cluster.halves.is_none() || moved > cluster.radius {
                floor = floor.max(self.outline.depth(cluster.center + offset) - cluster.radius);
            }
            if floor <= found.depth + ROUNDING {
                let [a, b] = self.halves(index);
                // The one farther out is likelier to hold the answer, which then rules out the other.
                let [to_a, to_b] = [a, b].map(|half| self.clusters[half].center + offset);
                let (first, second) = if to_a.dot(to_a) > to_b.dot(to_b) { (a, b) } else { (b, a) };
                let first = self.visit(first, offset, hopeless, found);
                floor = floor.max(first.min(self.visit(second, offset, hopeless, found)));
            }
        }
        (self.clusters[index].floor, self.clusters[index].offset) = (floor, offset);
        floor
    }

    fn visit_point(&mut self, index: usize, offset: Point, found: &mut Shallowest) -> f64 {
        let cluster = &mut self.clusters[index];
        let [(p, eye)] = self.points[cluster.points.clone()] else { return f64::INFINITY };
        let depth = self.outline.depth(p + offset);
        if depth < found.depth {
            if !cluster.is_known_outer && !self.sweep.is_outer((p, eye)) {
                return f64::INFINITY;
            }
            cluster.is_known_outer = true;
            *found = Shallowest { depth, point: Some(p) };
        }
        depth
    }

    /// Cuts across the longer side of the box.
    fn halves(&mut self, index: usize) -> [usize; 2] {
        let Cluster { points: Range { start, end }, center, half_size, halves, .. } = self.clusters[index];
        halves.unwrap_or_else(|| {
            let mut cut = start;
            for i in start..end {
                let from_center = self.points[i].0 - center;
                let along = if half_size.x > half_size.y { from_center.x } else { from_center.y };
                self.points.swap(cut, i);
                cut += usize::from(along < 0.0);
            }
            // Points that coincide have no side to cut across.
            let cut = if cut == start || cut == end { start.midpoint(end) } else { cut };
            let halves = [self.clusters.len(), self.clusters.len() + 1];
            self.clusters.extend([start..cut, cut..end].map(|half| Cluster::new(&self.points, half)));
            self.clusters[index].halves = Some(halves);
            halves
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::eyes::samples::{any_face, any_point, any_profile};
    use crate::engine::random::Random;

    #[test]
    fn clearances_for_a_fit_are_the_plain_ones() {
        let random = &mut Random::new(3);
        for _ in 0..30 {
            let profile = any_profile(random);
            let (outline, sweep) = (Outline::new(&profile), Sweep::new(&profile, &any_face(random), 1));
            let outer: Vec<_> = sweep.points().into_iter().filter(|&p| sweep.is_outer(p)).collect();
            let (mut clearance, mut offset, mut hint) =
                (Clearance::new(&outline, &sweep), Point::ORIGIN, None);
            for step in [0.0, 20.0, 5.0, 1.0, 0.2, 0.03].repeat(5) {
                offset = offset + any_point(random, step);
                let plain = outer.iter().map(|&(p, _)| outline.depth(p + offset)).fold(8.0, f64::min);
                let hopeless = plain + 4.0 * random.draw() - 3.0;
                let found = clearance.at(offset, 8.0, hint, hopeless);
                assert!(found.depth == plain || (plain..hopeless).contains(&found.depth));
                hint = found.point;
            }
        }
    }
}
