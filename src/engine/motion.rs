//! Each state's pose as a function of its own elapsed seconds, `t`.
//!
//! The figures were measured from video by Jérémy Perret for bloub (MIT), in ball radii and degrees.

use std::sync::LazyLock;

use super::arc::{ArcTrack, PosedArc};
use super::catalog::{NEUTRAL, face, measured};
use super::face::Face;
use super::frame::{Dot, MarkId, Tip};
use super::pose::Pose;
use super::profile::{Disc, Profile};
use crate::math::{Lerp, Point, cos, ease_in_out3, ease_out3, ease_out5, point, sat, sin};
use crate::time::Time;

pub const THINKING_PERIOD: Time = Time::from_millis(1500);
pub const SLEEP_PERIOD: Time = Time::from_millis(600);
/// How far below the origin the measured triangle sits.
const TRIANGLE_DROP: f64 = 0.213;
const RING_CENTER: Point = point(0.0, 0.1);

/// Two equal, upright, open eyes.
fn plain_face(gaze: [f64; 3], split: f64, width: f64, height: f64) -> Face {
    face(gaze, split, [width, height, 0.0, 1.0], [width, height, 0.0, 1.0])
}

fn faceless(profile: Profile, center: Point) -> Pose {
    Pose { profile, center, face_opacity: 0.0, ..Pose::REST }
}

pub fn dot(index: u8, center: Point, radius: f64, opacity: f64) -> Dot {
    Dot { source: MarkId { change: 0, index }, center, radius, opacity, behind: false, tip: None }
}

/// `opacity` is given each arc's position in `tracks`.
pub fn arcs(
    tracks: &'static [ArcTrack],
    center: Point,
    t: f64,
    opacity: impl Fn(f64) -> f64,
) -> Vec<PosedArc> {
    let arc = |(index, track)| PosedArc {
        source: MarkId { change: 0, index },
        track,
        center,
        elapsed: t,
        opacity: opacity(f64::from(index)),
    };
    (0..).zip(tracks).map(arc).collect()
}

pub fn idle(_: f64) -> Pose {
    Pose::REST
}

pub fn thinking(t: f64) -> Pose {
    let pulse = |index: u8| match ((t - 0.5 * f64::from(index)) / THINKING_PERIOD.seconds()).rem_euclid(1.0) {
        rising @ ..0.5 => sat(1.0 - cos(360.0 * rising)),
        released => 0.5 + 0.5 * cos(180.0 * sat((released - 0.5) / 0.1)),
    };
    let radius = |index| 0.165 * (1.0 + 0.25 * pulse(index));
    let spread = 0.3 + 0.7 * ease_out3(t / 0.3);
    let outer = |index, x: f64| dot(index, point(x * spread, 0.0), radius(index), 0.55 + 0.45 * pulse(index));
    Pose {
        dots: vec![outer(0, -0.557), outer(2, 0.532)],
        ..faceless(Profile::circle(radius(1)), point(-0.013, 0.0))
    }
}

pub fn wink(_: f64) -> Pose {
    let face = face([-5.37, 4.55, 6.7], 16.25, [0.236, 0.464, 0.0, 1.0], [0.447, 0.089, 0.0, 1.0]);
    Pose { face, ..Pose::REST }
}

pub fn wide(_: f64) -> Pose {
    Pose { face: plain_face([6.92, -21.96, 11.6], 18.43, 0.356, 0.875), ..Pose::REST }
}

pub fn alert(t: f64) -> Pose {
    const LEAN: f64 = 17.7;
    static BAR: LazyLock<Profile> =
        LazyLock::new(|| Profile::hull(Disc::new(0.0, -0.2535, 0.1345), Disc::new(0.0, 0.2535, 0.1345)));

    let x = (0.82 * ease_in_out3(t / 1.5) - 0.087).lerp(&0.1, sat((t - 1.6) / 0.4));
    let buzz = 0.005 * sin(900.0 * t);
    let below = point(x - 0.58 * sin(LEAN), -0.325 + 0.58 * cos(LEAN) + 2.8 * buzz);
    let teardrop =
        Dot { tip: Some(Tip { distance: 0.172, angle: LEAN, radius: 0.012 }), ..dot(0, below, 0.118, 1.0) };
    Pose { rotation: LEAN, dots: vec![teardrop], ..faceless(BAR.clone(), point(x, -0.325 - buzz)) }
}

pub fn notify(t: f64) -> Pose {
    let pop = sat(t / 0.45);
    let badge_radius = 0.15 * (1.0 + 0.14 * sin(180.0 * pop) * (1.0 - 0.35 * pop));
    let face = plain_face([-21.94, -5.82, -12.2], 18.89, 0.505, 0.498);
    Pose { face, badge_radius, notch_radius: badge_radius + 0.054, ..Pose::REST }
}

pub fn exclaim(_: f64) -> Pose {
    const CENTER: Point = point(0.0, -0.1875);
    static BAR: LazyLock<Profile> = LazyLock::new(|| {
        Profile::hull(Disc::new(0.0, -0.505 - CENTER.y, 0.132), Disc::new(0.0, 0.13 - CENTER.y, 0.075))
    });
    Pose { dots: vec![dot(0, point(-0.012, 0.526), 0.113, 1.0)], ..faceless(BAR.clone(), CENTER) }
}

pub fn sleep(t: f64) -> Pose {
    faceless(Profile::circle(0.1585), point(0.0, 0.11 + 0.19 * sin(360.0 * t / SLEEP_PERIOD.seconds())))
}

pub fn egg(_: f64) -> Pose {
    Pose {
        profile: measured::EGG,
        face: plain_face([19.97, 26.01, -17.1], 11.07, 0.164, 0.385),
        ..Pose::REST
    }
}

pub fn hexagon(_: f64) -> Pose {
    Pose {
        profile: measured::HEXAGON,
        face: plain_face([23.11, 24.42, -13.3], 13.37, 0.177, 0.411),
        ..Pose::REST
    }
}

pub fn play(t: f64) -> Pose {
    let opacity = sat(t / 0.35) * sat((2.2 - t) / 0.5);
    Pose {
        profile: measured::TRIANGLE,
        center: point(0.0, TRIANGLE_DROP),
        face: plain_face([12.0, -8.0, -6.0], 15.0, 0.18, 0.34),
        arcs: arcs(&measured::SWOOSH, point(0.45 - 0.42 * t, -0.12), t, |_| opacity),
        ..Pose::REST
    }
}

pub fn orbit(t: f64) -> Pose {
    let rotation = -450.0 * t * ease_in_out3(t / 0.35);
    let settled = ease_in_out3((t - 1.6) / 0.9);
    let yaw = NEUTRAL.gaze.yaw + 65.0 * (1.0 - settled) * libm::sin(6.5 * t);
    let opacity = sat(t / 0.8) * sat((3.6 - t) / 0.9);
    Pose {
        profile: measured::TRIANGLE.lerp(&Profile::circle(1.0), settled),
        rotation,
        center: Point::toward(rotation).perpendicular() * (TRIANGLE_DROP * (1.0 - settled)),
        face: plain_face([yaw, -4.0 + 32.0 * settled, -13.0], NEUTRAL.split, 0.18, 0.34 + 0.07 * settled),
        arcs: arcs(&measured::RINGS, RING_CENTER, t, |ring| opacity * sat((t - 0.13 * ring) / 0.3)),
        ..Pose::REST
    }
}

pub fn burst(t: f64) -> Pose {
    const LIFE: f64 = 0.62;
    let particle = |(index, [birth, angle, distance]): (u8, [f64; 3])| {
        let age = Some(t - birth).filter(|age| (0.0..=LIFE).contains(age))?;
        let distance = distance * libm::pow(0.75, 10.0 * age);
        let haze = sat(1.0 - distance / 0.8);
        let opacity = sat(age / 0.06) * sat((LIFE - age) / 0.08) * haze;
        let center = Point::toward(angle + 100.0 * age) * distance;
        Some(Dot { behind: true, ..dot(index, center, 0.04 + 0.028 * sat(age / 0.55), opacity) })
    };
    let radius = (1.0 - 0.834 * ease_out5(t / 0.7)).lerp(&1.0, ease_out5((t - 1.7) / 0.7));
    Pose {
        profile: Profile::circle(radius),
        face_opacity: sat((t - 1.85) / 0.4),
        dots: (0..).zip(measured::PARTICLES).filter_map(particle).collect(),
        ..Pose::REST
    }
}

pub fn comet(t: f64) -> Pose {
    let radius = (1.0 - 0.871 * ease_out5(t / 0.55)).lerp(&1.0, ease_out5((t - 1.85) / 0.6));
    let opacity = sat((t - 0.15) / 0.25) * sat((1.95 - t) / 0.3);
    Pose {
        profile: Profile::circle(radius),
        center: point(0.0, 0.035 * sin(180.0 * sat(t / 1.7))),
        face_opacity: sat((t - 2.0) / 0.35),
        arcs: arcs(&measured::RIBBONS, Point::ORIGIN, t, |_| opacity),
        ..Pose::REST
    }
}

pub fn swirl(t: f64) -> Pose {
    let opacity = |ring| sat((t - 0.06 * ring) / 0.14) * sat((1.22 - t) / 0.34);
    Pose { arcs: arcs(&measured::RINGS[..3], RING_CENTER, t, opacity), ..Pose::REST }
}
