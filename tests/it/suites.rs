//! Suites.

use predicates::str::contains;
use serde_json::json;

use crate::support::Sandbox;
use crate::support::images::decode;

const SUITE: &str = "
[[target]]
out = '{color}/{state}/'
state = ['idle', 'alert']
color = ['blue', '#FF00FF']
at = [0, 1]
size = 16

[[target]]
command = 'still'
file = ['../m/one.toml']
out = 'poster-{file}.svg'
";

fn sandbox() -> Sandbox {
    Sandbox::with(&[("golden/suite.toml", SUITE), ("m/one.toml", "block.state = 'egg'")])
}

#[test]
fn lists_in_the_path_expand_and_others_pass_whole() {
    let sandbox = sandbox();
    sandbox.run("render golden/suite.toml -o dist");
    let mut files = sandbox.files("dist");
    files.retain(|name| name != "botctl-manifest.json");
    assert_eq!(files.len(), 4 * 3 + 1);
    assert_eq!(sandbox.json("dist/botctl-manifest.json")["files"], json!(files));
    assert!(
        sandbox.read("dist/ff00ff/alert/frame_00001.png")
            == sandbox.stdout("still --state alert --at 1 --color ff00ff --size 16 -o -")
    );
    assert!(sandbox.read("dist/poster-one.svg") == sandbox.stdout("still m/one.toml --format svg -o -"));
}

#[test]
fn flags_beat_targets_and_a_smaller_suite_cleans_up() {
    let sandbox = sandbox();
    sandbox.run("render golden/suite.toml -o dist");
    sandbox.run("render golden/suite.toml -o dist --size 9 --color red");
    assert_eq!(decode(&sandbox.read("dist/red/idle/frame_00000.png")).width(), 9);
    assert!(!sandbox.path("dist/blue").exists());
}

#[test]
fn a_bare_check_uses_the_suite_among_the_goldens() {
    let sandbox = sandbox();
    sandbox.run("check --update");
    sandbox.run("check").stdout(contains("14 files"));
    sandbox.write("m/one.toml", "block.state = 'hexagon'");
    sandbox
        .command("check")
        .assert()
        .code(1)
        .stdout(contains(format!("golden{}poster-one.svg (0.8s, hexagon)", std::path::MAIN_SEPARATOR)));
}

#[test]
fn a_wrong_target_stops_the_whole_suite_and_is_pointed_at() {
    let cases = [
        ("out = '../x/'", "leaves the output folder"),
        ("out = '/tmp/x/'", "leaves the output folder"),
        ("out = './GOOD.png'\ncommand = 'still'", "two outputs have the path"),
        ("out = './'", "two outputs have the path"),
        ("out = 'x/'\nsize = [1, 2]", "s.toml:5"),
        ("out = 'x/'\nfile = 'gone.toml'", "cannot read gone.toml"),
        ("out = 'x/'\nfile = 's.toml'", "is a suite"),
        ("out = 'x/'\nsise = 3", "did you mean `size`?"),
        ("out = 'x.png'\ncommand = 'still'\nfps = 3", "`fps` is not an option of `still`"),
        ("size = 3", "needs `out`"),
    ];
    for (target, phrase) in cases {
        let suite = format!("[[target]]\ncommand = 'still'\nout = 'good.png'\n[[target]]\n{target}");
        Sandbox::with(&[("s.toml", &suite)]).refuses("render s.toml -o dist/", &[phrase]);
    }
    let many: Vec<_> = (1..=400).collect();
    let suite = format!(
        "[[target]]\ncommand = 'still'\nout = '{{seed}}-{{size}}.png'\nseed = {many:?}\nsize = {many:?}"
    );
    Sandbox::with(&[("s.toml", &suite)]).refuses("render s.toml -o dist/", &["100,000 targets"]);
}
