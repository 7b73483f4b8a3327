//! Arcs: parts of circles in 3D, seen without perspective.

use super::frame::{Arc, MarkId};
use super::profile::UNITS;
use crate::color::Rgb;
use crate::math::Point;

/// The measured path and look of one arc, in ball radii and degrees.
#[derive(Debug)]
pub struct ArcTrack {
    pub radius: f64,
    pub flatness: f64,
    pub tilt: f64,
    pub turns_per_second: f64,
    pub phase: f64,
    pub sweep: f64,
    pub hue: f64,
    pub hue_span: f64,
    pub width: f64,
}

/// An arc at one instant of its state.
#[derive(Clone, Copy, Debug)]
pub struct PosedArc {
    pub source: MarkId,
    pub track: &'static ArcTrack,
    pub center: Point,
    pub elapsed: f64,
    pub opacity: f64,
}

impl PosedArc {
    pub fn to_units(self) -> Arc {
        const SATURATION: f64 = 0.55;
        const LIGHTNESS: f64 = 0.62;
        let track = self.track;
        let stop = |along: f64| Rgb::from_hsl(track.hue + along * track.hue_span, SATURATION, LIGHTNESS);
        let start = track.phase.rem_euclid(360.0) + 360.0 * track.turns_per_second * self.elapsed;
        Arc {
            source: self.source,
            center: self.center * UNITS,
            radii: [track.radius * UNITS, track.radius * track.flatness * UNITS],
            tilt: track.tilt,
            start: start % 360.0,
            lap: (start / 360.0) as u32,
            has_the_bodys_color: false,
            sweep: track.sweep,
            width: track.width * UNITS,
            opacity: self.opacity,
            colors: [0.0, 0.5, 1.0].map(stop),
        }
    }
}
