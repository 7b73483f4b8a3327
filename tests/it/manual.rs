//! The README, the manual, the help and the starter files say what is so.

use std::fs;
use std::path::{Path, PathBuf};

use predicates::str::contains;

use crate::support::{Sandbox, repo};

fn pages() -> Vec<PathBuf> {
    let manual = fs::read_dir(repo("docs")).unwrap().map(|entry| entry.unwrap().path());
    manual.filter(|path| path.is_file()).chain([repo("README.md"), repo("CHANGELOG.md")]).collect()
}

/// A sandbox with the shipped montages and skins, as a checkout has, and a narration.
fn checkout() -> Sandbox {
    let sandbox = Sandbox::new();
    for folder in ["montages", "montages/clips", "skins"] {
        for path in fs::read_dir(repo(folder))
            .unwrap()
            .map(|entry| entry.unwrap().path())
            .filter(|path| path.is_file())
        {
            sandbox.write(
                &format!("{folder}/{}", path.file_name().unwrap().display()),
                fs::read(&path).unwrap(),
            );
        }
    }
    sandbox.write("talk.mp3", crate::sound::wav(8000, 1, 2.0, |_, time| (900.0 * time).sin()));
    sandbox.write("talk.srt", "1\n00:00:00,500 --> 00:00:01,500\nHello");
    sandbox
}

/// Runs a line that starts botctl, as a shell would. The player needs a terminal and has its own tests.
#[track_caller]
fn run_line(sandbox: &Sandbox, line: &str) -> bool {
    let line = line.trim().replace("cargo run --release --", "botctl").replace('\'', "");
    // Video needs ffmpeg, and has its own tests too.
    let line = if line.contains(".mp4") { line.replace(" render ", " info ") } else { line };
    let Some(arguments) = line.strip_prefix("botctl ").filter(|rest| !rest.starts_with("play")) else {
        return false;
    };
    sandbox.run(arguments.split(" > ").next().unwrap().split(" # ").next().unwrap());
    true
}

#[test]
fn every_command_and_file_in_the_manual_works() {
    let mut checked = 0;
    for page in pages() {
        let (sandbox, text) = (checkout(), fs::read_to_string(&page).unwrap());
        for (language, block) in
            text.split("```").skip(1).step_by(2).map(|block| block.split_once('\n').unwrap())
        {
            match language {
                "sh" => checked += block.lines().filter(|line| run_line(&sandbox, line)).count(),
                "toml" | "csv" => {
                    // A first line such as `# tilt.toml` names the file for the commands that follow.
                    let named = block
                        .lines()
                        .next()
                        .unwrap()
                        .strip_prefix("# ")
                        .filter(|name| name.ends_with(language));
                    sandbox.write(named.unwrap_or("example.toml"), block);
                    sandbox.run(&format!("info {}", named.unwrap_or("example.toml"))).stderr("");
                    checked += 1;
                }
                _ => {}
            }
        }
    }
    assert!(checked > 30);
}

#[test]
fn every_link_in_the_manual_leads_somewhere() {
    for page in pages() {
        let text = fs::read_to_string(&page).unwrap();
        for link in text
            .split("](")
            .skip(1)
            .map(|rest| rest.split(')').next().unwrap())
            .filter(|link| !link.starts_with("http"))
        {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.parent().unwrap().join(file) };
            let has_heading = |path: &Path| {
                let text = fs::read_to_string(path).unwrap();
                text.lines().any(|line| {
                    line.starts_with('#')
                        && line
                            .trim_start_matches(['#', ' '])
                            .to_lowercase()
                            .replace(',', "")
                            .replace(' ', "-")
                            == anchor
                })
            };
            assert!(
                target.exists() && (anchor.is_empty() || has_heading(&target)),
                "{link} in {}",
                page.display()
            );
        }
    }
}

#[test]
fn every_command_has_a_man_page_and_examples_that_work() {
    let sandbox = checkout();
    sandbox.run("new suite golden/suite.toml");
    sandbox.run("check --update");
    sandbox.run("man -o man/");
    let pages = sandbox.files("man");
    assert_eq!(pages.len(), 14);
    for page in pages {
        let command = page.trim_start_matches("botctl").trim_start_matches('-').trim_end_matches(".1");
        assert!(
            sandbox.text(&format!("man/{page}")).contains(".SH SYNOPSIS")
                && !sandbox.text(&format!("man/{page}")).contains('\x1b')
        );
        let help = String::from_utf8(sandbox.stdout(&format!("{command} --help"))).unwrap();
        let examples = help.split_once("Examples:").unwrap().1;
        assert!(
            examples.lines().filter(|line| run_line(&sandbox, line)).count() > 0 || command == "play",
            "{command}"
        );
    }
    sandbox.run("completions bash").stdout(contains("idle thinking wink"));
}

#[test]
fn starter_files_are_valid_have_a_schema_and_replace_nothing() {
    let sandbox = Sandbox::new();
    for kind in ["montage", "skin", "clip", "suite"] {
        sandbox.run(&format!("new {kind} {kind}.toml"));
        sandbox
            .run(&format!("info {kind}.toml --json"))
            .stdout(contains(format!("\"kind\": \"{kind}\"")))
            .stderr("");
        sandbox.run(&format!("schema {kind}")).stdout(contains("json-schema.org"));
    }
    sandbox.refuses("new skin clip.toml", &["already exists"]);
}
