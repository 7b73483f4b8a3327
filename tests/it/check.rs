//! `botctl check`: each kind of difference, and what may be written.

use std::fs;

use image::{ImageFormat, RgbaImage};
use predicates::str::contains;
use serde_json::json;

use crate::support::images::decode;
use crate::support::{Sandbox, browser};

const CHECK: &str = "check --state wink --duration 0.4 --fps 10 --size 80 --golden g/";
const FRAME: &str = "g/frame_00002.png";

fn with_goldens(flags: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.run(&format!("{CHECK} {flags} --update"));
    sandbox.run(&format!("{CHECK} {flags}")).stdout(contains("5 files"));
    sandbox
}

/// Expects exit code 1, each phrase, and goldens that are untouched.
#[track_caller]
fn assert_fails(sandbox: &Sandbox, arguments: &str, phrases: &[&str]) {
    let before = sandbox.contents("g");
    let failure = sandbox.command(arguments).assert().code(1);
    phrases.iter().fold(failure, |failure, phrase| failure.stdout(contains(*phrase)));
    assert!(sandbox.contents("g") == before);
}

fn edit(sandbox: &Sandbox, name: &str, change: impl Fn(&mut RgbaImage)) {
    let mut image = decode(&sandbox.read(name));
    change(&mut image);
    image.save_with_format(sandbox.path(name), ImageFormat::Png).unwrap();
}

#[test]
fn the_projects_own_goldens_and_pictures_match() {
    for suite in ["golden", "docs/pictures"] {
        Sandbox::new().run(&format!("check @/{suite}/suite.toml"));
    }
}

#[test]
fn one_changed_pixel_is_counted_and_placed() {
    let sandbox = with_goldens("");
    edit(&sandbox, FRAME, |image| image.get_pixel_mut(40, 55)[0] += 1);
    let phrases = [
        "1 changed",
        "frame_00002.png (0.2s, wink): 1 pixel differs, by up to 1 of 255",
        &format!("botctl {CHECK} --update"),
    ];
    assert_fails(&sandbox, CHECK, &phrases);
    assert_fails(&sandbox, &format!("{CHECK} --pixels"), &phrases);
}

#[test]
fn any_one_changed_byte_fails() {
    let sandbox = with_goldens("");
    let whole = sandbox.read(FRAME);
    for at in (0..whole.len()).step_by(41) {
        let mut damaged = whole.clone();
        damaged[at] ^= 1;
        sandbox.write(FRAME, damaged);
        assert_fails(&sandbox, CHECK, &["1 changed", "frame_00002.png"]);
    }
    sandbox.write(FRAME, &whole[..whole.len() / 2]);
    assert_fails(&sandbox, CHECK, &["unreadable"]);
    sandbox.write(FRAME, "version https://git-lfs.github.com/spec/v1\n");
    assert_fails(&sandbox, CHECK, &["git lfs pull"]);

    let sandbox = with_goldens("--format svg");
    sandbox.write("g/frame_00001.svg", sandbox.text("g/frame_00001.svg").replace("#0a0a0c", "#0a0a0d"));
    assert_fails(
        &sandbox,
        &format!("{CHECK} --format svg"),
        &["frame_00001.svg (0.1s, wink)", "pixels differ"],
    );
}

#[test]
fn a_recompressed_png_is_named_and_can_be_accepted() {
    let sandbox = with_goldens("");
    edit(&sandbox, FRAME, |_| {});
    assert_fails(&sandbox, CHECK, &["same pixels in another encoding", "--pixels"]);
    sandbox.run(&format!("{CHECK} --pixels"));
}

#[test]
fn a_crlf_checkout_is_named_and_update_guards_against_it() {
    let sandbox = with_goldens("--format svg");
    assert!(sandbox.text("g/.gitattributes").contains("*.svg -text"));
    for name in sandbox.files("g").iter().map(|name| format!("g/{name}")) {
        sandbox.write(&name, sandbox.text(&name).replace('\n', "\r\n"));
    }
    assert_fails(
        &sandbox,
        &format!("{CHECK} --format svg"),
        &["5 changed", "(0s, wink): only line endings differ"],
    );
}

#[test]
fn missing_left_over_and_resized_files_fail() {
    let sandbox = with_goldens("");
    assert_fails(&sandbox, &CHECK.replace("80", "90"), &["was 80x80 and is now 90x90"]);
    assert_fails(&sandbox, &CHECK.replace("0.4", "0.3"), &["1 left over", "frame_00003.png: left over"]);
    fs::rename(sandbox.path(FRAME), sandbox.path("g/stray.png")).unwrap();
    assert_fails(
        &sandbox,
        CHECK,
        &["1 missing, 1 left over", "(0.2s, wink): the golden is missing", "stray.png"],
    );
}

#[test]
fn an_empty_set_fails() {
    let sandbox = Sandbox::with(&[("g/suite.toml", "target = []")]);
    assert_fails(&sandbox, CHECK, &["the set is empty", "--update"]);
    assert_fails(&sandbox, "check g/suite.toml", &["the set is empty"]);
    assert_fails(&sandbox, "check --golden nowhere/ --size 8", &["the set is empty"]);
    assert!(!sandbox.path("nowhere").exists());
    sandbox.refuses("check", &["no goldens"]);
}

#[test]
fn update_deletes_and_replaces_only_what_botctl_wrote() {
    let sandbox = with_goldens("");
    sandbox.write("g/mine.png", "mine");
    sandbox.write("g/.gitattributes", "*.png binary");
    let updated = sandbox.run(&format!("{} --update", CHECK.replace("0.4", "0.2")));
    updated
        .stdout(contains("1 of 3 files changed, 2 removed"))
        .stderr(contains("left and not checked: g/mine.png"));
    assert_eq!(
        sandbox.files("g"),
        [".gitattributes", "botctl-manifest.json", "frame_00000.png", "frame_00001.png", "mine.png"]
    );
    assert_eq!(sandbox.text("g/.gitattributes"), "*.png binary");
    sandbox.run(&CHECK.replace("0.4", "0.2"));
    sandbox.refuses(&format!("{CHECK} --report g/report"), &["among the goldens"]);
    sandbox.refuses(&format!("{CHECK} --report ."), &["among the goldens"]);
    sandbox.run("render --at 0 -o frames/");
    sandbox.refuses(&format!("{CHECK} --report frames"), &["frames/botctl-manifest.json", "--force"]);
}

#[test]
fn whatever_a_command_writes_can_be_checked() {
    let sandbox = Sandbox::new();
    let cases = [
        ("still", "g/a.png", ""),
        ("board", "g/b.svg", "--command board"),
        ("favicon", "g/icons/", "--command favicon"),
    ];
    for (command, out, flags) in cases {
        sandbox.run(&format!("{command} --size 40 --out {out}"));
        sandbox.run(&format!("check --size 40 --golden {out} {flags}"));
        assert_fails(
            &sandbox,
            &format!("check --size 40 --golden {out} {flags} --color red"),
            &["pixels differ"],
        );
    }
}

#[test]
fn pixels_does_not_overlook_a_lost_dark_scheme() {
    let sandbox = Sandbox::new();
    sandbox.run("favicon -o g/f.svg");
    sandbox.write("g/f.svg", sandbox.text("g/f.svg").replace("fill:#f9f9f9", "fill:#000000"));
    assert_fails(&sandbox, "check --command favicon --golden g/f.svg --pixels", &["the content differs"]);
}

#[test]
fn the_report_lists_failures_in_time_order_with_their_pictures() {
    let sandbox = Sandbox::new();
    let check = "check --state idle --at 2,0.5,1 --format svg --size 80 --golden g/";
    sandbox.run(&format!("{check} --update"));
    assert_fails(&sandbox, &format!("{check} --expression sad --report r"), &["open r/index.html"]);
    let report = sandbox.json("r/report.json");
    let times: Vec<_> =
        report["failures"].as_array().unwrap().iter().map(|failure| &failure["time"]).collect();
    assert_eq!(json!(times), json!([0.5, 1.0, 2.0, null]));
    let actual = report["failures"][0]["images"]["actual"].as_str().unwrap();
    assert_eq!(decode(&sandbox.read(&format!("r/{actual}"))).dimensions(), (80, 80));
    assert_eq!(sandbox.text("r/index.html").matches("data:image/png").count(), 9);

    sandbox.run(&format!("{check} --report r"));
    assert_eq!(sandbox.files("r"), ["botctl-manifest.json", "index.html", "report.json"]);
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
    let late = seen_after(&["ArrowDown"; 900]);
    assert!((100..2000).contains(&late[0]), "{late:?}");
}

#[test]
fn a_folder_with_no_manifest_can_have_left_overs_too() {
    let sandbox = Sandbox::with(&[("g/old.png", "")]);
    sandbox.run("favicon -o g/");
    assert_fails(&sandbox, "check --command favicon --golden g/", &["old.png: left over"]);
}

#[test]
fn pixels_does_not_overlook_a_lost_loop() {
    for (format, marker, skip) in [("gif", &b"NETSCAPE2.0"[..], 13), ("webp", b"ANIM", 12)] {
        let (sandbox, name) = (Sandbox::new(), format!("g/a.{format}"));
        sandbox.run(&format!("render --state wink --size 16 -o {name}"));
        let mut file = sandbox.read(&name);
        let at = file.windows(marker.len()).position(|window| window == marker).unwrap();
        file[at + skip] = 1;
        sandbox.write(&name, file);
        assert_fails(
            &sandbox,
            &format!("check --state wink --size 16 --golden {name} --pixels"),
            &["one repeats"],
        );
    }
}

#[test]
fn update_mends_a_crlf_web_manifest_and_a_respelled_name_and_needs_no_ffmpeg() {
    let suite = "target = [{ command = 'favicon', out = 'i/' }, { command = 'still', out = 'A.png' }, { out = 'v.mp4' }]";
    let sandbox = Sandbox::with(&[("golden/suite.toml", suite)]);
    sandbox.command("check --update").env("PATH", "").assert().success();
    sandbox
        .write("golden/i/site.webmanifest", sandbox.text("golden/i/site.webmanifest").replace('\n', "\r\n"));
    sandbox.write("golden/suite.toml", suite.replace("A.png", "a.png"));
    sandbox.run("check --update");
    sandbox.run("check --golden golden/");
    sandbox.refuses("check golden/", &["with --golden"]);
}
