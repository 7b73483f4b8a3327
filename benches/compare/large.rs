//! Input at each limit and at a tenth of it, to show that time and memory grow in step.

use std::f64::consts::TAU;
use std::fs;

use crate::measure::{header, peak_memory, timed};

fn numbered(count: usize, item: impl Fn(usize) -> String) -> String {
    (0..count).map(item).collect()
}

/// The corners of a flower, each as `x,y` between `before` and `after`.
fn corners(count: usize, before: &str, after: &str) -> String {
    numbered(count, |n| {
        let angle = TAU * n as f64 / count as f64;
        let radius = 40.0 + 4.0 * (5.0 * angle).sin();
        format!("{before}{:.4},{:.4}{after}", 50.0 + radius * angle.cos(), 50.0 + radius * angle.sin())
    })
}

/// `{}` in `arguments` stands for `file`.
fn row(what: &str, most: usize, file: &str, arguments: &str, text: impl Fn(usize) -> String) {
    let arguments = format!("{} -q", arguments.replace("{}", file));
    let [tenth, whole] = [most / 10, most].map(|count| {
        fs::write(file, text(count)).unwrap();
        format!("{}, {:.0} MB", timed(&arguments).time(), peak_memory(&arguments))
    });
    println!("| {most} {what} | {tenth} | {whole} |");
}

pub fn inputs() {
    const STILL: &str = "still {} -o out/still.png";
    header(&["input", "a tenth of it", "all of it"]);
    row("blocks", 100_000, "in.toml", STILL, |count| {
        numbered(count, |n| format!("[[block]]\nstate = '{}'\nduration = 0.8\n", ["idle", "wink"][n % 2]))
    });
    row("samples as TOML", 1_000_000, "in.toml", STILL, |count| {
        numbered(count, |n| format!("[[sample]]\ntime = '{n}ms'\nvalues = {{ look.yaw = {} }}\n", n % 40))
    });
    row("channels of 100000 samples as CSV", 256, "in.csv", STILL, |count| {
        let names = numbered(count, |n| format!(",meta.m{n}"));
        format!(
            "time_ms{names}\n{}",
            numbered(100_000, |n| format!("{n}{}\n", format!(",{}", n % 10).repeat(count)))
        )
    });
    row("changes of state", 100_000, "in.csv", STILL, |count| {
        format!(
            "time_ms,state\n{}",
            numbered(count, |n| format!("{},{}\n", n * 100, ["idle", "wink"][n % 2]))
        )
    });
    row("saved montages of 100 blocks", 1000, "in.json", "still {} --cycle 0 -o out/still.png", |count| {
        let blocks = [r#"{"state": "wink", "duration": 2}"#; 100].join(",");
        format!(
            "[{}]",
            numbered(count, |n| format!(r#"{{"id": "{n}", "blocks": [{blocks}]}},"#)).trim_end_matches(',')
        )
    });
    row("points in a polygon", 200_000, "in.toml", "still --skin {} -o out/still.png", |count| {
        format!("shape.polygon = [{}]", corners(count, "[", "], "))
    });
    row("points in an SVG shape", 200_000, "in.svg", "still --shape {} -o out/still.png", |count| {
        format!("<svg xmlns='http://www.w3.org/2000/svg'><path d='M{}'/></svg>", corners(count, "", " "))
    });
    row("custom shapes", 1000, "in.toml", STILL, |count| {
        numbered(count, |n| {
            format!("[[block]]\nduration = 1\nshape = {{ sides = {}, rotation = {n}.{n} }}\n", 3 + n % 5)
        })
    });
    row("targets", 100_000, "in.toml", "render {} -o out/", |count| {
        numbered(count, |n| format!("[[target]]\ncommand = 'still'\nseed = {n}\nout = '{n}.svg'\n"))
    });
    row(
        "frames of raw RGBA, 16 px",
        1_000_000,
        "in.toml",
        "render {} --size 16 --fps 100 --format rgba -o -",
        |count| format!("[[block]]\nduration = {}", count / 100),
    );
}
