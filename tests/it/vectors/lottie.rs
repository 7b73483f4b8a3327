//! What particular Lottie players need of a file.

use serde_json::{Value, json};

use super::objects;
use crate::support::{Sandbox, browser};

fn lottie(montage: &str) -> (Sandbox, Value) {
    let sandbox = Sandbox::with(&[("m.toml", montage)]);
    sandbox.run("render m.toml --no-loop --format lottie -o a.json");
    let lottie = sandbox.json("a.json");
    (sandbox, lottie)
}

fn frame(key: &Value) -> f64 {
    key["t"].as_f64().unwrap()
}

/// Android and Flutter drop a track's last key, and skip a jump that it opens with.
#[test]
fn no_track_opens_or_ends_on_a_jump() {
    let (_, lottie) = lottie(
        "block = [{ state = 'idle', duration = 1 }, { state = 'notify', duration = 1, cut = true },
            { state = 'idle', duration = 1, cut = true, caption = 'Done' }]",
    );
    let mut jumps = 0;
    for track in objects(&lottie).into_iter().filter(|object| object["a"] == 1) {
        let keys = track["k"].as_array().unwrap();
        let [.., last_kept, spare] = keys.as_slice() else { panic!("{track}") };
        assert!(frame(&keys[0]) == 0.0 && frame(spare) > 90.0 && last_kept["s"] == spare["s"], "{track}");
        jumps += keys.iter().filter(|key| key["h"] == 1).count();
    }
    assert!(jumps >= 3);
}

/// rlottie would take it for 3D, and lose its rotation.
#[test]
fn a_layer_says_that_it_is_flat_before_its_transform() {
    let (_, lottie) = lottie("block = [{ state = 'notify', caption = 'Hello' }]");
    let layers: Vec<_> = objects(&lottie).into_iter().filter(|object| object["ind"].is_number()).collect();
    assert!(layers.len() >= 8);
    for layer in layers {
        let mut before = layer.as_object().unwrap().keys().take_while(|&field| field != "ks");
        assert!(before.any(|field| field == "ddd") && layer["ddd"] == 0);
    }
}

/// Android and Flutter blend in linear light.
#[test]
fn colours_glide_alike_in_srgb_and_in_linear_light() {
    let to_light =
        |value: f64| if value <= 0.04045 { value / 12.92 } else { ((value + 0.055) / 1.055).powf(2.4) };
    let to_value =
        |light: f64| if light <= 0.0031308 { light * 12.92 } else { 1.055 * light.powf(1.0 / 2.4) - 0.055 };
    let blocks = ["black", "white", "#ff0000", "#00ffff"]
        .map(|color| format!("{{ duration = 1, color = '{color}' }}"));
    let (_, lottie) = lottie(&format!("block = [{}]", blocks.join(",")));
    let mut gaps = Vec::new();
    for fill in objects(&lottie).into_iter().filter(|object| object["c"]["a"] == 1) {
        for ends in fill["c"]["k"].as_array().unwrap().windows(2).filter(|ends| ends[0]["h"].is_null()) {
            for (channel, share) in (0..3).flat_map(|channel| [0.25, 0.5, 0.75].map(|share| (channel, share)))
            {
                let [from, to] = [0, 1].map(|end| ends[end]["s"][channel].as_f64().unwrap());
                let blend = |from: f64, to: f64| from + (to - from) * share;
                gaps.push(255.0 * (to_value(blend(to_light(from), to_light(to))) - blend(from, to)).abs());
            }
        }
    }
    let worst = gaps.into_iter().reduce(f64::max).unwrap();
    assert!(worst <= 2.0, "{worst}");
}

/// Labels, and the names of their markers.
const NAMES: [(&str, &str); 17] = [
    ("Idle", "Idle"),
    ("idle", "idle-3"),
    ("IDLE-2", "IDLE-2"),
    ("1", "marker-1-2"),
    ("marker-1", "marker-1"),
    ("step: two", "step-two"),
    ("12:30", "12-30"),
    ("a:b:c", "a:b:c"),
    ("true", "marker-true"),
    ("[2]", "marker-[2]"),
    ("007", "marker-007"),
    ("0x1F", "marker-0x1F"),
    ("-Infinity", "marker--Infinity"),
    ("inf", "inf"),
    ("1e", "1e"),
    ("1E", "marker-1E-2"),
    ("two words", "two words"),
];

fn labelled() -> (Sandbox, Value) {
    lottie(&NAMES.map(|(label, _)| format!("[[block]]\nlabel = '{label}'\nduration = 1\n")).concat())
}

#[test]
fn a_marker_keeps_its_label_unless_a_player_could_not_find_it() {
    let (_, lottie) = labelled();
    let names: Vec<_> = lottie["markers"].as_array().unwrap().iter().map(|marker| &marker["cm"]).collect();
    assert_eq!(names, NAMES.map(|(_, name)| name));
}

#[test]
#[ignore = "needs Chromium and `npm ci` in tests/browser"]
fn lottie_web_finds_every_marker() {
    let (sandbox, lottie) = labelled();
    let starts: Vec<_> = lottie["markers"].as_array().unwrap().iter().map(|marker| &marker["tm"]).collect();
    assert_eq!(browser::call(&sandbox, "seekLottieWeb", &json!({ "file": "/a.json" })), json!(starts));
}
