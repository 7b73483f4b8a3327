//! Keeps the spline through a profile from bulging at its sharp corners.

use super::profile::{Profile, RAY_COUNT};
use crate::math::{Affine, Point, cubic_at, spline};

/// From 0 up to 1, which is left out.
pub fn steps(count: u32) -> impl Iterator<Item = f64> {
    (0..count).map(move |step| f64::from(step) / f64::from(count))
}

/// A spline through a sharp corner swings out past the straight sides that meet there. This draws such
/// corners in until it does not.
pub fn soften_corners(profile: &Profile) -> Profile {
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
