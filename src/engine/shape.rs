//! The outline that a skin gives the body.

use std::sync::{Arc, Mutex, PoisonError};

use super::UNITS;
use super::eyes::Fit;
use super::face::Face;
use super::profile::Profile;
use crate::math::Affine;

/// The outline that a skin gives the body. Cheap to clone.
#[derive(Clone, Debug)]
pub struct Shape(Arc<Shared>);

#[derive(Debug)]
struct Shared {
    profile: Profile,
    /// Lets the many timelines of a suite share one solution. Only compiling reads it, never sampling.
    solved: Mutex<Vec<(Face, Fit)>>,
}

impl Shape {
    pub(crate) fn new(profile: Profile) -> Self {
        Self(Arc::new(Shared { profile, solved: Mutex::default() }))
    }

    pub(crate) fn profile(&self) -> &Profile {
        &self.0.profile
    }

    /// Half the side of the centred square that holds it, in units.
    pub(crate) fn half_width(&self) -> f64 {
        let points = self.profile().points(Affine::scale(UNITS, UNITS));
        points.iter().map(|p| p.x.abs().max(p.y.abs())).fold(0.0, f64::max)
    }

    pub(super) fn fit(&self, face: &Face) -> Fit {
        const REMEMBERED: usize = 256;
        let solved = || self.0.solved.lock().unwrap_or_else(PoisonError::into_inner);
        let known = solved().iter().find(|(known, _)| known == face).map(|&(_, fit)| fit);
        known.unwrap_or_else(|| {
            let fit = Fit::solve(self.profile(), face);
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
