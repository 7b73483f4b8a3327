//! The geometry of one instant.

use super::profile::{Profile, RAY_COUNT};
use super::state::State;
use crate::color::Rgb;
use crate::gradient::Wash;
use crate::math::{Affine, Point};
use crate::time::Time;

/// Everything that is on screen at one time.
///
/// Lengths are in units: the resting ball has radius 100 and is centred on the origin. Angles are
/// in degrees, clockwise from +x. Items with no opacity are left out.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Frame {
    /// The timeline time.
    pub time: Time,
    /// The running state; during a fade, the incoming one.
    pub state: State,
    /// The body is the closed Catmull-Rom spline through these points.
    pub outline: [Point; RAY_COUNT],
    pub(crate) silhouette: Silhouette,
    /// Left first.
    pub eyes: Vec<Eye>,
    /// Drawn in the body's colour.
    pub dots: Vec<Dot>,
    /// Rings, swooshes and ribbons, in paint order.
    pub arcs: Vec<Arc>,
    /// The notification badge.
    pub badge: Option<Badge>,
    /// The body's colour; of a gradient, its mean.
    pub color: Rgb,
    /// Gradients over that colour, on the body and on each dot.
    pub(crate) washes: Vec<Wash>,
    /// What the eyes show; `None` makes them true holes.
    pub paper: Option<Rgb>,
    /// What a status's motion and a clip's `body.*` channels do to all of the above.
    pub body: Affine,
    /// What a clip's `camera.*` channels do after that.
    pub camera: Affine,
    /// Fixed to the canvas, under the avatar.
    pub caption: Option<std::sync::Arc<str>>,
}

/// What the outline is made from: a profile in ball radii that is turned, scaled in y by the breath, and moved.
#[derive(Clone, Debug, PartialEq)]
pub struct Silhouette {
    pub profile: Profile,
    pub rotation: f64,
    pub breath: f64,
    pub center: Point,
}

/// Which eye, as seen on screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[allow(missing_docs)]
pub enum Side {
    Left,
    Right,
}

/// A hole in the body, shaped as a capsule that may be bent.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Eye {
    /// Which of the two.
    pub side: Side,
    /// Before `matrix`.
    pub width: f64,
    /// Before `matrix`.
    pub height: f64,
    /// Above 0 it is an arch, and below 0 a bowl. The line between the centres of its round ends is then part of
    /// a circle, which at each end slopes by 70° times this.
    pub curve: f64,
    /// Places the capsule, which is centred on its own origin.
    pub matrix: Affine,
    /// From 0 to 1.
    pub opacity: f64,
}

/// Tells a dot or an arc from all others in a timeline, and stays the same from frame to frame.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct MarkId {
    /// Which of the timeline's state changes brought it.
    pub(crate) change: u32,
    /// Its place among that state's dots or arcs.
    pub(crate) index: u8,
}

/// A disc or a teardrop.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Dot {
    pub(crate) source: MarkId,
    /// The centre of its round part.
    pub center: Point,
    /// The radius of its round part.
    pub radius: f64,
    /// From 0 to 1.
    pub opacity: f64,
    /// Whether the body hides it.
    pub behind: bool,
    /// With a tip, the dot is the convex hull of its disc and the tip's.
    pub tip: Option<Tip>,
}

/// The small disc that makes a [`Dot`] a teardrop.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Tip {
    /// How far it is from the dot's centre.
    pub distance: f64,
    /// Its direction, clockwise from straight down.
    pub angle: f64,
    /// Its own radius.
    pub radius: f64,
}

/// Part of an ellipse, stroked with round ends. It is behind the body where its parameter's sine is negative.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Arc {
    pub(crate) source: MarkId,
    /// The ellipse's centre.
    pub center: Point,
    /// The major and minor radius.
    pub radii: [f64; 2],
    /// The angle of the major axis.
    pub tilt: f64,
    /// The parameter at which it starts, in [0, 360).
    pub start: f64,
    /// How many whole turns `start` has made.
    pub(crate) lap: u32,
    /// If so, its colours may change while it lasts.
    pub(crate) has_the_bodys_color: bool,
    /// How far the parameter runs.
    pub sweep: f64,
    /// The stroke's width.
    pub width: f64,
    /// From 0 to 1.
    pub opacity: f64,
    /// Even gradient stops along the major axis, from parameter 180 to 0.
    pub colors: [Rgb; 3],
}

/// A disc on the outline, in a gap cut out of the body.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Badge {
    /// The centre of both the disc and the gap.
    pub center: Point,
    /// The disc's radius.
    pub radius: f64,
    /// The gap's radius.
    pub notch: f64,
    /// The disc's colour.
    pub color: Rgb,
}
