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

fn body_y(sandbox: &Sandbox, arguments: &str) -> Vec<f64> {
    sandbox.sample(arguments).iter().map(|frame| frame["body"][5].as_f64().unwrap()).collect()
}

#[test]
fn motion_that_already_closes_is_left_alone() {
    let sandbox = Sandbox::with(&[
        ("hop.csv", "time,body.y,body.x\n0,0,0\n0.2,40,10\n0.4,0,20"),
        ("m.toml", "block = [{ duration = 1 }, { clip = 'hop.csv' }]"),
    ]);
    assert_eq!(body_y(&sandbox, "hop.csv --fps 10 --loop"), [0.0, 20.0, 40.0, 20.0]);
    assert!(sandbox.sample("hop.csv --at 0.399 --loop")[0]["body"][4].as_f64().unwrap() < 0.01);
    for source in ["@/montages/clips/nod.toml", "@/montages/clips/bounce.toml", "m.toml"] {
        assert_eq!(body_y(&sandbox, &format!("{source} --loop")), body_y(&sandbox, source), "{source}");
    }
    let [joined, plain] =
        ["--loop", ""].map(|flag| sandbox.sample(&format!("--state swirl --at 1.1 {flag}")).remove(0));
    assert!(joined["arcs"] == plain["arcs"] && plain["arcs"][0].is_object());
}

#[test]
fn a_short_last_block_reaches_its_colour() {
    let animation = looped("block = [{ duration = 1 }, { color = '#ff0000', duration = 0.5 }]");
    assert!(animation.frame(ms(1250)).color.0[0] > 250);
}

#[test]
fn a_part_of_a_loop_is_closed_too() {
    fn numbers(value: &serde_json::Value) -> Vec<f64> {
        let nested = value
            .as_array()
            .into_iter()
            .flatten()
            .chain(value.as_object().into_iter().flat_map(|object| object.values()));
        value.as_f64().into_iter().chain(nested.flat_map(numbers)).collect()
    }
    let sandbox = Sandbox::new();
    let seen = |frame: &serde_json::Value| [numbers(&frame["outline"]), numbers(&frame["eyes"])].concat();
    for part in ["--to 6", "--from 5.1 --to 9", "--from 1.45 --to 1.9", "--from 23.5", "--from 2 --to 2.44"] {
        let frames = sandbox.sample(&format!("{part} --fps 240 --loop"));
        assert_eq!(frames[0]["outline"], sandbox.sample(&format!("{part} --fps 1"))[0]["outline"], "{part}");
        let (first, last) = (seen(&frames[0]), seen(frames.last().unwrap()));
        assert!(first.len() == last.len() && step(&first, &last) < 0.1, "{part}: {}", step(&first, &last));
    }
}
