//! The benchmark's tables.

use std::fs;

use botctl::{Animation, Montage, Settings, Time};

use crate::measure::{Cost, botctl, header, measure, measure_after, output, peak_memory, timed};
use crate::peers;

fn ids(kind: &str) -> Vec<String> {
    let listed: Vec<serde_json::Value> =
        serde_json::from_slice(&output(&format!("list {kind} --json"))).unwrap();
    listed.iter().map(|entry| entry["id"].as_str().unwrap().into()).collect()
}

/// A sample every 10 ms, with a moving gaze and camera, and a new caption every 3 s.
fn write_recording(name: &str, samples: u32) {
    let row = |index: u32| {
        let wave = |period: f64| (f64::from(index) / period).sin();
        format!(
            "{},{:.2},{:.2},{:.1},{:.3},Line {} of the talk\n",
            index * 10,
            30.0 * wave(41.0),
            15.0 * wave(67.0),
            20.0 * wave(190.0),
            1.2 + 0.3 * wave(130.0),
            index / 300
        )
    };
    fs::write(
        name,
        "time_ms,look.yaw,look.pitch,camera.x,camera.zoom,caption.text\n".to_owned()
            + &(0..samples).map(row).collect::<String>(),
    )
    .unwrap();
}

pub fn write_inputs() {
    fs::write("orbits.toml", "[[block]]\nstate = 'orbit'\n".repeat(5)).unwrap();
    fs::write(
        "rings.toml",
        ["orbit", "swirl", "play", "comet"]
            .map(|state| format!("[[block]]\nstate = '{state}'\n"))
            .concat()
            .repeat(2),
    )
    .unwrap();
    let [shapes, expressions, colors] = ["shapes", "expressions", "colors"].map(ids);
    let lists = format!("shape = {shapes:?}\nexpression = {expressions:?}\ncolor = {colors:?}");
    fs::write("stills.toml", format!("[[target]]\ncommand = 'still'\nsize = 128\nout = '{{shape}}-{{expression}}-{{color}}.png'\n{lists}")).unwrap();
    fs::write("names.txt", String::from_iter((0..1000).map(|number| format!("user {number}\n")))).unwrap();
    write_recording("100000.csv", 100_000);
}

fn times(slow: Cost, fast: Cost) -> String {
    format!("{:.1}×", slow.seconds / fast.seconds)
}

pub fn frames() {
    header(&["PNG frames", "botctl", "vello", "faster by", "share of its bytes", "Skia", "faster by"]);
    for (name, source, side) in [
        ("default cycle", "", 128),
        ("default cycle", "", 512),
        ("default cycle", "", 1024),
        ("`orbit` five times", "orbits.toml", 512),
    ] {
        let (vello, ours) =
            (peers::vello(source, side), timed(&format!("render -q {source} --size {side} -o out/")));
        let (skia, share) = (peers::skia(source, side), ours.bytes as f64 / vello.bytes as f64);
        println!(
            "| {name}, {side} px | {}, {} | {} | {} | {share:.2} | {} | {} |",
            ours.time(),
            ours.size(),
            vello.time(),
            times(vello, ours),
            skia.time(),
            times(skia, ours)
        );
    }
}

pub fn video() {
    header(&["3 s of `orbit`, 1920×1080", "botctl", "piped to ffmpeg", "faster by", "share of its bytes"]);
    for (format, background) in [("mp4", "white"), ("webm", "transparent"), ("mov", "transparent")] {
        let source = format!("orbits.toml --to 3 --size 1920x1080 --background {background}");
        let (theirs, ours) =
            (peers::piped_video(&source, format), timed(&format!("render -q {source} -o out/a.{format}")));
        let (decibels, share) =
            (peers::video_decibels(&source, format), ours.bytes as f64 / theirs.bytes as f64);
        println!(
            "| {format} | {}, {}, {decibels} dB | {} | {} | {share:.2} |",
            ours.time(),
            ours.size(),
            theirs.time(),
            times(theirs, ours)
        );
    }
}

pub fn ffmpeg() {
    header(&[
        "default cycle, 320 px, 20 fps",
        "botctl, with rendering",
        "ffmpeg, encoding alone",
        "faster by",
        "share of its bytes",
    ]);
    for (format, background) in [
        ("gif", "white"),
        ("undithered.gif", "white"),
        ("apng", "white"),
        ("webp", "white"),
        ("apng", "transparent"),
        ("webp", "transparent"),
    ] {
        let render = format!("render -q --size 320 --fps 20 --background {background} --loop");
        botctl(&format!("{render} -o frames.rgba"));
        let described = |cost: Cost| {
            let quality = if format.ends_with("gif") {
                format!(", {:.1} dB", peers::gif_decibels(&format!("out/a.{format}"), 20))
            } else {
                String::new()
            };
            (cost, format!("{}, {}{quality}", cost.time(), cost.size()))
        };
        let (ours, theirs) = (
            described(timed(&format!("{render} -o out/a.{format}"))),
            described(peers::ffmpeg(320, 20, format)),
        );
        let share = ours.0.bytes as f64 / theirs.0.bytes as f64;
        println!(
            "| {}, {background} | {} | {} | {} | {share:.2} |",
            format.replace("undithered.gif", "gif with no dither"),
            ours.1,
            theirs.1,
            times(theirs.0, ours.0)
        );
    }
}

pub fn pairs() {
    header(&["work", "time", "against", "time", "ratio"]);
    let row = |name: &str, cost: Cost, other: &str, baseline: Cost| {
        println!(
            "| {name} | {} | {other} | {} | {:.2} |",
            cost.time(),
            baseline.time(),
            cost.seconds / baseline.seconds
        );
    };
    let render = timed("render -q -o out/");
    row(
        "512 px frames on `#2a9d8f`",
        timed("render -q --background #2a9d8f -o out/"),
        "on transparency",
        render,
    );
    botctl("render -q -o golden/");
    row("`check` of 936 frames", timed("check -q --golden golden/"), "rendering them", render);
    row(
        "SVG frames",
        timed("render -q --format svg -o out/"),
        "only writing the same files",
        peers::merely_writing(&peers::svgs("")),
    );
    let sequence = timed("render -q --state idle --duration 51.2 --size 128 -o out/");
    row(
        "suite of stills stills, 128 px",
        timed("render -q stills.toml -o out/"),
        "a sequence as long",
        sequence,
    );

    let version = timed("--version");
    row("`still`", timed("still -o out/a.png"), "`--version`", version);
    let skins = ids("skins").into_iter().chain(["@/tests/shapes/inkscape.toml".into()]);
    let slowest = skins
        .map(|skin| (timed(&format!("still --skin {skin} -o out/a.png")), skin))
        .max_by(|a, b| a.0.seconds.total_cmp(&b.0.seconds))
        .unwrap();
    row(
        &format!("`still`, slowest skin ({})", slowest.1.rsplit('/').next().unwrap()),
        slowest.0,
        "`--version`",
        version,
    );

    for (source, name) in [("", "default cycle"), ("--state idle --duration 3", "3 s of `idle`")] {
        let frames = timed(&format!("render -q {source} -o out/"));
        for (format, extension) in [("animated-svg", "svg"), ("lottie", "json")] {
            let cost = timed(&format!("render -q {source} --format {format} -o out/a.{extension}"));
            row(&format!("{name} as {format} ({})", cost.size()), cost, "512 px frames", frames);
        }
    }
}

pub fn threads() {
    header(&["default cycle", "one thread", "two", "faster by"]);
    for format in ["png", "svg", "sheet", "gif", "apng", "webp", "animated-svg", "lottie"] {
        let [one, two] = [1, 2].map(|jobs| timed(&format!("render -q -j {jobs} --format {format} -o out/")));
        println!("| {format} | {} | {} | {:.2}× |", one.time(), two.time(), one.seconds / two.seconds);
    }
}

pub fn corners() {
    header(&["work", "time", "output", "peak memory"]);
    let row = |name: &str, cost: Cost, arguments: &str| {
        println!("| {name} | {} | {} | {:.0} MB |", cost.time(), cost.size(), peak_memory(arguments))
    };
    let cases = [
        ("18.2 s of rings, 512 px frames", "render -q rings.toml -o out/"),
        ("the same as WebP", "render -q rings.toml -o out/a.webp"),
        (
            "`ocean` on opaque 1920×1080 frames",
            "render -q --skin ocean --background #102030 --size 1920x1080 -o out/",
        ),
        ("an SVG shape, 512 px frames", "render -q --shape @/tests/shapes/illustrator.svg -o out/"),
        (
            "30 s of a long recording with camera and captions",
            "render -q 100000.csv --from 500 --to 530 -o out/",
        ),
        ("`aurora`, a gradient, 512 px frames", "render -q --skin aurora -o out/"),
        ("`plum`, shaded, 512 px frames", "render -q --skin plum -o out/"),
        ("32 px frames", "render -q --size 32 -o out/"),
        ("4096 px frames at 3 fps", "render -q --size 4096 --fps 3 -o out/"),
        ("raw RGBA, 512 px", "render -q --format rgba -o -"),
        ("MP4, 256 px, with ffmpeg", "render -q --size 256 -o out/a.mp4"),
        ("`orbit` as a Discord sticker", "render -q --state orbit --preset discord-sticker -o out/a.png"),
        ("1,000 names as 128 px PNGs", "still -q --names names.txt --size 128 -o out/{name}.png"),
        ("the default set as dotLottie", "render -q -o out/a.lottie"),
        ("a pet", "render -q --format pet -o out/"),
        ("`sample`", "sample"),
        ("`board`", "board -q -o out/a.png"),
        ("`favicon`, the whole set", "favicon -q -o out/"),
        ("`info` on the suite of stills", "info stills.toml"),
    ];
    for (name, arguments) in cases {
        row(name, timed(arguments), arguments);
    }
    for (name, earlier) in [("the same", "render -q -o out/"), ("different", "render -q --color red -o out/")]
    {
        let cost = measure_after(|| botctl(earlier), || botctl("render -q -o out/"));
        println!("| 512 px frames over {name} ones | {} | {} | |", cost.time(), cost.size());
    }
}

pub fn clips() {
    header(&["CSV recording", "loading", "peak memory", "one frame's geometry", "one frame as PNG"]);
    for samples in [10_000, 100_000, 1_000_000] {
        let name = format!("{samples}.csv");
        write_recording(&name, samples);
        let animation = Animation::new(Montage::load(&name).unwrap(), &Settings::default()).unwrap();
        let microseconds = |count: i64, draw: &dyn Fn(Time)| {
            let start = animation.duration().nanos() / 2;
            measure(|| (0..count).for_each(|frame| draw(Time::from_nanos(start + frame * 33_333_333))))
                .seconds
                * 1e6
                / count as f64
        };
        let geometry = microseconds(1400, &|time| drop(std::hint::black_box(animation.frame(time))));
        let png = microseconds(1400, &|time| drop(std::hint::black_box(animation.picture(time).to_png())));
        let load = format!("info {name}");
        println!(
            "| {samples} samples | {} | {:.0} MB | {geometry:.1} µs | {png:.0} µs |",
            timed(&load).time(),
            peak_memory(&load)
        );
    }
}

pub fn memory() {
    header(&["peak at 1024 px, two threads", "9 s of rings", "18 s"]);
    for format in ["png", "svg", "gif", "apng", "webp", "animated-svg", "lottie"] {
        let [short, long] = ["--to 9.1", ""].map(|end| {
            peak_memory(&format!("render -q -j 2 rings.toml {end} --size 1024 --format {format} -o out/"))
        });
        println!("| {format} | {short:.0} MB | {long:.0} MB |");
    }
}
