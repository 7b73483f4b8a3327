//! Turns a pose and what is laid over it into the geometry of a frame.

use std::sync::Arc;

use super::coloring::Tint;
use super::eyes;
use super::face::{Gaze, Look};
use super::frame::{Badge, Dot, Eye, Frame, Silhouette, Tip};
use super::life::Life;
use super::pose::Pose;
use super::profile::UNITS;
use super::rig::Overrides;
use super::state::State;
use crate::color::Rgb;
use crate::math::{Affine, Lerp, Point};
use crate::time::Time;

const BADGE_ANGLE: f64 = -42.0;
const BADGE_DISTANCE: f64 = 1.003;

/// Everything that the timeline's changes decide at one time.
#[derive(Clone, Debug)]
pub struct BlendedPose {
    pub pose: Pose,
    pub look: Look,
    pub tint: Tint,
    pub overrides: Overrides,
}

/// What a frame needs besides its [`BlendedPose`].
pub struct Surroundings {
    pub time: Time,
    pub state: State,
    pub life: Life,
    pub lid: f64,
    pub badge_color: Rgb,
    pub eyes_are_holes: bool,
    pub caption: Option<Arc<str>>,
}

impl BlendedPose {
    pub fn into_frame(self, around: &Surroundings) -> Frame {
        let Self { pose, look, tint, overrides } = self;
        let Life { drift, float, breath } = around.life;
        let radius_at = |angle| pose.profile.radius(angle - pose.rotation);

        let body = Affine::rotate(pose.rotation).then(Affine::scale(UNITS, UNITS * breath));
        let face = overrides.face(&pose.face, &look, Gaze::default().lerp(&drift, pose.wander));
        let lid = around.lid.lerp(&1.0, 1.0 - pose.blinking);
        let eyes = eyes::place(&face, lid, radius_at).into_iter().map(|eye| Eye {
            matrix: eye.matrix.moved((float + pose.eye_offset) * UNITS),
            opacity: eye.opacity * pose.face_opacity,
            ..eye
        });
        let dots = pose.dots.iter().map(|dot| Dot {
            center: (dot.center + float) * UNITS,
            radius: dot.radius * UNITS,
            tip: dot.tip.map(|tip| Tip { distance: tip.distance * UNITS, radius: tip.radius * UNITS, ..tip }),
            ..*dot
        });
        let badge = (pose.badge_radius > 0.0).then(|| Badge {
            center: (Point::toward(BADGE_ANGLE) * (BADGE_DISTANCE * radius_at(BADGE_ANGLE)) + float) * UNITS,
            radius: pose.badge_radius * UNITS,
            notch: pose.notch_radius * UNITS,
            color: around.badge_color,
        });

        // The floor neither floats nor breathes.
        let at_rest = || {
            pose.profile
                .points(Affine::rotate(pose.rotation).moved(pose.center).then(Affine::scale(UNITS, UNITS)))
        };
        Frame {
            time: around.time,
            state: around.state,
            outline: pose.profile.points(body.moved((pose.center + float) * UNITS)),
            silhouette: Silhouette {
                profile: pose.profile.clone(),
                rotation: pose.rotation,
                breath,
                center: (pose.center + float) * UNITS,
            },
            eyes: eyes.filter(|eye| eye.opacity > 0.0).collect(),
            dots: dots.filter(|dot| dot.opacity > 0.0).collect(),
            arcs: pose.arcs.iter().filter(|arc| arc.opacity > 0.0).map(|arc| arc.to_units()).collect(),
            badge,
            body: overrides.body(&pose.posture, at_rest),
            camera: overrides.camera(),
            caption: around.caption.clone(),
            color: Rgb::from_channels(tint.body),
            washes: tint.gradients.washes(),
            paper: (!around.eyes_are_holes).then(|| Rgb::from_channels(tint.paper)),
        }
    }
}
