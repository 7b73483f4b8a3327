//! How a face must move to sit inside a skin shape.
//!
//! It is solved once for each shape and face, and moves both eyes together. Solving per frame makes
//! the eyes tremble whenever the nearest edge changes, and moving them separately distorts the face.

use super::place::{capsule_edge, place};
use super::search::shortest_move;
use crate::engine::face::{EyeShape, Face, Gaze};
use crate::engine::life::DRIFT_REACH;
use crate::engine::profile::{Profile, UNITS};
use crate::math::{Affine, Point, depth_in, lerp_fields};

/// Clearance beyond this many units is not worth moving a face for.
const AMPLE_CLEARANCE: f64 = 8.0;
/// Enough to absorb the breath and the roll of the drift.
const LEAST_CLEARANCE: f64 = 2.5;
/// Eyes closer than this many units read as one.
const LEAST_GAP: f64 = 2.0;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Fit {
    /// In ball radii.
    pub offset: Point,
    /// In degrees.
    pub extra_split: f64,
    /// The share of their size that the eyes give up.
    pub shrink: f64,
}
lerp_fields!(Fit: offset, extra_split, shrink);

impl Fit {
    /// For the built-in shapes, which are smooth enough that the nine extremes of drift tell all.
    pub fn solve(profile: &Profile, face: &Face) -> Self {
        Self::attempt(profile, face, 1).0
    }

    /// Looks between the extremes too. Where no move can make room, as in a thin star, the eyes
    /// get smaller: that shows, but less than an eye cut off by the outline.
    pub fn solve_for_any_shape(profile: &Profile, face: &Face) -> Self {
        let mut fit = Self::default();
        for shrink in [0.0, 0.15, 0.3, 0.45, 0.6, 0.75] {
            let (attempt, has_room) =
                Self::attempt(profile, &Self { shrink, ..Self::default() }.apply(face), 3);
            fit = Self { shrink, ..attempt };
            if has_room {
                break;
            }
        }
        fit
    }

    /// Also says whether the eyes end up inside and apart, or at least as much so as on the circle.
    fn attempt(profile: &Profile, face: &Face, steps: i32) -> (Self, bool) {
        let circle = Profile::circle(1.0);
        if *profile == circle {
            return (Self::default(), true);
        }
        let on_circle = Sweep::new(&circle, face, 1);
        let (extra_split, sweep, are_apart) = widen(profile, face, &on_circle, steps);
        let wanted = on_circle.points().map(|p| UNITS - p.length()).fold(AMPLE_CLEARANCE, f64::min);
        let (offset, clearance) = shortest_move(&outline(profile), &sweep.outer_points(), wanted);
        (
            Self { offset: offset * (1.0 / UNITS), extra_split, shrink: 0.0 },
            are_apart && clearance >= LEAST_CLEARANCE.min(wanted - 0.1),
        )
    }

    /// The face with this fit's spacing and size. The offset is added on screen.
    pub fn apply(&self, face: &Face) -> Face {
        let scale = 1.0 - self.shrink;
        let eyes =
            face.eyes.map(|eye| EyeShape { width: eye.width * scale, height: eye.height * scale, ..eye });
        Face { split: face.split + self.extra_split, eyes, ..*face }
    }
}

/// The drawn outline as a polygon, in units.
fn outline(profile: &Profile) -> Vec<Point> {
    profile.polygon(Affine::scale(UNITS, UNITS))
}

/// The least extra split that keeps the eyes apart, unless they are as close on the circle, and whether one does.
fn widen(profile: &Profile, face: &Face, on_circle: &Sweep, steps: i32) -> (f64, Sweep, bool) {
    const WIDEST: f64 = 16.0;
    let sweep = |extra| Sweep::new(profile, &Face { split: face.split + extra, ..*face }, steps);
    let untouched = sweep(0.0);
    let gap = untouched.gap();
    let wanted = if gap >= LEAST_GAP { gap } else { on_circle.gap().min(LEAST_GAP) };
    if gap >= wanted || wanted <= 0.0 {
        return (0.0, untouched, true);
    }
    let (mut narrow, mut wide) = (0.0, WIDEST);
    while wide - narrow > 0.02 {
        let middle = (narrow + wide) / 2.0;
        if sweep(middle).gap() >= wanted { wide = middle } else { narrow = middle }
    }
    (wide, sweep(wide), wide < WIDEST)
}

/// The edges of the left and right eye on a grid over the reach of gaze drift.
struct Sweep(Vec<[Vec<Point>; 2]>);

impl Sweep {
    /// The grid has `steps` to each side of the resting gaze.
    fn new(profile: &Profile, face: &Face, steps: i32) -> Self {
        let [yaws, pitches] = DRIFT_REACH
            .map(|reach| (-steps..=steps).map(move |step| reach * f64::from(step) / f64::from(steps)));
        let edges = |yaw, pitch| {
            let gaze = Gaze { yaw: face.gaze.yaw + yaw, pitch: face.gaze.pitch + pitch, ..face.gaze };
            place(&Face { gaze, ..*face }, 1.0, |angle| profile.radius(angle)).map(|eye| capsule_edge(&eye))
        };
        Self(yaws.flat_map(|yaw| pitches.clone().map(move |pitch| edges(yaw, pitch))).collect())
    }

    fn points(&self) -> impl Iterator<Item = Point> {
        self.0.iter().flatten().flatten().copied()
    }

    /// Leaves out points that the undrifted eye covers: they cannot be the nearest to the outline.
    fn outer_points(&self) -> Vec<Point> {
        let resting = &self.0[self.0.len() / 2];
        let edges = self.0.iter().flat_map(|eyes| eyes.iter().zip(resting));
        edges.flat_map(|(edge, cover)| edge.iter().copied().filter(|&p| depth_in(cover, p) < 0.01)).collect()
    }

    /// The least distance between the two eyes; negative if they overlap.
    fn gap(&self) -> f64 {
        let nearest = |edge: &[Point], other: &[Point]| {
            edge.iter().map(|&p| -depth_in(other, p)).fold(f64::INFINITY, f64::min)
        };
        self.0
            .iter()
            .map(|[left, right]| nearest(left, right).min(nearest(right, left)))
            .fold(f64::INFINITY, f64::min)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::catalog::{EXPRESSIONS, NEUTRAL, SHAPES};
    use crate::engine::state::{State, Wears};
    use crate::time::Time;

    fn clearance(profile: &Profile, face: &Face, fit: Fit) -> f64 {
        let (outline, face) = (outline(profile), Face { split: face.split + fit.extra_split, ..*face });
        let depth = |p| depth_in(&outline, p + fit.offset * UNITS);
        Sweep::new(profile, &face, 1).points().map(depth).fold(f64::INFINITY, f64::min)
    }

    #[test]
    fn neutral_clears_the_circle_by_the_measured_distance() {
        assert!((clearance(&Profile::circle(1.0), &NEUTRAL, Fit::default()) - 4.7).abs() < 0.06);
    }

    #[test]
    fn built_in_faces_get_their_clearance_with_small_moves() {
        let own_faces = State::ALL.into_iter().filter(|state| state.wears() == Wears::Shape);
        let own_faces = own_faces.map(|state| (state.id(), state.pose(Time::ZERO).face));
        let faces: Vec<_> =
            EXPRESSIONS.iter().map(|entry| (entry.id, entry.value)).chain(own_faces).collect();
        let (mut moves, mut short) = (Vec::new(), Vec::new());
        for shape in SHAPES.iter() {
            for (name, face) in &faces {
                let fit = Fit::solve(shape.value.profile(), face);
                let wanted = clearance(&Profile::circle(1.0), face, Fit::default()).min(AMPLE_CLEARANCE);
                let reached = clearance(shape.value.profile(), face, fit);
                if reached < wanted - 0.1 {
                    short.push((shape.id, *name, reached));
                }
                assert!(fit.extra_split == 0.0 || shape.id == "droplet", "{} {name}", shape.id);
                moves.extend(Some(fit.offset.length() * UNITS).filter(|&length| length > 0.0));
            }
        }
        assert!(
            matches!(short[..], [("droplet", "wide", reached)] if (reached - 3.3).abs() < 0.1),
            "{short:?}"
        );
        assert!((25..=29).contains(&moves.len()), "{moves:?}");
        assert!(moves.iter().all(|&length| length < 21.5), "{moves:?}");
    }

    /// A tilt only shows on a long eye.
    #[test]
    fn tilted_built_in_eyes_are_long() {
        for (id, eye) in EXPRESSIONS.iter().flat_map(|entry| entry.value.eyes.map(|eye| (entry.id, eye))) {
            let too_round = if eye.tilt.abs() >= 20.0 { 0.6..=1.7 } else { 0.8..=1.25 };
            assert!(eye.tilt == 0.0 || !too_round.contains(&(eye.width / eye.height)), "{id}");
        }
    }
}
