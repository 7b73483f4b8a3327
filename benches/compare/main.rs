//! Times the real binary beside its peers, and prints the tables of docs/performance.md.
//!
//! `cargo bench` runs every section, and `cargo bench -- frames clips` only those. It needs Linux, ffmpeg, GNU
//! time, node, and `npm ci` in tests/browser.
#![allow(clippy::unwrap_used, clippy::expect_used, clippy::panic, clippy::disallowed_methods)]

mod large;
mod measure;
mod peers;
mod sections;

fn main() {
    let sections: [(&str, fn()); 9] = [
        ("frames", sections::frames),
        ("video", sections::video),
        ("ffmpeg", sections::ffmpeg),
        ("pairs", sections::pairs),
        ("threads", sections::threads),
        ("corners", sections::corners),
        ("clips", sections::clips),
        ("memory", sections::memory),
        ("large", large::inputs),
    ];
    let wanted: Vec<String> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let scratch = tempfile::tempdir().unwrap();
    std::env::set_current_dir(scratch.path()).unwrap();
    sections::write_inputs();
    for (name, run) in
        sections.into_iter().filter(|(name, _)| wanted.is_empty() || wanted.iter().any(|word| word == name))
    {
        println!("\n{name}\n");
        run();
    }
}
