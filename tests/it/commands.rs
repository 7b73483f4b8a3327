//! Commands and their options.

use predicates::prelude::*;
use predicates::str::contains;
use serde_json::{Value, json};

use crate::support::images::decode;
use crate::support::{Sandbox, ids, repo};

fn times(arguments: &str) -> Vec<f64> {
    Sandbox::new().sample(arguments).iter().map(|frame| frame["time"].as_f64().unwrap()).collect()
}

#[test]
fn frames_land_on_exact_times() {
    assert_eq!(times("").len(), 936);
    assert_eq!(times("--state notify --fps 25").len(), 55);
    assert_eq!(times("--from 1 --to 2 --speed 2 --fps 10"), [1.0, 1.2, 1.4, 1.6, 1.8]);
    assert_eq!(times("--state idle --duration 0.1 --fps 29.97"), [0.0, 0.033366667, 0.066733333]);
    assert_eq!(times("--state idle --at 1:30.5,1200ms,2m"), [90.5, 1.2, 120.0]);
}

#[test]
fn a_block_starts_on_its_frame_however_many_came_before() {
    let blocks = "[[block]]\nduration = 0.1\n".repeat(3000) + "[[block]]\nstate = 'egg'";
    let frames =
        Sandbox::with(&[("long.toml", &blocks)]).sample("long.toml --from 299.9 --to 300.1 --fps 10");
    assert_eq!([&frames[0]["state"], &frames[1]["state"]], ["idle", "egg"]);
}

#[test]
fn the_shipped_default_montage_is_the_default_cycle() {
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.stdout("sample @/montages/default.toml"), sandbox.stdout("sample"));
}

#[test]
fn a_still_names_itself() {
    let sandbox = Sandbox::new();
    sandbox.run("still --state alert --at 1200ms").stdout("alert-1.2s.png\n");
    sandbox.run("still --format svg").stdout("idle-1s.svg\n");
    sandbox.run("still --at 3").stdout("cycle-3s.png\n");
    sandbox.run("still @/montages/greeting.toml").stdout("greeting-1s.png\n");
    assert_eq!(decode(&sandbox.read("alert-1.2s.png")).dimensions(), (512, 512));
}

#[test]
fn lists_expand_into_the_path() {
    let sandbox = Sandbox::new();
    sandbox.run("still --state idle,wink --color #FF0000,rgb(0,0,255) --size 8 -o {color}/{state}.png");
    assert_eq!(
        sandbox.files("."),
        ["ff0000/idle.png", "ff0000/wink.png", "rgb-0-0-255/idle.png", "rgb-0-0-255/wink.png"]
    );
    sandbox.refuses("still --color red,blue -o a.png", &["`color` has 2 values", "{color}"]);
    sandbox.refuses("still --color red,RED -o {color}.png", &["two outputs have the path red.png"]);
    sandbox.refuses("still --color red -o {colr}.png", &["did you mean `color`?"]);
}

#[test]
fn flags_replace_what_is_dated_zero_and_nothing_later() {
    let montage =
        "skin = 'mint'\nblock = [{ color = 'red', duration = 1 }, { color = 'blue', duration = 1 }]";
    let sandbox = Sandbox::with(&[("m.toml", montage)]);
    let colors = |flags: &str| -> Vec<Value> {
        sandbox
            .sample(&format!("m.toml --at 0,2 {flags}"))
            .iter()
            .map(|frame| frame["color"].clone())
            .collect()
    };
    assert_eq!(colors(""), ["#e8483f", "#3b93f0"]);
    assert_eq!(colors("--skin sunny"), ["#f0b429", "#3b93f0"]);
    assert_eq!(colors("--skin sunny --color pink"), ["#e152b0", "#3b93f0"]);
    assert_eq!(sandbox.sample("m.toml --at 0 --skin default")[0]["paper"], "#f9f9f9");
}

#[test]
fn flags_beat_a_montages_output_table() {
    let sandbox =
        Sandbox::with(&[("m.toml", "output = { size = 20, fps = 5, format = 'svg' }\nblock.duration = 1")]);
    sandbox.run("render m.toml --size 30x10 -o out");
    let manifest = sandbox.json("out/botctl-manifest.json");
    assert_eq!([&manifest["settings"]["width"], &manifest["settings"]["fps"]], [&json!(30), &json!("5")]);
    sandbox.write("m.toml", "output = { at = 2, format = 'svg' }\n[[block]]");
    sandbox.run("still m.toml").stdout("m-2s.svg\n");
    assert_eq!(
        manifest["frames"][4],
        json!({ "file": "frame_00004.svg", "index": 4, "time": 0.8, "state": "idle" })
    );
}

#[test]
fn views_have_their_widths_and_warn_once_when_they_clip() {
    let sandbox = Sandbox::new();
    let views =
        [("stage", 158), ("avatar", 125), ("icon", 108), ("icon --shape triangle", 114), ("200", 200)];
    for (view, half) in views {
        sandbox
            .run(&format!("still --view {view} --format svg -o -"))
            .stdout(contains(format!("viewBox=\"-{half} ")))
            .stderr("");
    }
    sandbox
        .run("render --state orbit,swirl --view icon --size 8 -o {state}/")
        .stderr(contains("cuts off").count(1));
}

#[test]
fn contradictions_are_refused() {
    let sandbox = Sandbox::new();
    sandbox.refuses("still @/montages/default.toml --at 40", &["past the end, at 31.2s"]);
    sandbox.refuses("still @/montages/default.toml --state idle", &["not both"]);
    sandbox.refuses("still --format svg -o a.png", &["the format is svg"]);
    sandbox.refuses("still alert", &["--state alert"]);
    sandbox.refuses("still -o a.jpg", &[".png or .svg"]);
    sandbox.refuses("render --from 3 --to 2 -o f/", &["not before `to`"]);
    sandbox.refuses("render --at 1 --fps 3 -o f/", &["exact times"]);
    sandbox.refuses("render --duration 3 -o f/", &["lone `state`"]);
}

#[test]
fn the_catalogue_is_whole_and_every_shipped_file_is_valid() {
    assert_eq!(["states", "shapes", "expressions", "colors"].map(|kind| ids(kind).len()), [23, 8, 22, 12]);
    let files = |folder| {
        let paths = std::fs::read_dir(repo(folder)).unwrap().map(|entry| entry.unwrap().path());
        paths.filter(|path| path.extension().is_some_and(|end| end == "toml")).collect::<Vec<_>>()
    };
    let mut stems: Vec<_> =
        files("skins").iter().map(|path| path.file_stem().unwrap().to_str().unwrap().to_owned()).collect();
    stems.sort();
    assert_eq!(ids("skins"), stems);
    for path in files("skins").into_iter().chain(files("montages")).chain(files("montages/clips")) {
        Sandbox::new().command("info").arg(path).assert().success().stderr("");
    }
}

#[test]
fn info_summarises_stdin() {
    let sandbox = Sandbox::new();
    let montage = "block = [{ state = 'wink', label = 'hi' }, { duration = 0.4 }]";
    let printed = sandbox.command("info - --json").write_stdin(montage).assert().success();
    let summary: Value = serde_json::from_slice(&printed.get_output().stdout).unwrap();
    assert_eq!([&summary["duration"], &summary["frames"]], [&json!(2.0), &json!(60)]);
    assert_eq!(
        summary["blocks"][1],
        json!({ "start": 1.6, "duration": 0.4, "state": "wink", "label": "hi", "changes": {}, "caption": null })
    );
    sandbox.command("info -").write_stdin(montage).assert().stdout(contains("1.6s").and(contains("frames")));
}

#[test]
fn a_flags_way_of_picking_times_beats_the_montages() {
    let count = |output: &str, flags: &str| {
        Sandbox::with(&[("m.toml", &format!("output.{output}\nblock.duration = 1"))])
            .sample(&format!("m.toml {flags}"))
            .len()
    };
    assert_eq!(
        [
            count("at = 0.5", "--keyframes"),
            count("keyframes = true", "--speed 2"),
            count("at = 0.5", "--fps 4")
        ],
        [2, 15, 4]
    );
}
