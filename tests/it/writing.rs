//! What is written, what is removed, and what is never touched.

use std::io::Read;
use std::process::Stdio;

use predicates::str::contains;

use crate::support::{RECORD, Sandbox};

const SHORT: &str = "render --state idle --duration 0.1 --fps 20 --size 8 -o out/";

#[test]
fn a_shorter_render_removes_only_its_own_earlier_frames() {
    let sandbox = Sandbox::with(&[("out/notes.txt", "mine"), ("out/frame_00900.png", "mine too")]);
    sandbox.run("render --state idle --size 8 --format svg -o out/");
    sandbox.run(SHORT);
    assert_eq!(
        sandbox.files("out"),
        ["botctl-manifest.json", "frame_00000.png", "frame_00001.png", "frame_00900.png", "notes.txt"]
    );
}

#[test]
fn an_edited_manifest_or_record_removes_nothing_outside_its_folder() {
    let sandbox = Sandbox::with(&[("keep.png", ""), ("other/keep.png", ""), ("out/keep.toml", "")]);
    #[cfg(unix)]
    std::os::unix::fs::symlink("../other", sandbox.path("out/link")).unwrap();
    let files = serde_json::json!([
        "../keep.png",
        sandbox.path("keep.png"),
        "link/keep.png",
        "x/../../keep.png",
        "keep.toml",
        "frame_00000.png",
        "",
        "."
    ]);
    sandbox.write("out/botctl-manifest.json", format!(r#"{{"format": 1, "files": {files}}}"#));
    sandbox.run(SHORT);
    let line = |file| serde_json::json!({ "file": file, "owner": { "folder": "frames" }, "xxh64": "ef46db3751d8e999" });
    let lines: String = files
        .as_array()
        .unwrap()
        .iter()
        .filter(|&file| file != "keep.toml")
        .chain([&"empty.png".into()])
        .map(|file| format!("{}\n", line(file)))
        .collect();
    sandbox.write("out/empty.png", "");
    sandbox.write(&format!("out/{RECORD}"), lines);
    sandbox.run(SHORT);
    assert!(!sandbox.path("out/empty.png").exists());
    assert!(["keep.png", "other/keep.png", "out/keep.toml"].iter().all(|name| sandbox.path(name).exists()));
}

#[test]
fn a_broken_manifest_is_replaced_only_by_force() {
    let sandbox = Sandbox::with(&[("out/botctl-manifest.json", "<<<<<<< HEAD")]);
    sandbox.refuses(SHORT, &["botctl-manifest.json", "--force"]);
    sandbox.run(&format!("{SHORT} --force"));
    assert_eq!(sandbox.json("out/botctl-manifest.json")["format"], 1);
}

#[test]
fn no_output_overwrites_an_input() {
    let sandbox = Sandbox::with(&[("m.svg", "[[block]]")]);
    sandbox.refuses("still m.svg -o ./m.svg", &["is an input"]);
    assert_eq!(sandbox.text("m.svg"), "[[block]]");
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    let sandbox = Sandbox::new();
    let mut child = sandbox.process("sample").stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 10]).unwrap();
    let ended = child.wait_with_output().unwrap();
    assert_eq!((ended.status.code(), ended.stderr), (Some(0), Vec::new()));
}

#[test]
fn a_killed_run_leaves_whole_files_and_the_next_sweeps_up() {
    let sandbox = Sandbox::with(&[("out/.botctl-abc123.part", "left by an earlier kill")]);
    let mut child = sandbox.process("render --state orbit --duration 1h --size 128 -o out/").spawn().unwrap();
    while sandbox.files("out").len() < 50 {
        assert!(child.try_wait().unwrap().is_none());
    }
    child.kill().unwrap();
    child.wait().unwrap();
    for (name, bytes) in sandbox.contents("out").iter().filter(|(name, _)| !name.starts_with('.')) {
        assert!(image::load_from_memory(bytes).is_ok() && bytes.ends_with(b"IEND\xae\x42\x60\x82"), "{name}");
    }
    sandbox.run(SHORT);
    assert_eq!(sandbox.files("out"), ["botctl-manifest.json", "frame_00000.png", "frame_00001.png"]);
}

#[test]
fn a_temporary_in_use_by_another_run_is_left_alone() {
    let sandbox = Sandbox::with(&[("out/.botctl-abc123.part", "")]);
    let held = std::fs::File::open(sandbox.path("out/.botctl-abc123.part")).unwrap();
    held.lock().unwrap();
    sandbox.run(SHORT);
    assert!(sandbox.path("out/.botctl-abc123.part").exists());
}

#[cfg(unix)]
#[test]
fn files_get_ordinary_permissions_and_links_are_written_through() {
    let sandbox = Sandbox::with(&[("plain.png", "")]);
    let permissions = |name| std::fs::metadata(sandbox.path(name)).unwrap().permissions();
    let ordinary = permissions("plain.png");
    std::os::unix::fs::symlink("plain.png", sandbox.path("link.png")).unwrap();
    sandbox.run("still -o link.png");
    assert!(sandbox.path("link.png").is_symlink() && !sandbox.read("plain.png").is_empty());
    assert_eq!(permissions("plain.png"), ordinary);
}

/// A limit on file size makes writes fail as a full disk does.
#[cfg(unix)]
#[test]
fn a_failed_write_leaves_every_earlier_file_whole() {
    for out in ["out/", "out/a.gif", "out/a.webp", "out/a.png --format sheet"] {
        let sandbox = Sandbox::new();
        sandbox.run(&format!("render --state orbit --fps 5 --size 16 -o {out}"));
        let before = sandbox.contents("out");
        sandbox
            .command_after(
                "trap '' XFSZ; ulimit -f 4",
                &format!("render --state orbit --fps 5 --size 400 -o {out}"),
            )
            .assert()
            .code(2)
            .stderr(contains("cannot write"));
        assert!(sandbox.contents("out") == before, "{out}");
    }
}

#[test]
fn a_folder_that_cannot_be_made_is_named() {
    Sandbox::with(&[("file", "")])
        .refuses("render -o file/frames/", &["cannot write in the folder file/frames"]);
}
