//! Sets: several named animations, each of which loops by itself or plays once.

use botctl::{Animation, Format, Settings};
use serde_json::{Value, json};

use crate::support::images::assert_alike;
use crate::support::{Sandbox, browser};

const MONTAGE: &str = "skin = 'ocean'
block = [
    { state = 'idle', label = 'rest', color = 'green', shape = 'cloud' },
    { state = 'thinking', duration = 3, color = 'red' },
    { label = 'a/b', state = 'wink', once = true },
    { state = 'success' },
    { state = 'error', once = false },
]";

fn sandbox() -> Sandbox {
    Sandbox::with(&[
        ("m.toml", MONTAGE),
        ("walk.toml", "block.state = 'egg'"),
        ("Jump.toml", "block = { state = 'wide', once = true }"),
    ])
}

/// Each animation's name, and whether it repeats.
fn repeats(sandbox: &Sandbox, source: &str) -> Value {
    sandbox.run(&format!("render {source} --size 8 --fps 2 --atlas phaser -o s.png"));
    let animations = sandbox.json("s.anims.json")["anims"].take();
    animations.as_array().unwrap().iter().map(|one| json!([one["key"], one["repeat"] == -1])).collect()
}

#[test]
fn states_files_and_parts_are_sets_and_a_story_is_not() {
    let sandbox = sandbox();
    assert_eq!(repeats(&sandbox, "--state idle,success"), json!([["idle", true], ["success", false]]));
    assert_eq!(repeats(&sandbox, "--state success --loop"), json!([["success", true]]));
    assert_eq!(repeats(&sandbox, "walk.toml Jump.toml m.toml")[0], json!(["walk", true]));
    assert_eq!(repeats(&sandbox, "walk.toml Jump.toml")[1], json!(["Jump", false]));
    assert_eq!(
        repeats(&sandbox, "m.toml --each"),
        json!([["rest", true], ["thinking", true], ["a/b", false], ["success", false], ["error", true]])
    );
    assert!(repeats(&sandbox, "m.toml").as_array().unwrap().iter().all(|part| part[1] == false));
    assert_eq!(repeats(&sandbox, "walk.toml"), json!([["egg", true]]));

    sandbox.refuses("render walk.toml walk.toml -o a.lottie", &["`walk` is listed twice"]);
    sandbox.refuses("render m.toml --each -o a.gif", &["5 animations", "{label}"]);
    sandbox.refuses("still m.toml -o {label}.png", &["only `render`"]);
}

#[test]
fn a_part_is_its_state_alone_in_the_skin_that_it_has_by_then() {
    let sandbox = sandbox();
    let alone = |options: &str| {
        sandbox.stdout(&format!("render --skin ocean --size 24 --fps 5 --format apng {options} -o -"))
    };
    sandbox.run("render m.toml --size 24 --fps 5 -o a/{label}.apng");
    assert!(sandbox.read("a/rest.apng") == alone("--state idle --color green --shape cloud"));
    assert!(sandbox.read("a/thinking.apng") == alone("--state thinking --color red"));
    assert!(sandbox.read("a/success.apng") == alone("--state success --color red --shape cloud"));
    assert_eq!(sandbox.files("a").len(), 5);

    sandbox.run("render m.toml --size 24 --fps 5 --color pink --shape circle -o a/{label}.apng");
    assert!(sandbox.read("a/rest.apng") == alone("--state idle --color pink --shape circle"));
    assert!(sandbox.read("a/success.apng") == alone("--state success --color red --shape circle"));

    sandbox.write("b/rest.gif", "mine");
    sandbox.refuses("render m.toml --size 8 -o b/{label}.gif", &["rest.gif", "--force"]);
}

#[test]
fn a_part_has_its_own_stretch_of_a_clip_that_runs_throughout() {
    let sandbox = Sandbox::with(&[
        ("c.csv", "time,body.x,color\n0,0,red\n0.5,10,blue\n2,40,blue"),
        (
            "m.toml",
            "clips = ['c.csv']\nblock = [{ label = 'a', duration = 1 }, { label = 'b', duration = 1, once = true }]",
        ),
        ("b.csv", "time,body.x,color\n0,20,blue\n1,40,blue"),
    ]);
    sandbox.run("render m.toml --size 64 --fps 4 -o {label}.apng");
    assert!(
        sandbox.read("b.apng")
            == sandbox.stdout("render b.csv --size 64 --fps 4 --no-loop --format apng -o -")
    );
}

#[test]
fn files_for_each_label_share_a_skin_a_band_for_captions_and_a_loop() {
    let sandbox = Sandbox::with(&[
        ("red.csv", "time,color\n0,red\n1,red"),
        (
            "m.toml",
            "block = [{ label = 'a', clip = 'red.csv', caption = ' ' }, { label = 'b', duration = 1 }, { state = 'thinking', caption = 'Hm' }]",
        ),
    ]);
    sandbox.run("render m.toml --size 64 --fps 1 -o {label}/");
    let [first, second] = ["a", "b"].map(|label| sandbox.read(&format!("{label}/frame_00000.png")));
    assert!(first == second && first != sandbox.stdout("still red.csv --size 64 --at 0 -o -"));
    sandbox.run("render --state thinking --size 64 --fps 1 -o s/{label}/");
    assert!(
        sandbox.read("s/thinking/frame_00000.png")
            == sandbox.stdout("still --state thinking --loop --size 64 --at 0 -o -")
    );
    sandbox.run("render red.csv --size 8 -o {label}.gif");
    assert!(sandbox.path("red.gif").exists());
    sandbox.run("info m.toml --each").stdout(predicates::str::contains("thinking/"));

    sandbox.write("holes.toml", "skin = 'stencil'\n[[block]]");
    sandbox.refuses("render m.toml holes.toml -o a.lottie", &["--paper"]);
    sandbox.refuses("render m.toml --to 1.5 -o a.lottie", &["a: "]);
}

#[test]
fn a_suite_checks_a_set_and_the_library_writes_the_same_bytes() {
    let sandbox = sandbox();
    sandbox.write("g/suite.toml", "target = [{ file = ['../walk.toml', '../Jump.toml'], out = 'two.lottie' }, { file = '../m.toml', out = '{label}/', size = 8, fps = 1 }]");
    sandbox.run("check g/suite.toml --update");
    sandbox.run("check g/suite.toml --jobs 1");
    sandbox.run("check walk.toml Jump.toml --golden g/two.lottie");

    let (animation, options) =
        Animation::load(sandbox.path("m.toml"), Format::DOTLOTTIE, &Settings::default()).unwrap();
    let mut bytes = Vec::new();
    animation.encode_with(Format::DOTLOTTIE, &options, &mut bytes).unwrap();
    assert!(bytes == sandbox.stdout("render m.toml --format dotlottie -o -"));
}

#[test]
#[ignore = "needs Chromium and `npm ci` in tests/browser"]
fn in_lottie_web_each_marker_opens_on_its_own_pose_and_ends_there() {
    let (sandbox, options) = (Sandbox::new(), "--size 200 --skin ocean --background white");
    let states = ["idle", "thinking", "orbit", "notify", "loading", "asleep", "speaking", "waiting"];
    sandbox.run(&format!("render --state {} {options} --format lottie -o a.json", states.join(",")));
    let pictures =
        browser::call(&sandbox, "playLottieWebMarkers", &json!({ "file": "/a.json", "size": 200 }));
    for (index, state) in states.iter().enumerate() {
        let half = sandbox.json("a.json")["markers"][index]["dr"].as_f64().unwrap() / 60.0;
        let own = sandbox.sequence(&format!("--state {state} {options} --loop --at 0,{half},0"));
        (0..3).for_each(|at| assert_alike(&browser::picture(&pictures[3 * index + at]), &own[at], state));
    }
}
