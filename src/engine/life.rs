//! The small motions that never stop: gaze drift, float and breath.

use std::f64::consts::TAU;

use super::face::Gaze;
use super::random::Random;
use crate::math::{Point, lerp_fields, point};

/// The farthest that drift takes the yaw and the pitch, in degrees.
pub const DRIFT_REACH: [f64; 2] = [7.1, 5.5];

#[derive(Clone, Copy, Debug)]
pub struct Life {
    pub drift: Gaze,
    /// In ball radii.
    pub float: Point,
    /// The outline's vertical scale.
    pub breath: f64,
}
lerp_fields!(Life: drift, float, breath);

/// How far into its period each of the eight waves of [`Life`] starts.
#[derive(Debug)]
pub struct Phases([f64; 8]);

impl Phases {
    pub fn new(seed: u32) -> Self {
        let mut random = Random::new(!seed);
        Self(std::array::from_fn(|_| if seed == 0 { 0.0 } else { random.draw() }))
    }

    pub fn life_at(&self, seconds: f64) -> Life {
        let angle = |wave: usize, period: f64| TAU * (seconds / period + self.0[wave]);
        let noise = |wave, period, shift: f64| {
            let p = angle(wave, period);
            0.55 * libm::sin(p + shift)
                + 0.3 * libm::sin(2.0 * p + 1.7 * shift + 1.1)
                + 0.15 * libm::sin(3.0 * p + 2.3 * shift + 2.4)
        };
        Life {
            drift: Gaze {
                yaw: 5.5 * noise(0, 11.3, 0.4) + 1.6 * noise(1, 3.7, 2.1),
                pitch: 4.2 * noise(2, 9.1, 1.3) + 1.3 * noise(3, 4.3, 0.7),
                roll: 2.2 * noise(4, 13.7, 3.2),
            },
            float: point(0.006 * noise(5, 7.9, 1.9), 0.007 * noise(6, 5.3, 0.3)),
            breath: 1.0 + 0.005 * libm::sin(angle(7, 3.4)),
        }
    }
}
