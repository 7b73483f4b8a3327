//! botctl never costs anyone a file.

use std::collections::BTreeMap;
use std::fs;

use predicates::str::contains;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::support::{RECORD, Sandbox, seeded};

const FRAMES: &str = "--state idle --duration 0.3 --fps 10 --size 8";

fn stills(names: &str) -> String {
    let target = |name| format!("[[target]]\ncommand = 'still'\nsize = 8\nout = '{name}'\n");
    names.split(' ').map(target).collect()
}

#[test]
fn a_file_that_the_user_did_not_name_is_replaced_only_by_force() {
    let sheet = "render --state idle --size 40 --page-size 128 --fps 10 -o bot.png";
    let cases = [
        (format!("{sheet} --atlas phaser"), "bot-1.png"),
        (format!("{sheet} --atlas phaser"), "bot.anims.json"),
        (format!("{sheet} --atlas css"), "bot.css"),
        (
            format!("{sheet} --atlas pixi --fps 3 --state idle,wink,wide")
                .replace("--state idle ", "")
                .replace("--fps 10", ""),
            "bot-1.json",
        ),
        (format!("{sheet} --atlas phaser"), "bot.json"),
        ("favicon -o public/".into(), "public/favicon.ico"),
        ("favicon".into(), "favicon.svg"),
        ("still --size 8".into(), "idle-1s.png"),
        (format!("render {FRAMES} -o f/"), "f/frame_00001.png"),
        (format!("render {FRAMES} --format gif -o f/"), "f/idle.gif"),
        (format!("check {FRAMES} --golden g/ --update"), "g/frame_00002.png"),
        (format!("check {FRAMES} --golden g/ --report r/"), "r/index.html"),
        ("man -o man/".into(), "man/botctl.1"),
    ];
    for (command, name) in cases {
        let theirs = r#"{"frames": {"a": {"spriteSourceSize": 1}}} -frames {"#;
        let sandbox = Sandbox::with(&[(name, theirs)]);
        sandbox.refuses(&command, &[name, "--force"]);
        assert_ne!(sandbox.command(&format!("{command} --force")).output().unwrap().status.code(), Some(2));
        assert!(sandbox.read(name) != theirs.as_bytes(), "{command}");
    }
}

#[test]
fn a_file_that_only_might_be_in_the_way_or_has_the_right_bytes_stops_nothing() {
    let sandbox = Sandbox::with(&[("bot-1.png", "mine")]);
    sandbox.run("render --state idle,wink --size 8 --format sheet -o bot.png");
    fs::remove_file(sandbox.path(RECORD)).unwrap();
    sandbox.run("render --state idle,wink --size 8 --format sheet -o bot.png");
    sandbox.run("render --state idle --size 9 --format sheet -o bot.png");
    assert_eq!(sandbox.text("bot-1.png"), "mine");
}

#[test]
fn an_edited_output_is_neither_replaced_nor_removed() {
    let sandbox = Sandbox::with(&[("s.toml", &stills("a.png logo.png old.png"))]);
    sandbox.run("render s.toml -o d/");
    sandbox.run(&format!("render {FRAMES} -o f/"));
    ["d/logo.png", "f/frame_00002.png"].iter().for_each(|name| sandbox.write(name, "mine"));
    sandbox.write("s.toml", stills("a.png"));
    sandbox.run("render s.toml -o d/").stderr(contains("changed them: d/logo.png"));
    assert_eq!(sandbox.files("d"), ["a.png", "botctl-manifest.json", "logo.png"]);
    sandbox.refuses(&format!("render {FRAMES} --color red -o f/"), &["since: f/frame_00002.png"]);
}

#[test]
fn outputs_that_share_a_folder_leave_each_other_alone() {
    let sandbox = Sandbox::with(&[("a/suite.toml", &stills("a.png")), ("b/suite.toml", &stills("b.png"))]);
    for command in
        ["render {} -o d/", "check {} --golden d/", "check {} --golden d/ --update", "check {} --golden d/"]
    {
        for suite in ["a/suite.toml", "b/suite.toml"] {
            sandbox.run(&command.replace("{}", suite));
        }
    }
    assert_eq!(sandbox.json("d/botctl-manifest.json")["files"], serde_json::json!(["a.png", "b.png"]));
    assert!(!sandbox.text(&format!("d/{RECORD}")).contains("a/"));
    sandbox.run("check a/suite.toml --update");
    sandbox.refuses("check --state idle --golden a/ --update", &["botctl-manifest.json"]);
}

#[test]
fn a_sheet_that_shrinks_takes_its_old_pages_away() {
    let (sandbox, sheet) = (Sandbox::new(), "render --state idle --page-size 128 --fps 10 -o bot.png");
    sandbox.run(&format!("{sheet} --size 40 --atlas phaser"));
    assert!(sandbox.path("bot-1.png").exists());
    sandbox.run(&format!("{sheet} --size 8 --atlas pixi"));
    assert_eq!(sandbox.files("."), ["bot.json", "bot.png"]);
}

#[test]
fn an_interrupted_run_claims_no_file_that_it_did_not_write() {
    let sandbox = Sandbox::with(&[("f/keep", "")]);
    let mut child = sandbox.process("render --state orbit --duration 1h --size 64 -o f/").spawn().unwrap();
    while sandbox.files("f").len() < 20 {}
    child.kill().and_then(|()| child.wait()).unwrap();
    sandbox.write("f/frame_107999.png", "mine");
    sandbox.run("render --at 0 --size 8 -o f/");
    assert_eq!(sandbox.files("f"), ["botctl-manifest.json", "frame_00000.png", "frame_107999.png", "keep"]);
}

#[test]
fn a_suite_that_fails_half_way_records_what_it_wrote() {
    let failing = stills("a.png") + "[[target]]\nout = 'b.gif'\nstate = 'idle'\nsize = 8\nmax-bytes = 9";
    let sandbox = Sandbox::with(&[("s.toml", &failing)]);
    sandbox.command("render s.toml -o d/ --jobs 1").assert().code(2);
    assert_eq!(sandbox.files("d"), ["a.png"]);
    sandbox.write("s.toml", stills("c.png"));
    sandbox.run("render s.toml -o d/");
    assert_eq!(sandbox.files("d"), ["botctl-manifest.json", "c.png"]);
}

#[test]
fn what_a_manifest_of_0_1_lists_may_be_replaced_but_is_not_removed() {
    let manifest = r#"{"format": 1, "frames": [], "files": ["frame_00000.png", "frame_00009.png"]}"#;
    let sandbox = Sandbox::with(&[
        ("g/botctl-manifest.json", manifest),
        ("g/frame_00000.png", "old"),
        ("g/frame_00009.png", "old"),
    ]);
    sandbox.run(&format!("render {FRAMES} -o g/")).stderr(contains("wrote them: g/frame_00009.png"));
    assert!(sandbox.read("g/frame_00000.png") != b"old" && sandbox.text("g/frame_00009.png") == "old");
    let check = format!("check {FRAMES} --golden g/");
    sandbox.command(&format!("{check} --update")).assert().code(1).stderr(contains("frame_00009.png"));
    fs::remove_file(sandbox.path("g/frame_00009.png")).unwrap();
    sandbox.run(&check);
}

#[test]
fn a_check_passes_after_an_update_and_no_stale_file_is_left() {
    let suite = stills("f/poster.png") + "[[target]]\nout = 'f/'\nat = 0\nsize = 8";
    let sandbox = Sandbox::with(&[("golden/suite.toml", &suite)]);
    let checks = [
        "check".to_owned(),
        format!("check {FRAMES} --golden f/"),
        "check --size 8 --golden f/poster.png".into(),
    ];
    for flag in ["--update", ""] {
        checks.iter().for_each(|check| drop(sandbox.run(&format!("{check} {flag}"))));
    }
    let as_gif = format!("{} --format gif", checks[1]);
    sandbox.run(&format!("render {FRAMES} --format gif -o f/"));
    sandbox.command(&as_gif).assert().code(1).stdout(contains("4 left over"));
    sandbox.run(&format!("{as_gif} --update"));
    sandbox.run(&as_gif);
    assert_eq!(sandbox.files("f"), [".gitattributes", "idle.gif", "poster.png"]);
}

#[test]
fn runs_in_one_folder_take_turns() {
    let sandbox = Sandbox::new();
    let render =
        |index| format!("render --state orbit --duration {} --seed {index} --size 16 -q -o f/", 9 - index);
    let children: Vec<_> = (0..4).map(|index| sandbox.process(&render(index)).spawn().unwrap()).collect();
    children.into_iter().for_each(|mut child| assert!(child.wait().unwrap().success()));
    let last = sandbox.json("f/botctl-manifest.json")["settings"]["skin"]["seed"].as_u64().unwrap();
    sandbox.run(&render(last).replace("render", "check").replace("-o", "--golden"));
}

#[cfg(unix)]
#[test]
fn links_that_the_user_did_not_name_are_not_followed_and_permissions_stay() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let sandbox =
        Sandbox::with(&[("mine.txt", "mine"), ("f/keep", ""), ("r/keep", ""), ("elsewhere/keep", "")]);
    let render = format!("render {FRAMES} -o f/");
    for name in ["frame_00001.png", RECORD, ".botctl-lock.part"] {
        symlink("../mine.txt", sandbox.path("f").join(name)).unwrap();
        sandbox.refuses(&render, &[name]);
        fs::remove_file(sandbox.path("f").join(name)).unwrap();
    }
    symlink("../mine.txt", sandbox.path("f/frame_00001.png")).unwrap();
    sandbox.run(&format!("{render} --force"));
    assert!(sandbox.text("mine.txt") == "mine" && !sandbox.path("f/frame_00001.png").is_symlink());

    symlink("../elsewhere", sandbox.path("r/expected")).unwrap();
    sandbox.command(&format!("check {FRAMES} --color red --golden f/ --report r")).assert().code(2);
    assert_eq!(sandbox.files("elsewhere"), ["keep"]);

    for (name, command) in
        [("f/frame_00000.png", render), ("mine.txt", format!("render {FRAMES} --format gif -o mine.txt"))]
    {
        fs::set_permissions(sandbox.path(name), PermissionsExt::from_mode(0o640)).unwrap();
        sandbox.run(&format!("{command} --color blue"));
        assert_eq!(fs::metadata(sandbox.path(name)).unwrap().permissions().mode() & 0o777, 0o640);
    }
}

#[cfg(unix)]
#[test]
fn a_leading_tilde_is_the_home_folder_wherever_a_path_is_given() {
    let sandbox = Sandbox::with(&[
        ("home/s.toml", "color = 'red'"),
        ("home/m.toml", "skin = '~/s.toml'\n[[block]]"),
        ("s.toml", &stills("~/a.png")),
    ]);
    for arguments in [
        "render --state wink --skin ~/s.toml --size 8 -o ~/bot/{state}.gif",
        "render ~/m.toml --at 0 -o ~/a.b/",
    ] {
        sandbox.command(arguments).env("HOME", sandbox.path("home")).assert().success();
    }
    assert!(sandbox.path("home/bot/wink.gif").exists() && sandbox.path("home/a.b/frame_00000.png").exists());
    sandbox.refuses("render s.toml -o d/", &["leaves the output folder"]);
}

#[derive(Clone, Debug)]
enum Step {
    Run {
        command: String,
        as_goldens: bool,
    },
    /// A limit on the size of files stops the run as a kill does, at a point that the seed decides.
    Interrupt {
        command: String,
        blocks: u32,
    },
    Save(&'static str),
    Edit(Index),
    Delete(Index),
}

fn any_step() -> impl Strategy<Value = Step> {
    let outputs = select(vec![
        "--state idle --duration 0.N --fps 20 @ d/",
        "--state idle --duration 0.N --fps 20 --format svg @ d/f/",
        "--state idle --duration 0.N --format gif @ d/",
        "--state idle --duration 0.N --atlas phaser --page-size 40 @ d/bot.png",
        "one-N.toml @ d/",
        "two.toml @ d/",
    ]);
    let command = (outputs, 1..4_u32, select(vec!["red", "blue"])).prop_map(|(output, n, color)| {
        format!("{} --size 16 --color {color}", output.replace('N', &n.to_string()))
    });
    let names = vec![
        "d/frame_00001.png",
        "d/frame_00005.png",
        "d/f/frame_00003.svg",
        "d/bot-1.png",
        "d/bot.json",
        "d/idle.gif",
        "d/logo.png",
        "d/botctl-manifest.json",
    ];
    prop_oneof![
        6 => (command.clone(), any::<bool>()).prop_map(|(command, as_goldens)| Step::Run { command, as_goldens }),
        2 => (command, 1..4_u32).prop_map(|(command, blocks)| Step::Interrupt { command, blocks }),
        1 => select(names).prop_map(Step::Save),
        1 => any::<Index>().prop_map(Step::Edit),
        1 => any::<Index>().prop_map(Step::Delete),
    ]
}

#[cfg(unix)]
proptest! {
    #![proptest_config(seeded(60))]
    #[test]
    fn no_sequence_of_runs_loses_a_byte_that_botctl_did_not_write(steps in proptest::collection::vec(any_step(), 4..16)) {
        let sandbox = Sandbox::with(&[("d/notes.txt", ""), ("two.toml", &stills("two.png"))]);
        for (n, names) in [(1, "logo.png"), (2, "a.png"), (3, "a.png f/poster.png")] {
            sandbox.write(&format!("one-{n}.toml"), stills(names) + &format!("[[target]]\nout = 'f/'\nformat = 'svg'\nto = 0.{n}"));
        }
        let mut theirs = BTreeMap::new();
        for (number, step) in steps.into_iter().enumerate() {
            let pick = |index: Index| format!("d/{}", index.get(&sandbox.all_files("d")));
            let mut save = |name: String| {
                sandbox.write(&name, format!("mine {number}"));
                theirs.insert(name, format!("mine {number}"));
            };
            match step {
                Step::Save(name) => save(name.into()),
                Step::Edit(index) => Some(pick(index)).filter(|name| !name.contains("/.")).into_iter().for_each(save),
                Step::Delete(index) => if let Some(name) = Some(pick(index)).filter(|name| name != "d/notes.txt") {
                    fs::remove_file(sandbox.path(&name)).unwrap();
                    theirs.remove(&name);
                },
                Step::Interrupt { command, blocks } => {
                    let render = format!("render {}", command.replace('@', "-o"));
                    sandbox.command_after(&format!("ulimit -c 0; ulimit -f {blocks}"), &render).output().unwrap();
                }
                Step::Run { command, as_goldens: false } => {
                    let (before, render) = (sandbox.contents("d"), format!("render {}", command.replace('@', "-o")));
                    let is_done = sandbox.command(&render).output().unwrap().status.success();
                    let shown = |files: Vec<(String, Vec<u8>)>| Vec::from_iter(files.into_iter().filter(|(name, _)| !name.contains(".botctl")));
                    prop_assert!(is_done || shown(sandbox.contents("d")) == shown(before), "{render} was refused too late");
                }
                Step::Run { command, as_goldens: true } => {
                    let check = format!("check {}", command.replace('@', "--golden"));
                    if sandbox.command(&format!("{check} --update")).output().unwrap().status.success() {
                        sandbox.run(&check);
                    }
                }
            }
            // A path that a command or a target names is the user's to give away.
            theirs.retain(|name, text| {
                let is_kept = fs::read(sandbox.path(name)).unwrap() == text.as_bytes();
                let is_named = ["bot.png", "logo.png", "a.png", "two.png", "poster.png"].iter().any(|named| name.ends_with(named));
                assert!(is_kept || is_named, "{name} was lost");
                is_kept
            });
        }
    }
}

#[test]
fn an_update_spares_what_other_commands_put_in_its_folder() {
    let sandbox = Sandbox::new();
    ["favicon -o g/", "still --size 8 -o g/"].iter().for_each(|command| drop(sandbox.run(command)));
    sandbox.run(&format!("check {FRAMES} --golden g/ --update")).stdout(contains(" 0 removed"));
    sandbox.run(&format!("check {FRAMES} --golden g/"));
}

#[test]
fn a_renamed_suite_keeps_its_files_and_a_sheet_that_becomes_one_file_loses_its_atlas() {
    let sandbox = Sandbox::with(&[("s/a.toml", &stills("x.png y.png"))]);
    sandbox.run("render s/a.toml -o d/");
    fs::remove_file(sandbox.path("s/a.toml")).unwrap();
    sandbox.write("s/b.toml", stills("x.png"));
    sandbox.command("check s/b.toml --golden d/").assert().code(1).stdout(contains("y.png: left over"));
    sandbox.run("render s/b.toml -o d/");
    assert_eq!(sandbox.files("d"), ["botctl-manifest.json", "x.png"]);
    ["sheet", "apng"]
        .iter()
        .for_each(|format| drop(sandbox.run(&format!("render {FRAMES} --format {format} -o e/bot.png"))));
    assert_eq!(sandbox.files("e"), ["bot.png"]);
}
