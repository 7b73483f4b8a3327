//! How a face must move to sit inside a skin shape.
//!
//! It is solved once for each shape and face, and moves both eyes together. Solving per frame makes
//! the eyes tremble whenever the nearest edge changes, and moving them separately distorts the face.

use super::clearance::Clearance;
use super::outline::Outline;
use super::search::shortest_move;
use super::sweep::Sweep;
use crate::engine::face::{EyeShape, Face};
use crate::engine::profile::{Profile, UNITS};
use crate::math::{Point, lerp_fields};

const CIRCLE: Profile = Profile::circle(1.0);
/// Clearance beyond this many units is not worth moving a face for.
const AMPLE_CLEARANCE: f64 = 8.0;
/// Enough to absorb the breath and the roll of the drift.
const LEAST_CLEARANCE: f64 = 2.5;
/// Eyes closer than this many units read as one.
const LEAST_GAP: f64 = 2.0;
/// The faces of our own design keep this much more, so that their eyes are still two at 32 px.
const SOFT_GAP: f64 = 5.0;
/// The most extra split, in degrees.
const WIDEST: f64 = 16.0;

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
        Self::first_with_room(profile, face, 1, &[0.0])
    }

    /// Looks between the extremes too. Where no move can make room, as in a thin star, the eyes
    /// get smaller: that shows, but less than an eye cut off by the outline.
    pub fn solve_for_any_shape(profile: &Profile, face: &Face) -> Self {
        Self::first_with_room(profile, face, 3, &[0.0, 0.15, 0.3, 0.45, 0.6, 0.75])
    }

    /// The last of the `shrinks` is taken with or without room.
    fn first_with_room(profile: &Profile, face: &Face, steps: i32, shrinks: &[f64]) -> Self {
        if *profile == CIRCLE {
            return Self::default();
        }
        let outline = Outline::new(profile);
        let attempt = |(i, &shrink)| {
            let face = Self { shrink, ..Self::default() }.apply(face);
            let fit = Self::attempt(profile, &outline, &face, steps, i + 1 < shrinks.len())?;
            Some(Self { shrink, ..fit })
        };
        shrinks.iter().enumerate().find_map(attempt).unwrap_or_default()
    }

    /// To have room is to end up inside and apart, or at least as much so as on the circle.
    fn attempt(
        profile: &Profile,
        outline: &Outline,
        face: &Face,
        steps: i32,
        needs_room: bool,
    ) -> Option<Self> {
        let on_circle = Sweep::new(&CIRCLE, face, 1);
        let (extra_split, sweep) = match widen(profile, face, &on_circle, steps) {
            Some(apart) => apart,
            None if needs_room => return None,
            None => (WIDEST, Sweep::new(profile, &widened(face, WIDEST), steps)),
        };
        let wanted =
            on_circle.points().iter().map(|(p, _)| UNITS - p.length()).fold(AMPLE_CLEARANCE, f64::min);
        let least = if needs_room { LEAST_CLEARANCE.min(wanted - 0.1) } else { f64::NEG_INFINITY };
        let mut clearance = Clearance::new(outline, &sweep);
        let offset = shortest_move(|by, most, hint, stop| clearance.at(by, most, hint, stop), wanted, least)?;
        Some(Self { offset: offset * (1.0 / UNITS), extra_split, shrink: 0.0 })
    }

    /// The face with this fit's spacing and size. The offset is added on screen.
    pub fn apply(&self, face: &Face) -> Face {
        let scale = 1.0 - self.shrink;
        let eyes =
            face.eyes.map(|eye| EyeShape { width: eye.width * scale, height: eye.height * scale, ..eye });
        Face { split: face.split + self.extra_split, eyes, ..*face }
    }
}

fn widened(face: &Face, extra_split: f64) -> Face {
    Face { split: face.split + extra_split, ..*face }
}

/// The least extra split that keeps the eyes apart, unless they are as close on the circle, if one does.
fn widen(profile: &Profile, face: &Face, on_circle: &Sweep, steps: i32) -> Option<(f64, Sweep)> {
    let wanted = on_circle.gap_up_to(LEAST_GAP + SOFT_GAP * face.eyes[0].softness);
    if wanted <= 0.0 {
        return Some((0.0, Sweep::new(profile, face, steps)));
    }
    let mut tightest = 0;
    let mut if_apart = |extra| {
        Sweep::if_apart(profile, &widened(face, extra), steps, wanted, &mut tightest)
            .map(|sweep| (extra, sweep))
    };
    if_apart(0.0).or_else(|| {
        let (mut narrow, mut wide, mut least) = (0.0, WIDEST, None);
        while wide - narrow > 0.02 {
            let middle = (narrow + wide) / 2.0;
            match if_apart(middle) {
                None => narrow = middle,
                apart => (wide, least) = (middle, apart),
            }
        }
        least
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::catalog::{EXPRESSIONS, NEUTRAL, SHAPES};
    use crate::engine::state::{State, Wears};
    use crate::math::{Affine, depth_in};
    use crate::time::Time;

    /// Those that were measured come first in their lists.
    const MEASURED_EXPRESSIONS: usize = 16;
    const MEASURED_STATES: usize = 15;

    fn clearance(profile: &Profile, face: &Face, fit: Fit) -> f64 {
        let outline = profile.polygon(Affine::scale(UNITS, UNITS));
        let depth = |(p, _)| depth_in(&outline, p + fit.offset * UNITS);
        let points = Sweep::new(profile, &widened(face, fit.extra_split), 1).points();
        points.into_iter().map(depth).fold(f64::INFINITY, f64::min)
    }

    #[test]
    fn neutral_clears_the_circle_by_the_measured_distance() {
        assert!((clearance(&Profile::circle(1.0), &NEUTRAL, Fit::default()) - 4.7).abs() < 0.06);
    }

    #[test]
    fn built_in_faces_get_their_clearance_with_small_moves() {
        let own_faces =
            State::ALL.into_iter().take(MEASURED_STATES).filter(|state| state.wears() == Wears::Shape);
        let own_faces = own_faces.map(|state| (state.id(), state.pose(Time::ZERO).face));
        let faces: Vec<_> = EXPRESSIONS[..MEASURED_EXPRESSIONS]
            .iter()
            .map(|entry| (entry.id, entry.value))
            .chain(own_faces)
            .collect();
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
        let measured = &EXPRESSIONS[..MEASURED_EXPRESSIONS];
        for (id, eye) in measured.iter().flat_map(|entry| entry.value.eyes.map(|eye| (entry.id, eye))) {
            let too_round = if eye.tilt.abs() >= 20.0 { 0.6..=1.7 } else { 0.8..=1.25 };
            assert!(eye.tilt == 0.0 || !too_round.contains(&(eye.width / eye.height)), "{id}");
        }
    }
}
