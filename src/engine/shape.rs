//! The outline that a skin gives the body.

use std::sync::{Arc, Mutex};

use super::eyes::Fit;
use super::face::Face;
use super::profile::{Profile, RAY_COUNT, UNITS};
use crate::lock::lock;
use crate::math::{Affine, Point, cubic_at, round_to, spline};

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

    /// Scales a profile to the ball's area, as far as the widest built-in shape's reach allows.
    /// The rounding hides the last bits of the maths that read it, which may differ between systems.
    pub(crate) fn custom(profile: &Profile) -> Self {
        const WIDEST: f64 = 1.15;
        const THINNEST: f64 = 0.12;
        let unit = profile.with_peak(1.0);
        let scale =
            (RAY_COUNT as f64 / unit.0.iter().map(|radius| radius * radius).sum::<f64>()).sqrt().min(WIDEST);
        let profile = Profile(unit.0.map(|radius| round_to((radius * scale).max(THINNEST), 4)));
        let profile = Profile(soften_corners(&profile).0.map(|radius| round_to(radius, 4)));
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

/// From 0 up to 1, which is left out.
fn steps(count: u32) -> impl Iterator<Item = f64> {
    (0..count).map(move |step| f64::from(step) / f64::from(count))
}

/// A spline through a sharp corner swings out past the straight sides that meet there. This draws such
/// corners in until it does not.
fn soften_corners(profile: &Profile) -> Profile {
    /// In ball radii. A smaller bulge is under half a pixel at the default size.
    const VISIBLE: f64 = 0.0025;
    const PASSES: usize = 24;
    let curve = |profile: &Profile| spline(&profile.points(Affine::IDENTITY)).collect::<Vec<_>>();
    let (spans, mut softened) = (Span::along_straight_sides(profile), profile.clone());
    let sharp = curve(profile);
    if spans.iter().all(|span| span.bulge(&sharp).0 < VISIBLE) {
        return softened;
    }
    for _ in 0..PASSES {
        // All are measured before any is moved, so that a symmetric shape stays so.
        let (curve, mut pulls) = (curve(&softened), [0.0_f64; RAY_COUNT]);
        for span in &spans {
            let (bulge, k) = span.bulge(&curve);
            for (ray, nearness) in [(span.first, 1.0 - k), ((span.first + 1) % RAY_COUNT, k)] {
                pulls[ray] = pulls[ray].max(bulge * nearness * nearness);
            }
        }
        softened.0.iter_mut().zip(pulls).for_each(|(radius, pull)| *radius -= pull.min(0.01 * *radius));
    }
    softened
}

/// The piece of the spline between two rays, and a straight side that it must stay behind.
struct Span {
    first: usize,
    on_side: Point,
    outward: Point,
}

impl Span {
    fn along_straight_sides(profile: &Profile) -> Vec<Self> {
        /// What rounding the radii can move a point off its side.
        const SLACK: f64 = 2e-4;
        let points = profile.points(Affine::IDENTITY);
        let at = |ray: usize| points[ray % RAY_COUNT];
        let mut spans = Vec::new();
        for middle in RAY_COUNT..2 * RAY_COUNT {
            let (on_side, along) = (at(middle - 1), at(middle + 1) - at(middle - 1));
            let outward = along.perpendicular() * (-1.0 / along.length());
            let height = |ray: usize| outward.dot(at(ray) - on_side);
            if height(middle).abs() < SLACK {
                let behind =
                    (middle - 2..middle + 2).filter(|&ray| height(ray).max(height(ray + 1)) < 3.0 * SLACK);
                spans.extend(behind.map(|ray| Self { first: ray % RAY_COUNT, on_side, outward }));
            }
        }
        spans
    }

    /// How far it gets past the side, and where along it from 0 to 1.
    fn bulge(&self, curve: &[[Point; 4]]) -> (f64, f64) {
        let cubic = curve[self.first];
        let heights = steps(12).map(|k| (self.outward.dot(cubic_at(cubic, k) - self.on_side), k));
        heights.fold((0.0, 0.0), |highest, next| if next.0 > highest.0 { next } else { highest })
    }
}
