//! dotLottie, and the page in examples/web.

use std::io::Read;

use image::RgbaImage;
use serde_json::{Value, json};

use crate::support::images::assert_alike;
use crate::support::{Sandbox, browser, repo};
use crate::vectors::objects;

const USUAL: [&str; 10] = [
    "idle",
    "thinking",
    "listening",
    "speaking",
    "working",
    "waiting",
    "loading",
    "asleep",
    "success",
    "error",
];

fn unzipped(sandbox: &Sandbox, name: &str) -> Value {
    let archive = rawzip::ZipArchive::from_slice(sandbox.read("bot.lottie")).unwrap();
    let header = archive
        .entries()
        .map(Result::unwrap)
        .find(|entry| entry.file_path().as_ref() == name.as_bytes())
        .unwrap();
    let mut text = String::new();
    flate2::read::DeflateDecoder::new(archive.get_entry(header.wayfinder()).unwrap().data())
        .read_to_string(&mut text)
        .unwrap();
    serde_json::from_str(&text).unwrap()
}

fn drive(sandbox: &Sandbox, size: u32, moves: &[Value]) -> Vec<Value> {
    let played = browser::call(
        sandbox,
        "driveDotLottie",
        &json!({ "file": "/bot.lottie", "size": size, "moves": moves }),
    );
    serde_json::from_value(played).unwrap()
}

#[test]
fn with_no_source_it_holds_the_statuses_in_under_60_kb() {
    let sandbox = Sandbox::new();
    sandbox.run("render -o bot.lottie");
    assert!(sandbox.read("bot.lottie").len() < 60_000);
    let lottie = unzipped(&sandbox, "a/bot.json");
    assert_eq!(
        Vec::from_iter(lottie["markers"].as_array().unwrap().iter().map(|marker| &marker["cm"])),
        USUAL
    );
    assert_eq!(
        Vec::from_iter(lottie["slots"].as_object().unwrap().keys()),
        ["body", "eyes", "gaze", "squash"]
    );
    assert_eq!(
        unzipped(&sandbox, "s/status.json")["inputs"][0],
        json!({ "type": "String", "name": "status", "value": "idle" })
    );
    sandbox.write("m.toml", "block.label = '$status'");
    sandbox.refuses("render m.toml -o bot.lottie", &["`$status`"]);
}

#[test]
fn no_angle_is_left_wound_up_for_a_change_to_spin_back() {
    let spin = repo("montages/clips/spin.toml");
    let sandbox = Sandbox::with(&[(
        "m.toml",
        &format!(
            "block = [{{ state = 'orbit' }}, {{ state = 'idle', clip = '{}' }}, {{ state = 'comet' }}]",
            spin.display()
        ),
    )]);
    sandbox.run("render m.toml -o bot.lottie");
    let lottie = unzipped(&sandbox, "a/bot.json");
    let keys = objects(&lottie).into_iter().filter_map(|object| object["r"]["k"].as_array()).flatten();
    let widest = keys.map(|key| key["s"][0].as_f64().unwrap().abs()).fold(0.0, f64::max);
    assert!((150.0..=210.0).contains(&widest), "{widest}");
}

fn largest_change(played: &Value) -> f64 {
    played["changes"].as_array().unwrap().iter().map(|change| change.as_f64().unwrap()).fold(0.0, f64::max)
}

#[test]
#[ignore = "needs Chromium and `npm ci` in tests/browser"]
fn any_status_morphs_to_any_other_at_any_moment() {
    /// Of the picture, in a sixtieth of a second. The body covers about 30%, so a cut to `thinking` changes over 25%.
    const MOST_CHANGE: f64 = 0.065;
    let (sandbox, states) = (Sandbox::new(), [&USUAL[..], &["orbit", "notify"]].concat());
    sandbox.run(&format!("render --state {} --shape triangle -o bot.lottie", states.join(",")));
    let mut moves = Vec::new();
    for (from, to) in
        states.iter().flat_map(|from| states.iter().map(move |to| (from, to))).filter(|(from, to)| from != to)
    {
        // Inside the change to `from`, soon after it, and late in it.
        for steps in [7, 50, 125] {
            moves.extend([json!({ "status": from, "steps": steps }), json!({ "status": to, "steps": 40 })]);
        }
    }
    let played = drive(&sandbox, 48, &moves);
    for (index, (asked, got)) in moves.iter().zip(&played).enumerate() {
        assert!(asked["steps"] == 7 || got["state"] == asked["status"], "{asked}: {}", got["state"]);
        assert!(largest_change(got) < MOST_CHANGE, "{asked} after {}: {got}", moves[index.saturating_sub(1)]);
    }
}

#[test]
#[ignore = "needs Chromium and `npm ci` in tests/browser"]
fn each_status_once_reached_is_botctls_own_frames_and_a_story_returns_to_the_first() {
    let (sandbox, states) = (Sandbox::new(), [&USUAL[..], &["orbit", "notify"]].concat());
    let options = "--skin ocean --size 200 --background white";
    sandbox.run(&format!("render --state {} {options} -o bot.lottie", states.join(",")));
    let visit = |state: &&str| {
        [45, 37, 41, 230]
            .map(|steps| json!({ "status": if steps == 45 { state } else { "unknown" }, "steps": steps, "shoot": true }))
    };
    let played = drive(&sandbox, 200, &Vec::from_iter(states.iter().flat_map(visit)));
    let markers = unzipped(&sandbox, "a/bot.json")["markers"].take();
    for (index, got) in played.iter().enumerate() {
        let tells_a_story = ["success", "error"].contains(&states[index / 4]);
        let place = if tells_a_story && index % 4 == 3 { 0 } else { index / 4 };
        assert_eq!(got["state"], states[place]);
        let time = (got["frame"].as_f64().unwrap() - markers[place]["tm"].as_f64().unwrap()) / 30.0;
        let looping = if tells_a_story && place > 0 { "" } else { "--loop" };
        let own = sandbox.sequence(&format!("--state {} {options} {looping} --at {time:.6}", states[place]));
        assert_alike(&browser::picture(&got["picture"]), &own[0], &format!("{} at {time}", states[place]));
    }
}

/// The middle of the pixels that `is_wanted`, and the size of their box.
fn measure(picture: &RgbaImage, is_wanted: fn([u8; 4]) -> bool) -> [f64; 4] {
    let places = Vec::from_iter(
        picture.enumerate_pixels().filter(|(.., pixel)| is_wanted(pixel.0)).map(|(x, y, _)| [x, y]),
    );
    let [[left, right], [top, bottom]] = [0, 1].map(|axis| {
        let along = || places.iter().map(|place| place[axis]);
        [along().min().unwrap(), along().max().unwrap()].map(f64::from)
    });
    [left.midpoint(right), top.midpoint(bottom), right - left, bottom - top]
}

fn is_an_eye([red, .., alpha]: [u8; 4]) -> bool {
    red > 200 && alpha > 200
}

#[test]
#[ignore = "needs Chromium and `npm ci` in tests/browser"]
fn slots_steer_it_and_themes_keep_it_visible_in_each_of_its_colours() {
    let sandbox = Sandbox::with(&[(
        "m.toml",
        "block = [{ state = 'idle' }, { label = 'red', color = 'red', duration = 2 }]",
    )]);
    sandbox.run("render m.toml -o bot.lottie");
    let moves = [
        json!({}),
        json!({ "vector": ["gaze", [-20, 30]] }),
        json!({ "vector": ["squash", [120, 50]] }),
        json!({ "theme": "dark" }),
        json!({ "status": "red", "steps": 40 }),
        json!({ "theme": "light" }),
        json!({ "status": "idle", "steps": 40 }),
        json!({ "color": ["body", [0, 1, 0]] }),
        json!({ "color": ["eyes", [0, 0, 1]] }),
    ];
    let moves = moves.map(|mut one| {
        (one["shoot"], one["steps"]) = (true.into(), one["steps"].as_u64().unwrap_or(1).into());
        one
    });
    let pictures =
        Vec::from_iter(drive(&sandbox, 316, &moves).iter().map(|got| browser::picture(&got["picture"])));
    let [rest, moved] = [0, 1].map(|at| measure(&pictures[at], is_an_eye));
    assert!(
        (moved[0] - rest[0] + 20.0).abs() < 2.0 && (moved[1] - rest[1] - 30.0).abs() < 2.0,
        "{rest:?} {moved:?}"
    );
    let [.., width, height] = measure(&pictures[2], |pixel| pixel[3] > 128);
    assert!((width - 240.0).abs() < 3.0 && (height - 100.0).abs() < 3.0, "{width} {height}");
    let bodies = [3, 4, 5, 6, 7].map(|at| pictures[at].get_pixel(100, 185).0);
    assert_eq!(
        bodies,
        [[249, 249, 249, 255], [232, 72, 63, 255], [232, 72, 63, 255], [10, 10, 12, 255], [0, 255, 0, 255]]
    );
    assert!(
        pictures[3].pixels().any(|pixel| pixel.0 == [10, 10, 12, 255])
            && pictures[8].pixels().any(|pixel| pixel.0 == [0, 0, 255, 255])
    );
}

#[test]
#[ignore = "needs Chromium and `npm ci` in tests/browser"]
fn the_example_page_follows_its_buttons_the_pointer_and_the_level() {
    let sandbox = Sandbox::new();
    ["index.html", "app.js"]
        .iter()
        .for_each(|name| sandbox.write(name, std::fs::read(repo("examples/web").join(name)).unwrap()));
    assert!(sandbox.text("index.html").lines().count() + sandbox.text("app.js").lines().count() < 60);
    sandbox.run("render -o bot.lottie");
    let seen = browser::call(&sandbox, "useExample", &json!({}));
    let [opening, gazing, squashed] =
        ["opening", "gazing", "squashed"].map(|step| browser::picture(&seen[step]["picture"]));
    assert!(measure(&gazing, is_an_eye)[0] < measure(&opening, is_an_eye)[0] - 10.0);
    let [.., width, height] = measure(&squashed, |pixel| pixel[3] > 128);
    assert!(width > 1.3 * height, "{width} {height}");
    let clicked = seen["clicked"].as_array().unwrap();
    assert!(clicked.len() == USUAL.len() && clicked.iter().all(|pair| pair[0] == pair[1]), "{clicked:?}");
}
