//! `botctl check`: each kind of difference, and what may be written.

use std::fs;

use image::{ImageFormat, RgbaImage};
use predicates::prelude::PredicateBooleanExt;
use predicates::str::contains;

use crate::support::Sandbox;
use crate::support::images::decode;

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
pub fn assert_fails(sandbox: &Sandbox, arguments: &str, phrases: &[&str]) {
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
    sandbox.refuses(&format!("{CHECK} --report frames"), &["botctl-manifest.json", "--force"]);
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

#[test]
fn each_target_is_one_line_and_no_missing_or_left_over_file_goes_unnamed() {
    let suite = "target = [{ out = 'f/', state = 'idle', duration = 2, size = 32 }, { out = 'n/{seed}.png', command = 'still', size = 32, seed = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12] }]";
    let sandbox = Sandbox::with(&[("g/suite.toml", suite)]);
    sandbox.run("check g/suite.toml --update");
    ["n/2", "n/11", "f/frame_00007", "f/frame_00008", "f/frame_00009"]
        .iter()
        .for_each(|name| fs::remove_file(sandbox.path(&format!("g/{name}.png"))).unwrap());
    sandbox.write("g/f/stray.png", "");
    let failed = sandbox.command("check g/suite.toml --color red").assert().code(1);
    let text = String::from_utf8_lossy(&failed.get_output().stdout).replace('\\', "/");
    let lines = Vec::from_iter(text.lines().filter_map(|line| line.strip_prefix("  g/")));
    let starts = [
        "f/: 58 of 61 files changed, first g/f/frame_00000.png (0s, idle)",
        "f/frame_00007.png to frame_00009.png: all 3 are missing",
        "f/stray.png: left over",
        "n/{seed}.png: 10 of 12 files changed",
        "n/11.png (1s, idle): the golden is missing",
        "n/2.png",
    ];
    assert!(
        lines.len() == starts.len() && lines.iter().zip(starts).all(|(line, start)| line.starts_with(start)),
        "{text}"
    );
}

#[test]
fn a_changed_vector_animation_names_the_part_and_the_time() {
    let montage = |change: &str| {
        format!("block = [{{ duration = 1 }}, {{ state = 'idle', label = 'later', duration = 1, {change} }}]")
    };
    for (name, format) in [("a.svg", "animated-svg"), ("a.json", "lottie")] {
        let (sandbox, check) = (
            Sandbox::with(&[("m.toml", &montage(""))]),
            format!("check m.toml --no-loop --format {format} --golden g/{name}"),
        );
        sandbox.run(&format!("{check} --update"));
        for (change, phrase) in [
            ("color = 'red'", "in the body (colour) from 1.05s"),
            ("look.yaw = 0", "in the left eye (position) from 1.05s"),
            ("color = '#0a0a0d'", "the body (colour) slightly, from"),
        ] {
            sandbox.write("m.toml", montage(change));
            assert_fails(&sandbox, &check, &[phrase]);
        }
        sandbox.write(&format!("g/{name}"), &sandbox.read(&format!("g/{name}"))[..500]);
        assert_fails(&sandbox, &check, &["unreadable"]);
    }
    let sandbox = Sandbox::new();
    sandbox.run("check --state idle,loading --golden g/a.lottie --update");
    assert_fails(
        &sandbox,
        "check --state idle,loading --rings red --golden g/a.lottie",
        &["in the ring (colour) from", "in `loading`"],
    );
    assert_fails(
        &sandbox,
        "check --state idle,wink --golden g/a.lottie",
        &["the marker `loading` (removed)", "the marker `wink` (added)", "the state machine"],
    );
}

#[test]
fn goldens_of_another_release_are_named_as_such() {
    let (sandbox, changed) = (with_goldens(""), format!("{CHECK} --color red"));
    sandbox.command(&changed).assert().code(1).stdout(contains("written by botctl").not());
    let record = sandbox.text("g/.botctl-record.jsonl");
    sandbox.write("g/.botctl-record.jsonl", record.replace("0.2.0", "0.10.0"));
    assert_fails(&sandbox, &changed, &["written by botctl 0.10.0", "Upgrade botctl"]);
    sandbox.run(CHECK);
    fs::remove_file(sandbox.path("g/.botctl-record.jsonl")).unwrap();
    assert_fails(&sandbox, &changed, &["was lost", "written by botctl 0.1,", "CHANGELOG.md", "--update"]);
    sandbox.run(&format!("{changed} --update"));
    sandbox.command(CHECK).assert().code(1).stdout(contains("written by botctl").not());
}

#[test]
fn a_changed_animation_names_the_change_and_not_its_side_effects() {
    let montage = |last: &str| {
        format!("block = [{{ duration = 1 }}, {{ state = 'thinking', duration = 1 }}, {{ {last} }}]")
    };
    let sandbox = Sandbox::with(&[("m.toml", &montage("duration = 1"))]);
    let check = |name: &str| format!("check m.toml --no-loop --size 64 --fps 10 --golden g/{name}");
    let (gif, lottie) = (check("a.gif"), check("a.json --format lottie"));
    for check in [&gif, &lottie] {
        sandbox.run(&format!("{check} --update"));
    }
    sandbox.write("m.toml", montage("duration = 1, color = 'green'"));
    assert_fails(&sandbox, &gif, &["at 2.1s"]);
    sandbox.write("m.toml", montage("duration = 0.7"));
    assert_fails(&sandbox, &gif, &["the length was 3s and is now 2.7s"]);
    sandbox
        .command(&lottie)
        .assert()
        .stdout(contains("differs in the length").and(contains("slightly").not()));
}

#[test]
fn a_damaged_golden_is_named_among_changed_ones_with_a_command_that_mends_it() {
    let (sandbox, changed) = (with_goldens(""), format!("{CHECK} --color red"));
    sandbox.command(&changed).assert().stdout(contains("--force").not());
    sandbox.write("g/frame_00002.png", "");
    assert_fails(
        &sandbox,
        &changed,
        &["frame_00002.png (0.2s, wink): the golden is unreadable", "--update --force"],
    );
    sandbox.run(&format!("{changed} --update --force"));
    sandbox.run(&changed);
}

#[test]
fn a_report_does_not_outlive_a_check_that_cannot_run() {
    let sandbox = with_goldens("");
    sandbox.run(&format!("{CHECK} --report r"));
    sandbox.write("r/mine.txt", "mine");
    sandbox.command(&format!("{CHECK} --color nonsense --report r")).assert().code(2);
    let summary = sandbox.text("r/summary.md");
    assert!(summary.contains("could not run") && summary.contains("nonsense"), "{summary}");
    assert_eq!(sandbox.files("r"), ["botctl-manifest.json", "mine.txt", "summary.md"]);
}

#[test]
fn each_folder_of_one_target_is_judged_by_its_own_record() {
    let (sandbox, check) = (Sandbox::new(), "check --state idle,wink --size 16 --fps 2 --golden g/{state}/");
    let changed = format!("{check} --color red");
    sandbox.run(&format!("{check} --update"));
    sandbox.command(&changed).assert().code(1).stdout(contains("--force").not());
    sandbox.write("g/idle/frame_00000.png", "");
    sandbox.command(&changed).assert().code(1).stdout(contains("--update --force"));
}
