//! A looping animation joins itself.

use botctl::{Animation, Montage, Settings, State, Time};

use crate::continuity::{assert_continuous, quantities, step};
use crate::support::{Sandbox, ms};

pub fn looped(montage: &str) -> Animation {
    let mut settings = Settings::default();
    settings.looped = Some(true);
    Animation::new(Montage::parse(montage).unwrap(), &settings).unwrap()
}

#[track_caller]
pub fn assert_seamless(animation: &Animation, what: &str) {
    let length = animation.duration().nanos();
    for fps in [10, 30, 60] {
        let count = (length * fps + 999_999_999) / 1_000_000_000;
        let frame = |index: i64| {
            quantities(&animation.frame(Time::from_nanos(index.rem_euclid(count) * 1_000_000_000 / fps)))
        };
        let [before, seam, after] = [-2, -1, 0].map(|index| step(&frame(index), &frame(index + 1)));
        // `sleep` is at its fastest on the seam, where the float can tip the balance by a hair.
        assert!(
            seam > 0.0 && seam <= before.max(after) * 1.001,
            "{what} at {fps} fps: {before} {seam} {after}"
        );
    }
    assert_continuous(animation, animation.duration() - ms(700).min(animation.duration()), what);
}

#[test]
fn every_state_and_the_cycle_join_on_round_and_other_skins() {
    let cycle: String = State::cycle().map(|state| format!("[[block]]\nstate = '{state}'\n")).collect();
    let lone = State::ALL
        .map(|state| format!("block = {{ state = '{state}', duration = '{}' }}", state.loop_length()));
    for skin in ["default", "ocean", "mint", "stencil"] {
        for blocks in lone.iter().chain([&cycle]) {
            assert_seamless(&looped(&format!("skin = '{skin}'\n{blocks}")), &format!("{skin} {blocks}"));
        }
    }
}

#[test]
fn shape_expression_colour_and_look_all_come_back() {
    let changes =
        "{ shape = 'droplet', color = 'cream', expression = 'sad', look = { yaw = -40 }, duration = 1 }";
    for first in ["idle", "thinking", "orbit", "notify"] {
        assert_seamless(
            &looped(&format!("block = [{{ state = '{first}', duration = 3.5 }}, {changes}]")),
            first,
        );
    }
}

#[test]
fn the_seam_cuts_no_blink() {
    // The first scheduled blink runs from 1.4 s to 1.58 s.
    let is_shut = |duration: &str| {
        looped(&format!("block.duration = {duration}")).frame(ms(1480)).eyes[0].matrix.y_axis.y < 0.2
    };
    assert_eq!([is_shut("1.5"), is_shut("1.6")], [false, true]);
}

#[test]
fn looping_keeps_the_opening_and_the_length() {
    let sandbox = Sandbox::new();
    let (plain, joined) = (sandbox.sample("--fps 5"), sandbox.sample("--fps 5 --loop"));
    assert!(plain.len() == joined.len() && plain[..100] == joined[..100] && plain.last() != joined.last());
    assert_eq!(sandbox.sample("--fps 5 --loop --no-loop"), plain);
}

#[test]
fn a_lone_periodic_state_is_in_steady_motion_for_whole_periods() {
    let sandbox = Sandbox::new();
    assert_eq!(
        ["thinking", "sleep"].map(|state| sandbox.sample(&format!("--state {state} --fps 10 --loop")).len()),
        [30, 24]
    );
    let spread = |frame: &serde_json::Value| {
        frame["dots"][1]["x"].as_f64().unwrap() - frame["dots"][0]["x"].as_f64().unwrap()
    };
    assert!(
        sandbox.sample("--state thinking --loop").iter().all(|frame| (spread(frame) - 108.9).abs() < 0.001)
    );
}
