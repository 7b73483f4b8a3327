//! What the tests share.

pub mod browser;
pub mod images;

use std::fs;
use std::path::{Path, PathBuf};

use assert_cmd::Command;
use assert_cmd::assert::Assert;
use botctl::{Animation, Montage, Settings, Time};
use proptest::test_runner::{Config, RngSeed};
use serde_json::Value;
use tempfile::TempDir;

pub const BOTCTL: &str = env!("CARGO_BIN_EXE_botctl");

pub const RECORD: &str = ".botctl-record.jsonl";

pub fn repo(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

pub fn ms(millis: i64) -> Time {
    Time::from_millis(millis)
}

pub fn animate(montage: &str) -> Animation {
    Animation::new(Montage::parse(montage).unwrap(), &Settings::default()).unwrap()
}

pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(2027), failure_persistence: None, ..Config::default() }
}

/// The ids that `botctl list` gives for a kind.
pub fn ids(kind: &str) -> Vec<String> {
    let listed: Vec<Value> =
        serde_json::from_slice(&Sandbox::new().stdout(&format!("list {kind} --json"))).unwrap();
    listed.iter().map(|entry| entry["id"].as_str().unwrap().into()).collect()
}

/// An empty working folder to run botctl in.
pub struct Sandbox(TempDir);

impl Sandbox {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn with(files: &[(&str, &str)]) -> Self {
        let sandbox = Self::new();
        files.iter().for_each(|(name, text)| sandbox.write(name, text));
        sandbox
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap_or_else(|cause| panic!("{name}: {cause}"))
    }

    pub fn text(&self, name: &str) -> String {
        String::from_utf8(self.read(name)).unwrap()
    }

    pub fn json(&self, name: &str) -> Value {
        serde_json::from_slice(&self.read(name)).unwrap()
    }

    /// Every file under a folder but botctl's records, relative to it and sorted.
    pub fn files(&self, folder: &str) -> Vec<String> {
        let mut names = self.all_files(folder);
        names.retain(|name| !name.ends_with(RECORD));
        names
    }

    pub fn all_files(&self, folder: &str) -> Vec<String> {
        let mut names = Vec::new();
        for entry in fs::read_dir(self.path(folder)).unwrap().map(Result::unwrap) {
            let name = entry.file_name().into_string().unwrap();
            if entry.file_type().unwrap().is_dir() {
                names.extend(
                    self.all_files(&format!("{folder}/{name}")).iter().map(|inner| format!("{name}/{inner}")),
                );
            } else {
                names.push(name);
            }
        }
        names.sort();
        names
    }

    pub fn contents(&self, folder: &str) -> Vec<(String, Vec<u8>)> {
        self.files(folder)
            .into_iter()
            .map(|name| (name.clone(), self.read(&format!("{folder}/{name}"))))
            .collect()
    }

    /// Arguments are split at spaces, and `@/` stands for the repository.
    pub fn process(&self, arguments: &str) -> std::process::Command {
        let mut process = std::process::Command::new(BOTCTL);
        let expand = |word: &str| word.strip_prefix("@/").map_or(word.into(), repo);
        process.current_dir(self.0.path()).args(arguments.split_whitespace().map(expand));
        process
    }

    pub fn command(&self, arguments: &str) -> Command {
        Command::from_std(self.process(arguments))
    }

    /// botctl in a shell that has first run `setup`, such as a `ulimit`.
    #[cfg(unix)]
    pub fn command_after(&self, setup: &str, arguments: &str) -> Command {
        let mut shell = Command::new("sh");
        shell.current_dir(self.0.path()).args(["-c", &format!("{setup}; exec \"$0\" {arguments}"), BOTCTL]);
        shell
    }

    #[track_caller]
    pub fn run(&self, arguments: &str) -> Assert {
        self.command(arguments).assert().success()
    }

    #[track_caller]
    pub fn stdout(&self, arguments: &str) -> Vec<u8> {
        self.run(arguments).get_output().stdout.clone()
    }

    /// The pictures of the PNG sequence with these options.
    #[track_caller]
    pub fn sequence(&self, arguments: &str) -> Vec<image::RgbaImage> {
        self.run(&format!("render {arguments} --format png -o sequence/"));
        let frames = self.contents("sequence").into_iter().filter(|(name, _)| name.ends_with(".png"));
        frames.map(|(_, png)| images::decode(&png)).collect()
    }

    /// The lines that `botctl sample` prints.
    #[track_caller]
    pub fn sample(&self, arguments: &str) -> Vec<Value> {
        let lines = self.stdout(&format!("sample {arguments}"));
        serde_json::Deserializer::from_slice(&lines).into_iter().map(Result::unwrap).collect()
    }

    /// Expects exit code 2, each phrase on stderr, and no file written or changed.
    #[track_caller]
    pub fn refuses(&self, arguments: &str, phrases: &[&str]) {
        let snapshot = || {
            Vec::from_iter(
                self.all_files(".").into_iter().map(|name| (fs::read(self.path(&name)).ok(), name)),
            )
        };
        let before = snapshot();
        let failure = self.command(arguments).assert().code(2);
        phrases.iter().fold(failure, |failure, phrase| failure.stderr(predicates::str::contains(*phrase)));
        assert!(snapshot() == before, "`{arguments}` wrote files");
    }
}
