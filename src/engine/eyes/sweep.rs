//! Where the edges of the eyes get to as the gaze drifts, and how near they come to each other.

use super::outline::ROUNDING;
use super::place::{capsule_edge, place};
use crate::engine::face::{Face, Gaze};
use crate::engine::life::DRIFT_REACH;
use crate::engine::profile::Profile;
use crate::math::{Point, depth_in};

/// Of the left and right eye, at one gaze.
type Edges = [Vec<Point>; 2];

/// The edges of the eyes on a grid over the reach of gaze drift.
pub struct Sweep(Vec<Edges>);

impl Sweep {
    /// The grid has `steps` to each side of the resting gaze.
    pub fn new(profile: &Profile, face: &Face, steps: i32) -> Self {
        Self(drifted(face, steps).map(|face| edges(profile, &face)).collect())
    }

    /// The sweep, unless the eyes come nearer than `gap` in it. `tightest` remembers the gaze at which they
    /// did, since the next face that is tried will most likely fail there too.
    pub fn if_apart(
        profile: &Profile,
        face: &Face,
        steps: i32,
        gap: f64,
        tightest: &mut usize,
    ) -> Option<Self> {
        let faces: Vec<Face> = drifted(face, steps).collect();
        let (first, mut sweep) = (*tightest, Vec::with_capacity(faces.len()));
        for gaze in (0..faces.len()).map(|step| (first + step) % faces.len()) {
            let eyes = edges(profile, &faces[gaze]);
            if gap_up_to(gap, &eyes) < gap {
                *tightest = gaze;
                return None;
            }
            sweep.push(eyes);
        }
        sweep.rotate_right(first % faces.len());
        Some(Self(sweep))
    }

    /// Each with the index of its eye.
    pub fn points(&self) -> Vec<(Point, usize)> {
        let mut points = Vec::with_capacity(self.0.iter().flatten().map(Vec::len).sum());
        for (eye, edge) in self.0.iter().flat_map(|eyes| eyes.iter().enumerate()) {
            points.extend(edge.iter().map(|&p| (p, eye)));
        }
        points
    }

    /// False for a point that the undrifted eye covers: it cannot be the nearest to the outline.
    pub fn is_outer(&self, (p, eye): (Point, usize)) -> bool {
        depth_in(&self.0[self.0.len() / 2][eye], p) < 0.01
    }

    /// The least distance between the two eyes, up to `most`; negative if they overlap.
    pub fn gap_up_to(&self, most: f64) -> f64 {
        self.0.iter().fold(most, gap_up_to)
    }
}

fn drifted(face: &Face, steps: i32) -> impl Iterator<Item = Face> {
    let [yaws, pitches] =
        DRIFT_REACH.map(|reach| (-steps..=steps).map(move |step| reach * f64::from(step) / f64::from(steps)));
    yaws.flat_map(move |yaw| pitches.clone().map(move |pitch| (yaw, pitch))).map(|(yaw, pitch)| {
        let gaze = Gaze { yaw: face.gaze.yaw + yaw, pitch: face.gaze.pitch + pitch, ..face.gaze };
        Face { gaze, ..*face }
    })
}

fn edges(profile: &Profile, face: &Face) -> Edges {
    place(face, 1.0, |angle| profile.radius(angle)).map(|eye| capsule_edge(&eye))
}

fn gap_up_to(most: f64, [left, right]: &Edges) -> f64 {
    let middle =
        |edge: &[Point]| edge.iter().fold(Point::ORIGIN, |sum, &p| sum + p) * (1.0 / edge.len() as f64);
    let between = middle(right) - middle(left);
    let rightward = between * (1.0 / between.length().max(ROUNDING));
    let mut gap = most;
    for (edge, other, away) in [(left, right, rightward * -1.0), (right, left, rightward)] {
        // A point is at least as far from the other eye as from a line that all of that eye is behind.
        let line = other.iter().map(|p| p.dot(away)).fold(f64::NEG_INFINITY, f64::max);
        for &p in edge {
            if p.dot(away) - line < gap.max(0.0) + ROUNDING {
                gap = gap.min(-depth_in(other, p));
            }
        }
    }
    gap
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::eyes::samples::{any_face, any_profile};
    use crate::engine::random::Random;

    #[test]
    fn gaps_for_a_fit_are_the_plain_ones() {
        let (random, mut tightest) = (&mut Random::new(2), 0);
        for _ in 0..200 {
            let (profile, face, most) = (any_profile(random), any_face(random), 10.0 * random.draw());
            let sweep = Sweep::new(&profile, &face, 1);
            let pairs = sweep.0.iter().flat_map(|[left, right]| [(left, right), (right, left)]);
            let gaps = pairs.flat_map(|(edge, other)| edge.iter().map(|&p| -depth_in(other, p)));
            let plain = gaps.fold(most, f64::min);
            assert_eq!(sweep.gap_up_to(most), plain);
            let apart = Sweep::if_apart(&profile, &face, 1, most, &mut tightest);
            assert_eq!(apart.map(|sweep| sweep.0), (plain >= most).then_some(sweep.0));
        }
    }
}
