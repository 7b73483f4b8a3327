//! The statuses: states for assistants, which keep the avatar's own body and face in view.
//!
//! Each is a pose for its elapsed seconds, `t`, and a face for its pose's `glance`. However it moves, the
//! widest shape, of 1.15 ball radii, must stay within the 1.25 of the `avatar` view.

use super::arc::ArcTrack;
use super::catalog::mirrored;
use super::face::{Face, Gaze};
use super::motion::{arcs, dot};
use super::pose::Pose;
use super::posture::{Posture, Stance};
use crate::math::{Lerp, Point, cos, ease_in_out3, ease_out3, point, sat, sin};
use crate::time::Time;

pub const LISTENING_PERIOD: Time = Time::from_millis(1200);
pub const SPEAKING_PERIOD: Time = Time::from_millis(3000);
pub const WORKING_PERIOD: Time = Time::from_millis(1200);
pub const WAITING_PERIOD: Time = Time::from_millis(2400);
pub const LOADING_PERIOD: Time = Time::from_millis(1200);
pub const ASLEEP_PERIOD: Time = Time::from_millis(3600);

/// From 0 to 1 through each period.
fn phase(t: f64, period: Time) -> f64 {
    (t / period.seconds()).rem_euclid(1.0)
}

/// Rises from 0 to 1 and falls again as `k` goes from 0 to 1, with no corner.
fn swell(k: f64) -> f64 {
    0.5 - 0.5 * cos(360.0 * sat(k))
}

fn carried(stance: Stance) -> Pose {
    Pose { posture: Posture::deaf(stance), ..Pose::REST }
}

/// The skin's own eyes, looking another way.
fn looking(skin: &Face, [yaw, pitch, roll]: [f64; 3]) -> Face {
    Face { gaze: Gaze { yaw, pitch, roll }, ..skin.softened() }
}

/// Larger and farther apart, unless they are large already.
fn wide_eyed(face: Face, by: f64) -> Face {
    let by = face.eyes.iter().fold(by, |by, eye| by.min(0.4 / eye.width).min(0.58 / eye.height)).max(1.0);
    Face { split: face.split * by.sqrt(), ..face.with_eyes_scaled(by, by) }
}

pub fn listening(t: f64) -> Pose {
    let leaning = |size: f64| Stance { scale: point(0.95, 1.0) * size, ..Stance::UPRIGHT }.leaning(14.0);
    let posture = Posture::voiced(leaning(0.98), leaning(1.06), swell(phase(t, LISTENING_PERIOD)));
    Pose { posture, wander: 0.25, ..Pose::REST }
}

pub fn listening_face(skin: &Face, _: f64) -> Face {
    wide_eyed(looking(skin, [4.0, -2.0, 0.0]), 1.35)
}

pub fn speaking(t: f64) -> Pose {
    /// When each starts, how long it lasts and how loud it is: two phrases, with a breath after each.
    const SYLLABLES: [[f64; 3]; 9] = [
        [0.0, 0.28, 1.0],
        [0.26, 0.2, 0.6],
        [0.46, 0.26, 0.9],
        [0.72, 0.2, 0.55],
        [0.92, 0.36, 1.0],
        [1.62, 0.22, 0.7],
        [1.84, 0.3, 1.0],
        [2.14, 0.2, 0.6],
        [2.34, 0.34, 0.85],
    ];
    let now = phase(t, SPEAKING_PERIOD) * SPEAKING_PERIOD.seconds();
    let level =
        SYLLABLES.iter().map(|[start, length, loudness]| loudness * swell((now - start) / length)).sum();
    let stretched = Stance { scale: point(0.84, 1.04), ..Stance::UPRIGHT }.moved(0.0, -0.02);
    Pose {
        posture: Posture::voiced(Stance::standing(1.04, 0.9), stretched, level),
        wander: 0.6,
        ..Pose::REST
    }
}

pub fn speaking_face(skin: &Face, _: f64) -> Face {
    looking(skin, [6.0, 10.0, 0.0])
}

/// It reads a line in three steps and flicks back, bobbing as if typing.
pub fn working(t: f64) -> Pose {
    let now = phase(t, WORKING_PERIOD);
    let steps: f64 = [0.1, 0.32, 0.54].iter().map(|start| ease_in_out3((now - start) / 0.14) / 3.0).sum();
    let (glance, tap) = (steps - ease_in_out3((now - 0.78) / 0.22), swell((4.0 * now).fract()));
    let stance =
        Stance::standing(0.98 + 0.02 * tap, 0.97 - 0.04 * tap).moved(0.05 * (2.0 * glance - 1.0), 0.0);
    Pose { glance, wander: 0.0, ..carried(stance) }
}

pub fn working_face(_: &Face, glance: f64) -> Face {
    mirrored([(-21.0).lerp(&21.0, glance), -10.0, 0.0], 17.5, [0.36, 0.24, 12.0, 0.0])
}

/// It cocks its head and looks up at you, with three dots to fill in, and gives a nudge.
pub fn waiting(t: f64) -> Pose {
    let now = phase(t, WAITING_PERIOD);
    let nudge = swell((now - 0.7) / 0.15) + swell((now - 0.85) / 0.15);
    let stance = Stance::standing(1.0 + 0.03 * nudge, 1.0 - 0.06 * nudge);
    let place = |index: u8| point(0.36 + 0.26 * f64::from(index), -0.98);
    let shown = |index: u8| {
        ease_out3((now - 0.14 * f64::from(index)) / 0.1) * (1.0 - ease_in_out3((now - 0.88) / 0.12))
    };
    let dots = (0..3).map(|index| dot(index, place(index), 0.1, 0.3 + 0.7 * shown(index))).collect();
    Pose { size: 0.86, dots, wander: 0.4, ..carried(stance.moved(0.0, 0.1)) }
}

pub fn waiting_face(skin: &Face, _: f64) -> Face {
    wide_eyed(looking(skin, [0.0, 12.0, -14.0]), 1.1)
}

pub fn loading(t: f64) -> Pose {
    static RING: [ArcTrack; 1] = [ArcTrack {
        radius: 1.06,
        flatness: 1.0,
        tilt: 0.0,
        turns_per_second: 1.0 / LOADING_PERIOD.seconds(),
        phase: 0.0,
        sweep: 250.0,
        hue: 190.0,
        hue_span: 90.0,
        width: 0.18,
    }];
    Pose { size: 0.74, arcs: arcs(&RING, Point::ORIGIN, t, |_| 1.0), ..Pose::REST }
}

pub fn loading_face(skin: &Face, _: f64) -> Face {
    wide_eyed(looking(skin, [0.0, 4.0, 0.0]), 1.1)
}

/// Slumped, with bubbles that rise and grow.
pub fn asleep(t: f64) -> Pose {
    let now = phase(t, ASLEEP_PERIOD);
    let bubble = |index: u8| {
        let age = (now + f64::from(index) / 3.0).fract();
        dot(
            index,
            point(0.5, -0.7).lerp(&point(0.88, -1.1), age),
            0.05 + 0.07 * age,
            sat(age / 0.15) * sat((1.0 - age) / 0.25),
        )
    };
    let stance = Stance::standing(1.04 - 0.03 * swell(now), 0.86 + 0.07 * swell(now));
    Pose {
        size: 0.9,
        dots: (0..3).map(bubble).collect(),
        wander: 0.0,
        blinking: 0.0,
        ..carried(stance.moved(0.0, 0.06))
    }
}

pub fn asleep_face(_: &Face, _: f64) -> Face {
    mirrored([0.0, -12.0, 6.0], 20.0, [0.44, 0.11, 0.0, -0.8])
}

/// It crouches, hops with a burst of sparks, lands and wobbles to rest.
pub fn success(t: f64) -> Pose {
    let flight = sat((t - 0.2) / 0.46);
    let (height, squash) = (
        4.0 * flight * (1.0 - flight),
        swell(t / 0.3) + 0.8 * swell((t - 0.58) / 0.28) + 0.25 * swell((t - 0.9) / 0.24),
    );
    let stance =
        Stance::standing(1.0 + 0.06 * squash - 0.1 * height, 1.0 - 0.2 * squash).moved(0.0, -0.24 * height);
    let spark = |(index, angle): (u8, f64)| {
        let age = sat((t - 0.3) / 0.7);
        dot(
            index,
            Point::toward(angle) * (1.04 + 0.09 * ease_out3(age)),
            0.08,
            sat(age / 0.1) * sat((1.0 - age) / 0.4),
        )
    };
    let dots = (0..).zip([-162.0, -132.0, -48.0, -18.0]).map(spark).collect();
    Pose {
        size: 1.0 - 0.16 * swell((t + 0.1) / 1.1).sqrt() * ease_out3(t / 0.2),
        dots,
        wander: 0.5,
        ..carried(stance)
    }
}

pub fn success_face(_: &Face, _: f64) -> Face {
    Face::JOYFUL
}

/// It shakes its head, and sinks.
pub fn error(t: f64) -> Pose {
    let shake = sin(360.0 * t / 0.34) * (1.0 - ease_in_out3(t / 1.15));
    let sunk = ease_in_out3((t - 0.5) / 0.6);
    let stance = Stance::standing(0.94 + 0.1 * sunk, 0.96 - 0.16 * sunk).moved(0.13 * shake, 0.0);
    Pose { glance: 0.5 + 0.5 * shake, wander: 0.3, ..carried(stance) }
}

pub fn error_face(_: &Face, glance: f64) -> Face {
    Face { gaze: Gaze { yaw: (-18.0).lerp(&18.0, glance), ..Face::GLOOMY.gaze }, ..Face::GLOOMY }
}
