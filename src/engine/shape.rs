//! The outline that a skin gives the body.

use std::sync::{Arc, Mutex};

use super::corners::{soften_corners, steps};
use super::eyes::Fit;
use super::face::Face;
use super::profile::{Profile, RAY_COUNT, UNITS};
use crate::lock::lock;
use crate::math::{Affine, cubic_at, round_to, spline};

/// The outline that a skin gives the body. Cheap to clone.
#[derive(Clone, Debug)]
pub struct Shape(Arc<Shared>);

#[derive(Debug)]
struct Shared {
    profile: Profile,
    is_custom: bool,
    /// Lets the many timelines of a suite share one solution. Only compiling reads it, never sampling.
    solved: Mutex<Vec<(Face, Fit)>>,
}

impl Shape {
    pub(crate) fn new(profile: Profile) -> Self {
        Self(Arc::new(Shared { profile, is_custom: false, solved: Mutex::default() }))
    }

    /// Any outline, at the ball's size and with its corners softened.
    pub(crate) fn custom(profile: &Profile) -> Self {
        Self::rounded(&soften_corners(&at_ball_size(profile)))
    }

    /// As [`Shape::custom`], for an outline that has no corners.
    pub(super) fn smooth(profile: &Profile) -> Self {
        Self::rounded(&at_ball_size(profile))
    }

    /// The rounding hides the last bits of the maths that made it, which may differ between systems.
    fn rounded(profile: &Profile) -> Self {
        let profile = Profile(profile.0.map(|radius| round_to(radius, 4)));
        Self(Arc::new(Shared { profile, is_custom: true, solved: Mutex::default() }))
    }

    pub(crate) fn profile(&self) -> &Profile {
        &self.0.profile
    }

    /// Half the side of the centred square that holds it at rest, in units. The curve swings out past its
    /// points at a spike, so it is the curve that is measured.
    pub(crate) fn half_width(&self) -> f64 {
        let points = self.profile().points(Affine::scale(UNITS, UNITS));
        let curve = spline(&points).flat_map(|cubic| steps(32).map(move |k| cubic_at(cubic, k)));
        curve.map(|p| p.x.abs().max(p.y.abs())).fold(0.0, f64::max)
    }

    pub(super) fn fit(&self, face: &Face) -> Fit {
        const REMEMBERED: usize = 256;
        let solved = || lock(&self.0.solved);
        let known = solved().iter().find(|(known, _)| known == face).map(|&(_, fit)| fit);
        known.unwrap_or_else(|| {
            let fit = if self.0.is_custom {
                Fit::solve_for_any_shape(self.profile(), face)
            } else {
                Fit::solve(self.profile(), face)
            };
            let mut solved = solved();
            solved.truncate(REMEMBERED);
            solved.push((*face, fit));
            fit
        })
    }
}

impl PartialEq for Shape {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || self.profile() == other.profile()
    }
}

/// Scales a profile to the ball's area, as far as the widest built-in shape's reach allows.
fn at_ball_size(profile: &Profile) -> Profile {
    const WIDEST: f64 = 1.15;
    const THINNEST: f64 = 0.12;
    let unit = profile.with_peak(1.0);
    let scale =
        (RAY_COUNT as f64 / unit.0.iter().map(|radius| radius * radius).sum::<f64>()).sqrt().min(WIDEST);
    Profile(unit.0.map(|radius| round_to((radius * scale).max(THINNEST), 4)))
}
