//! A pose, in ball radii, and how two of them blend.

use super::arc::PosedArc;
use super::catalog::NEUTRAL;
use super::face::Face;
use super::frame::{Dot, MarkId};
use super::posture::{Posture, Stance};
use super::profile::Profile;
use crate::math::{Lerp, Point};

#[derive(Clone, Debug)]
pub struct Pose {
    pub profile: Profile,
    pub rotation: f64,
    pub center: Point,
    pub face: Face,
    pub face_opacity: f64,
    /// Keeps both eyes inside a narrow skin shape.
    pub eye_offset: Point,
    pub dots: Vec<Dot>,
    pub arcs: Vec<PosedArc>,
    /// Both are 0 when there is no badge, so that it fades by shrinking.
    pub badge_radius: f64,
    pub notch_radius: f64,
    pub posture: Posture,
    /// Scales a skin's shape and face, to make room for what is round them.
    pub size: f64,
    /// Where a status's face is between its two ends, for each of which the eyes are fitted.
    pub glance: f64,
    /// How much of the idle drift the eyes have.
    pub wander: f64,
    /// How far blinks shut them.
    pub blinking: f64,
}

impl Pose {
    /// The resting ball.
    pub const REST: Self = Self {
        profile: Profile::circle(1.0),
        rotation: 0.0,
        center: Point::ORIGIN,
        face: NEUTRAL,
        face_opacity: 1.0,
        eye_offset: Point::ORIGIN,
        dots: Vec::new(),
        arcs: Vec::new(),
        badge_radius: 0.0,
        notch_radius: 0.0,
        posture: Posture::deaf(Stance::UPRIGHT),
        size: 1.0,
        glance: 0.0,
        wander: 1.0,
        blinking: 1.0,
    };

    /// The whole turns, in degrees, to add to this pose's rotation to bring it nearest to `target`'s.
    ///
    /// A fade decides this once. Deciding it at each frame would flip the way round mid-fade,
    /// because `orbit` keeps turning.
    pub fn winding_toward(&self, target: &Self) -> f64 {
        360.0 * ((target.rotation - self.rotation) / 360.0).round()
    }

    /// Dots and arcs do not morph: they cross-fade, this pose's under `target`'s.
    pub fn blend(&self, target: &Self, weight: f64, winding: f64) -> Self {
        let weighted = [(self, 1.0 - weight), (target, weight)];
        let dots = weighted.iter().flat_map(|&(pose, weight)| {
            pose.dots.iter().map(move |dot| Dot { opacity: dot.opacity * weight, ..*dot })
        });
        let arcs = weighted.iter().flat_map(|&(pose, weight)| {
            pose.arcs.iter().map(move |arc| PosedArc { opacity: arc.opacity * weight, ..*arc })
        });
        Self {
            profile: self.profile.lerp(&target.profile, weight),
            rotation: (self.rotation + winding).lerp(&target.rotation, weight),
            center: self.center.lerp(&target.center, weight),
            face: self.face.lerp(&target.face, weight),
            face_opacity: self.face_opacity.lerp(&target.face_opacity, weight),
            eye_offset: self.eye_offset.lerp(&target.eye_offset, weight),
            dots: dots.filter(|dot| dot.opacity > 0.0).collect(),
            arcs: arcs.filter(|arc| arc.opacity > 0.0).collect(),
            badge_radius: self.badge_radius.lerp(&target.badge_radius, weight),
            notch_radius: self.notch_radius.lerp(&target.notch_radius, weight),
            posture: self.posture.lerp(&target.posture, weight),
            wander: self.wander.lerp(&target.wander, weight),
            blinking: self.blinking.lerp(&target.blinking, weight),
            // These have already gone into the profile and the face.
            size: 1.0,
            glance: 0.0,
        }
    }

    pub fn sources(&mut self) -> impl Iterator<Item = &mut MarkId> {
        self.dots.iter_mut().map(|dot| &mut dot.source).chain(self.arcs.iter_mut().map(|arc| &mut arc.source))
    }

    /// Drops what has faded out of sight, so that a chain of frozen origins does not pile items up.
    pub fn without_remnants(mut self) -> Self {
        keep_strongest(&mut self.dots, |dot| dot.opacity);
        keep_strongest(&mut self.arcs, |arc| arc.opacity);
        self
    }
}

fn keep_strongest<T>(items: &mut Vec<T>, opacity: impl Fn(&T) -> f64) {
    const INVISIBLE: f64 = 1e-4;
    const MOST: usize = 48;
    let mut opacities: Vec<f64> = items.iter().map(&opacity).collect();
    opacities.sort_by(|a, b| b.total_cmp(a));
    let cutoff = opacities.get(MOST).map_or(INVISIBLE, |&weakest| weakest.max(INVISIBLE));
    items.retain(|item| opacity(item) > cutoff);
    items.shrink_to_fit();
}
