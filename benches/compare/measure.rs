//! Runs things in a scratch folder, where each writes under `out/`, and measures them.

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

const BOTCTL: &str = env!("CARGO_BIN_EXE_botctl");

#[derive(Clone, Copy)]
pub struct Cost {
    pub seconds: f64,
    pub bytes: u64,
}

impl Cost {
    pub fn time(&self) -> String {
        if self.seconds < 0.02 {
            format!("{:.1} ms", self.seconds * 1e3)
        } else {
            format!("{:.3} s", self.seconds)
        }
    }

    pub fn size(&self) -> String {
        if self.bytes == 0 {
            "to a pipe".into()
        } else if self.bytes < 1_000_000 {
            format!("{:.0} KB", self.bytes as f64 / 1e3)
        } else {
            format!("{:.2} MB", self.bytes as f64 / 1e6)
        }
    }
}

pub fn header(columns: &[&str]) {
    println!("| {} |\n|{}", columns.join(" | "), " --- |".repeat(columns.len()));
}

/// Words are split at spaces, and `@/` stands for the repository.
pub fn run(line: &str) {
    let mut words = line
        .split_whitespace()
        .map(|word| word.replace("@/", concat!(env!("CARGO_MANIFEST_DIR"), "/")).replace("{botctl}", BOTCTL));
    let program = words.next().unwrap();
    let mut child = Command::new(&program)
        .args(words)
        .stdout(Stdio::piped())
        .spawn()
        .unwrap_or_else(|cause| panic!("{program}: {cause}"));
    let mut pipe = std::io::BufReader::with_capacity(1 << 16, child.stdout.take().unwrap());
    std::io::copy(&mut pipe, &mut std::io::sink()).unwrap();
    assert!(child.wait().unwrap().success(), "{line}");
}

pub fn botctl(arguments: &str) {
    run(&format!("{{botctl}} {arguments}"));
}

pub fn output(arguments: &str) -> Vec<u8> {
    Command::new(BOTCTL).args(arguments.split_whitespace()).output().unwrap().stdout
}

/// The median of at least three runs, and of as many more as fit in a second and a half.
pub fn measure(work: impl Fn()) -> Cost {
    measure_after(|| {}, work)
}

/// `prepare` runs untimed before each run, once `out/` is empty.
pub fn measure_after(prepare: impl Fn(), work: impl Fn()) -> Cost {
    let mut times: Vec<f64> = Vec::new();
    while times.len() < 3
        || times.len().is_multiple_of(2)
        || times.len() < 101 && times.iter().sum::<f64>() < 1.5
    {
        let _ = fs::remove_dir_all("out");
        fs::create_dir("out").unwrap();
        prepare();
        let start = Instant::now();
        work();
        times.push(start.elapsed().as_secs_f64());
    }
    times.sort_by(f64::total_cmp);
    Cost { seconds: times[times.len() / 2], bytes: bytes_in(Path::new("out")) }
}

pub fn timed(arguments: &str) -> Cost {
    measure(|| botctl(arguments))
}

/// A manifest is left out, since no peer writes one.
fn bytes_in(path: &Path) -> u64 {
    match fs::read_dir(path) {
        Ok(entries) => entries.map(|entry| bytes_in(&entry.unwrap().path())).sum(),
        Err(_) if path.ends_with("botctl-manifest.json") => 0,
        Err(_) => path.metadata().unwrap().len(),
    }
}

/// The most resident memory, in MB.
pub fn peak_memory(arguments: &str) -> f64 {
    let _ = fs::remove_dir_all("out");
    run(&format!("time --format %M --output peak.txt {{botctl}} {arguments}"));
    fs::read_to_string("peak.txt").unwrap().trim().parse::<f64>().unwrap() * 1024.0 / 1e6
}
