//! Animated SVG and Lottie.

mod lottie;
mod pages;

use std::collections::BTreeSet;

use image::RgbaImage;
use serde_json::{Value, json};

use crate::support::images::{assert_alike, decode, difference, resvg};
use crate::support::{Sandbox, browser, repo};

const SIDE: u32 = 256;
const FPS: f64 = 30.0;

/// Every object in a document, however deep.
pub fn objects(value: &Value) -> Vec<&Value> {
    match value {
        Value::Object(fields) => [value].into_iter().chain(fields.values().flat_map(objects)).collect(),
        Value::Array(items) => items.iter().flat_map(objects).collect(),
        _ => Vec::new(),
    }
}

#[test]
fn files_are_small_and_shrink_with_the_tolerance() {
    let size = |arguments: &str| Sandbox::new().stdout(&format!("render {arguments} -o -")).len();
    assert!(size("--state idle --duration 3 --format animated-svg") <= 8000);
    let (svg, lottie) = (size("--format animated-svg"), size("--format lottie"));
    assert!(svg <= 400_000 && lottie <= 600_000, "{svg} {lottie}");
    assert!(size("--format animated-svg --tolerance 2") < svg * 3 / 4);
}

#[test]
fn where_nothing_animates_the_svg_is_the_poster() {
    let sandbox = Sandbox::new();
    for state in ["idle", "orbit", "notify"] {
        let svg = sandbox.stdout(&format!("render --state {state} --size 200 --format animated-svg -o -"));
        assert_alike(
            &resvg(&svg),
            &decode(&sandbox.stdout(&format!("still --state {state} --size 200 --loop -o -"))),
            state,
        );
    }
}

#[test]
fn a_shape_that_only_moves_is_written_once_and_blinks_have_exact_keys() {
    let sandbox = Sandbox::new();
    sandbox.run("render --state idle --duration 3 --shape cloud --fps 100 --format lottie -o a.json");
    let assets = &sandbox.json("a.json")["assets"];
    let body = &assets[0]["layers"][0]["shapes"][0]["it"];
    assert_eq!([&body[0]["it"][0]["ks"]["a"], &body[1]["p"]["a"]], [0, 1]);
    let eye = &assets[1]["layers"][1]["shapes"][0]["it"][0]["ks"]["k"];
    let times: Vec<_> = eye.as_array().unwrap().iter().map(|key| key["t"].as_f64().unwrap()).collect();
    assert!([140.0, 148.1, 158.0].iter().all(|corner| times.contains(corner)), "{times:?}");
}

#[test]
fn lottie_has_a_marker_for_each_label_and_only_safe_features() {
    let sandbox = Sandbox::new();
    sandbox.run("render @/montages/build-status.toml --from 1 --speed 2 --format lottie -o a.json");
    let lottie = sandbox.json("a.json");
    let markers = json!([{ "cm": "building", "tm": 0, "dr": 30 }, { "cm": "failed", "tm": 30, "dr": 36 }, { "cm": "retrying", "tm": 66, "dr": 51 }, { "cm": "passed", "tm": 117, "dr": 36 }]);
    assert_eq!([&lottie["markers"], &lottie["op"]], [&markers, &json!(153)]);
    let used = |key| {
        let found: BTreeSet<_> =
            objects(&lottie).iter().filter_map(|object| object.get(key).map(Value::to_string)).collect();
        found.into_iter().collect::<String>().replace('"', " ")
    };
    assert_eq!([used("ty"), used("tt"), used("sk")], [" fl  gr  gs  sh  tm  tr 04", "1", ""]);
}

#[test]
fn what_vectors_cannot_do_is_refused() {
    let sandbox = Sandbox::new();
    sandbox.refuses("render -o a.svg", &["--format animated-svg"]);
    sandbox.refuses("render -o a.json", &["--format lottie"]);
    sandbox.refuses("render --at 1 --format lottie -o a.json", &["no frames"]);
    sandbox.refuses("render --state idle --duration 11m --format lottie -o a.json", &["10 minutes"]);
}

/// A tenth of the longest animation, in 40 MiB.
#[test]
#[cfg(target_os = "linux")]
fn long_and_noisy_animations_are_written_in_little_memory() {
    let row = |index: u32| {
        let noise = [3, 5, 7, 11, 13].map(|step| (index * index % 1009 * step % 41).to_string());
        format!("{},{}\n", 10 * index, noise.join(","))
    };
    let rows: String = (0..=6000).map(row).collect();
    let sandbox = Sandbox::with(&[
        ("noisy.csv", &format!("time_ms,body.x,body.y,body.rotation,look.yaw,look.pitch\n{rows}")),
        ("orbits.toml", &"[[block]]\nstate = 'orbit'\n".repeat(17)),
    ]);
    for source in ["noisy.csv", "orbits.toml"] {
        for format in ["lottie -o a.json", "animated-svg -o a.svg"] {
            let render = format!("render {source} --jobs 1 --format {format}");
            sandbox.command_after(&format!("ulimit -d {}", 40 << 10), &render).assert().success();
        }
    }
}

const PAINTS: &str = "skin = { shading = true, rings = 'body', color = 'blue' }
    block = [{ state = 'thinking', duration = 1.6 }, { state = 'orbit', duration = 1.6, cut = true, color = 'linear-gradient(60deg, pink, #c9a0ff)' },
        { color = 'green', duration = 1 }, { state = 'alert', duration = 2.2, color = 'radial-gradient(pink, purple)' }]";

/// Writes each source as `a.svg` and `a.json`, and gives 200 times that fall on no key, with their pictures.
fn cases() -> impl Iterator<Item = (Sandbox, Vec<f64>, Vec<RgbaImage>)> {
    let custom = format!(
        "skin = {{ shape = {{ svg = '{0}/tests/shapes/figma.svg' }}, color = 'purple', paper = 'transparent', badge = 'gold' }}
        clips = ['{0}/montages/clips/camera-push.toml']
        block = [{{ clip = '{0}/montages/clips/bounce.toml' }}, {{ state = 'notify', duration = 0.9, color = 'green' }},
            {{ state = 'swirl', clip = '{0}/montages/clips/spin.toml', shape = 'cloud' }}, {{ state = 'orbit', duration = 1.4, cut = true }},
            {{ state = 'alert', duration = 0.2, cut = true }}, {{ state = 'idle', expression = 'playful', clip = '{0}/montages/clips/shake.toml', caption = 'No <way> & é' }}]",
        repo("").display()
    );
    let statuses = String::from_iter(
        botctl::State::statuses().map(|state| format!("[[block]]\nstate = '{state}'\nduration = 1.6\n")),
    );
    [("@/montages/default.toml", 31.2), ("custom.toml", 6.4), ("statuses.toml", 12.8), ("paints.toml", 6.4)]
        .into_iter()
        .map(move |(source, seconds)| {
            const COUNT: u32 = 200;
            let sandbox = Sandbox::with(&[
                ("custom.toml", &custom),
                ("statuses.toml", &statuses),
                ("paints.toml", PAINTS),
            ]);
            let options = format!("{source} --size {SIDE} --background white --loop");
            sandbox.run(&format!("render {options} --format animated-svg -o a.svg"));
            sandbox.run(&format!("render {options} --format lottie -o a.json"));
            let times: Vec<_> = (0..COUNT)
                .map(|index| (f64::from(index) * seconds / f64::from(COUNT) * 1e3).round() / 1e3 + 0.00137)
                .collect();
            let stills = sandbox.sequence(&format!(
                "{options} --at {}",
                times.iter().map(f64::to_string).collect::<Vec<_>>().join(",")
            ));
            (sandbox, times, stills)
        })
}

/// Mean error at most 0.8 of 255, and at most 0.02% of pixels off by more than 96.
#[track_caller]
fn assert_all_alike(pictures: impl Iterator<Item = RgbaImage>, times: &[f64], stills: &[RgbaImage]) {
    let errors: Vec<_> = pictures.zip(stills).map(|(picture, still)| difference(&picture, still)).collect();
    let wrong: Vec<_> =
        times.iter().zip(&errors).filter(|(_, (mean, far_off))| *mean > 0.8 || *far_off > 0.0002).collect();
    assert!(errors.len() == 200 && wrong.is_empty(), "{wrong:.4?}");
}

/// `a.svg` at each time. Each copy gets ids of its own, as different files have, and is paused on its second time round.
fn paused_in_chromium(sandbox: &Sandbox, times: &[f64]) -> impl Iterator<Item = RgbaImage> {
    let svg = sandbox.text("a.svg");
    let prefix = svg.split_once("id=\"").unwrap().1[..9].to_owned();
    let length: f64 = svg.split_once("dur=\"").unwrap().1.split('s').next().unwrap().parse().unwrap();
    times.chunks(50).flat_map(move |times| {
        let cells: Vec<_> = (0..times.len()).map(|index| svg.replace(&prefix, &format!("c{index}-"))).collect();
        let pause = format!("document.querySelectorAll('svg').forEach((svg, i) => (svg.pauseAnimations(), svg.setCurrentTime({length} + {times:?}[i])))");
        sandbox.write("page.html", format!("{}<script>onload = () => {pause}</script>", browser::grid_page(&cells, 10, SIDE)));
        let page = browser::screenshot(sandbox, "page.html", [10 * SIDE, 5 * SIDE], &[]);
        (0..times.len()).map(move |index| browser::grid_cell(&page, index, SIDE))
    })
}

#[test]
#[ignore = "needs Chromium"]
fn chromium_plays_the_svg_as_the_frames_are() {
    for (sandbox, times, stills) in cases() {
        assert_all_alike(paused_in_chromium(&sandbox, &times), &times, &stills);
    }
}

#[test]
#[ignore = "needs Chromium"]
fn it_plays_in_an_img_rests_for_reduced_motion_and_stays_on_its_end() {
    let sandbox = Sandbox::new();
    // So slow that it is still on its opening, a whole ball, whenever the screenshot is taken. The poster is a dot.
    sandbox.run(
        "render --state burst --to 0.6 --size 200 --speed 1/100000 --no-loop --format animated-svg -o a.svg",
    );
    let past_the_end = "<script>onload = () => document.querySelector('svg').setCurrentTime(1e5)</script>";
    let cases = [
        ("<img src=a.svg>".into(), None, "0"),
        ("<img src=a.svg>".into(), Some("--force-prefers-reduced-motion"), "0.45"),
        (sandbox.text("a.svg") + past_the_end, None, "0.6"),
    ];
    for (content, flag, time) in cases {
        sandbox.write("page.html", browser::grid_page(&[content], 1, 200));
        let shot = browser::screenshot(&sandbox, "page.html", [200, 200], flag.as_slice());
        assert_alike(
            &shot,
            &decode(&sandbox.stdout(&format!("still --state burst --size 200 --at {time} -o -"))),
            time,
        );
    }
}

fn assert_player_matches(player: &str) {
    for (sandbox, times, stills) in cases() {
        let frames: Vec<_> = times.iter().map(|time| time * FPS).collect();
        let pictures =
            browser::call(&sandbox, player, &json!({ "file": "/a.json", "size": SIDE, "frames": frames }));
        assert_all_alike(pictures.as_array().unwrap().iter().map(browser::picture), &times, &stills);
    }
}

#[test]
#[ignore = "needs Chromium and `npm ci` in tests/browser"]
fn lottie_web_plays_it_as_the_frames_are() {
    assert_player_matches("pauseLottieWeb");
}

#[test]
#[ignore = "needs Chromium and `npm ci` in tests/browser"]
fn thorvg_plays_it_as_the_frames_are() {
    assert_player_matches("pauseDotLottie");
}
