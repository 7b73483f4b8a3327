//! `botctl check --report`.

use std::fs;

use serde_json::{Value, json};

use crate::check::assert_fails;
use crate::support::images::{decode, difference};
use crate::support::{Sandbox, browser};

#[test]
fn the_report_lists_failures_in_time_order_with_their_pictures() {
    let sandbox = Sandbox::new();
    let check = "check --state idle --at 2,0.5,1 --format svg --size 80 --golden g/";
    sandbox.run(&format!("{check} --update"));
    assert_fails(&sandbox, &format!("{check} --expression sad --report r"), &["index.html"]);
    let report = sandbox.json("r/report.json");
    let times: Vec<_> =
        report["failures"].as_array().unwrap().iter().map(|failure| &failure["time"]).collect();
    assert_eq!(json!(times), json!([0.5, 1.0, 2.0, null]));
    let actual = report["failures"][0]["images"]["actual"].as_str().unwrap();
    assert_eq!(decode(&sandbox.read(&format!("r/{actual}"))).dimensions(), (80, 80));
    assert_eq!(sandbox.text("r/index.html").matches("data:image/png").count(), 9);

    sandbox.run(&format!("{check} --report r"));
    assert_eq!(sandbox.files("r"), ["botctl-manifest.json", "index.html", "report.json", "summary.md"]);
}

#[test]
#[ignore = "needs Chromium"]
fn the_report_works_alone_in_chromium_when_every_frame_differs() {
    let sandbox = Sandbox::new();
    sandbox.run("render --size 128 --color #ff0000 --out g/");
    sandbox.command("check --size 128 --color #0000ff --golden g/ --report r").assert().code(1);
    let page = sandbox.text("r/index.html");
    fs::remove_dir_all(sandbox.path("r")).unwrap();

    // How many pixels are the old colour, the new colour and the difference's, after some keys.
    let seen_after = |keys: &[&str]| {
        let presses = keys
            .iter()
            .map(|key| format!("dispatchEvent(new KeyboardEvent('keydown', {{ key: '{key}' }}));"));
        sandbox.write(
            "page.html",
            format!("{page}<script type=module>{}</script>", presses.collect::<String>()),
        );
        let shot = browser::screenshot(&sandbox, "page.html", [1200, 600], &[]);
        [[255, 0, 0], [0, 0, 255], [230, 0, 150]]
            .map(|color| shot.pixels().filter(|pixel| pixel.0[..3] == color).count())
    };
    let [sides, swipe, difference] = ["1", "2", "3"].map(|view| seen_after(&[view]));
    assert!(sides[0] > 20_000 && sides[0].abs_diff(sides[1]) < 500 && sides[2] == 0, "{sides:?}");
    assert!(swipe[0] > 10_000 && swipe[1] > 10_000 && swipe[2] == 0, "{swipe:?}");
    assert!(difference[2] > 20_000 && difference[0] + difference[1] == 0, "{difference:?}");
    // By frame 900 the body is `comet`'s small dot.
    let late = seen_after(&["ArrowRight"; 900]);
    assert!((100..2000).contains(&late[0]), "{late:?}");
}

fn picture(sandbox: &Sandbox, failure: &Value, side: &str) -> Option<image::RgbaImage> {
    failure["images"][side].as_str().map(|file| decode(&sandbox.read(&format!("r/{file}"))))
}

#[test]
fn missing_and_left_over_files_get_their_picture_and_names_stay_text_in_the_summary() {
    let sandbox = Sandbox::new();
    sandbox.run("still --size 30 -o g/set/[x](y)_`z`.png");
    sandbox.run("check --state wink --at 0,1 --size 40 --golden g/set/ --update");
    fs::remove_file(sandbox.path("g/set/frame_00001.png")).unwrap();
    fs::rename(sandbox.path("g/set/[x](y)_`z`.png"), sandbox.path("g/set/#[x](y)_`z`.png")).unwrap();
    assert_fails(&sandbox, "check --state wink --at 0,1 --size 40 --golden g/set/ --report r", &[]);
    let report = sandbox.json("r/report.json");
    let widths = |index: usize| {
        ["expected", "actual"]
            .map(|side| picture(&sandbox, &report["failures"][index], side).map(|image| image.width()))
    };
    assert_eq!([widths(0), widths(1)], [[None, Some(40)], [Some(30), None]]);
    let summary = sandbox.text("r/summary.md");
    assert!(
        summary.starts_with("### botctl check failed: 1 missing, 1 left over, of 3 files checked\n"),
        "{summary}"
    );
    assert!(summary.contains(r"- \#\[x\](y)\_\`z\`.png: left over"), "{summary}");
}

#[test]
fn a_vector_animation_is_drawn_as_its_frames_are() {
    let montage = "block = [{ state = 'orbit', duration = 1.5, cut = true, caption = 'Hi' }, { state = 'notify', duration = 0.9, color = 'red' }]";
    for options in ["--skin aurora", "--paper transparent --background white"] {
        for (format, name) in [("lottie", "a.json"), ("animated-svg", "a.svg")] {
            let (sandbox, options) =
                (Sandbox::with(&[("m.toml", montage)]), format!("m.toml --no-loop --size 384 {options}"));
            sandbox
                .command(&format!("check {options} --format {format} --golden g/{name} --report r"))
                .assert()
                .code(1);
            for (index, time) in [(9, "0.45"), (25, "1.25"), (46, "2.3")] {
                let drawn = decode(&sandbox.read(&format!("r/moments/actual/{name}/{index:03}.png")));
                let (mean, far_off) = difference(
                    &drawn,
                    &decode(&sandbox.stdout(&format!("still {options} --at {time} -o -"))),
                );
                assert!(mean < 0.8 && far_off < 0.0005, "{format} {options} at {time}: {mean}, {far_off}");
            }
        }
    }
}

#[test]
#[ignore = "needs Chromium"]
fn the_reports_controls_work_in_a_small_window() {
    let suite = "target = [{ out = 'frames/', file = 'm.toml', size = '90x160', fps = 10 }, { out = 'a.apng', file = 'm.toml', size = 64, no-loop = true },
        { out = 'a.json', file = 'm.toml', format = 'lottie', no-loop = true }]";
    let montage =
        |color: &str| format!("block = [{{ duration = 2 }}, {{ duration = 2, color = '{color}' }}]");
    let sandbox = Sandbox::with(&[("golden/suite.toml", suite), ("golden/m.toml", &montage("red"))]);
    sandbox.run("check --update");
    sandbox.write("golden/m.toml", montage("blue"));
    fs::remove_file(sandbox.path("golden/frames/frame_00030.png")).unwrap();
    sandbox.command("check --report r").assert().code(1);

    let actions = [
        "1",
        "scrub 3",
        "ArrowRight",
        "n",
        "scrub 30",
        "scrub 25",
        "2",
        "drag 0.8",
        "3",
        "scrub 0",
        "click play",
        "wait 700",
        " ",
        "wait 300",
        "1",
        "filter apng",
        "filter BODY",
        "filter nothing",
    ];
    let seen = browser::call(&sandbox, "workReport", &json!({ "page": "/r/index.html", "actions": actions }));
    let after = |action: &str| &seen[actions.iter().position(|known| *known == action).unwrap()];
    let both = json!(["Expected", "Actual"]);
    assert_eq!(
        [&after("1")["targets"], &after("1")["index"], &after("1")["pictures"]],
        [&json!(["frames", "a.apng", "a.json"]), &json!(21), &both]
    );
    assert_eq!(
        [&after("scrub 3")["instant"], &after("scrub 3")["pictures"]],
        [&json!("0.300 s · frame_00003.png (idle): the same"), &both]
    );
    assert_eq!([&after("ArrowRight")["index"], &after("n")["index"]], [4, 21]);
    assert_eq!(
        [&after("scrub 30")["pictures"], &after("3")["pictures"]],
        [&json!(["Actual"]), &json!(["Difference"])]
    );
    assert_eq!(after("drag 0.8")["clip"], "inset(0px 0px 0px 80%)");
    assert!(
        after("wait 700")["index"].as_u64() > Some(1) && after("wait 300")["index"] == after(" ")["index"]
    );
    for (action, file) in [("1", "frames"), ("filter apng", "a.apng"), ("filter BODY", "a.json")] {
        let seen = after(action);
        assert!(
            seen["file"] == file
                && seen["pictures"] == both
                && (seen["firstMark"].as_f64().unwrap() - 0.51).abs() < 0.03,
            "{seen}"
        );
    }
    assert_eq!(
        [&after("filter apng")["targets"], &after("filter nothing")["targets"]],
        [&json!(["a.apng"]), &json!([])]
    );
    assert!(seen.as_array().unwrap().iter().all(|seen| seen["bottom"].as_f64() <= Some(680.0)), "{seen}");
}
