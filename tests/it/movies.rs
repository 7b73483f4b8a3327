//! GIF, APNG, WebP and raw frames, decoded by the `image` crate.

use std::io::Cursor;
use std::time::Duration;

use image::codecs::{gif::GifDecoder, png::PngDecoder, webp::WebPDecoder};
use image::{AnimationDecoder, ImageFormat, RgbaImage};
use predicates::str::contains;

use crate::support::Sandbox;
use crate::support::images::difference;

/// Each frame, and the second at which it ends.
fn play(file: &[u8]) -> Vec<(RgbaImage, f64)> {
    let data = Cursor::new(file);
    let frames = match image::guess_format(file).unwrap() {
        ImageFormat::Gif => GifDecoder::new(data).unwrap().into_frames(),
        ImageFormat::WebP => WebPDecoder::new(data).unwrap().into_frames(),
        _ => PngDecoder::new(data).unwrap().apng().unwrap().into_frames(),
    };
    let timed = frames.map(Result::unwrap).scan(0.0, |end, frame| {
        *end += Duration::from(frame.delay()).as_secs_f64();
        Some((frame.into_buffer(), *end))
    });
    timed.collect()
}

fn length(file: &[u8]) -> f64 {
    (play(file).last().unwrap().1 * 1e6).round() / 1e6
}

/// What is showing just after each of `count` frames should have come on.
fn resample(file: &[u8], fps: f64, count: usize) -> Vec<RgbaImage> {
    let frames = play(file);
    let showing =
        |index: usize| frames.iter().find(|(_, end)| *end > index as f64 / fps + 0.006).unwrap().0.clone();
    (0..count).map(showing).collect()
}

fn same_pixels(a: &RgbaImage, b: &RgbaImage) -> bool {
    a.pixels().zip(b.pixels()).all(|(a, b)| a == b || a[3] == 0 && b[3] == 0)
}

#[test]
fn lossless_frames_equal_the_sequences() {
    let sandbox = Sandbox::new();
    for options in
        ["--size 101x90", "--size 96 --background #102030", "--size 70 --background #ff000080", "--size 3"]
    {
        let options = format!("{options} --fps 6 --skin mint --loop");
        let sequence = sandbox.sequence(&options);
        for format in ["apng", "webp"] {
            let frames = resample(
                &sandbox.stdout(&format!("render {options} --format {format} -o -")),
                6.0,
                sequence.len(),
            );
            let wrong =
                frames.iter().zip(&sequence).position(|(frame, expected)| !same_pixels(frame, expected));
            assert_eq!(wrong, None, "{format} {options}");
        }
        let raw: Vec<u8> = sequence.iter().flat_map(|frame| frame.iter().copied()).collect();
        assert!(sandbox.stdout(&format!("render {options} --format rgba -o -")) == raw);
    }
}

#[test]
fn large_webp_frames_equal_the_sequences() {
    let (sandbox, options) = (Sandbox::new(), "--at 1,24 --size 900 --skin ocean --loop");
    let frames = play(&sandbox.stdout(&format!("render {options} --format webp -o -")));
    assert!(
        frames.len() == 2
            && frames
                .iter()
                .zip(sandbox.sequence(options))
                .all(|((frame, _), expected)| same_pixels(frame, &expected))
    );
}

#[test]
fn durations_are_exact() {
    let sandbox = Sandbox::new();
    let cases = [
        ("--duration 3 --fps 30", 3.0),
        ("--duration 1.3 --fps 25", 1.3),
        ("--duration 1.21 --fps 25", 1.21),
        ("--duration 4 --speed 8 --fps 7", 0.5),
        ("--duration 20m --fps 1 --size 1", 1200.0),
    ];
    for (options, seconds) in cases {
        for format in ["gif", "apng", "webp"] {
            let size = if options.contains("size") { "" } else { "--size 70" };
            let file =
                sandbox.stdout(&format!("render --state idle {size} {options} --format {format} -o -"));
            assert_eq!(length(&file), seconds, "{format} {options}");
            assert!(play(&file).windows(2).all(|pair| pair[1].1 - pair[0].1 > 0.0101), "{format} {options}");
        }
    }
    let ntsc =
        sandbox.stdout("render --state sleep --size 70 --duration 3.003 --fps 29.97 --format apng -o -");
    assert_eq!(length(&ntsc), 3.003);
    let in_frames = play(&ntsc).into_iter().map(|(_, end)| end * 30_000.0 / 1001.0);
    assert!(in_frames.len() > 80 && in_frames.into_iter().all(|count| (count - count.round()).abs() < 1e-4));
}

#[test]
fn files_repeat_unless_told_not_to() {
    let sandbox = Sandbox::new();
    let after = |format: &str, flag: &str, marker: &[u8], skip: usize| {
        let file = sandbox.stdout(&format!("render --state wink --size 8 --format {format} {flag} -o -"));
        file.windows(marker.len()).position(|window| window == marker).map(|at| file[at + skip])
    };
    assert_eq!(["", "--no-loop"].map(|flag| after("gif", flag, b"NETSCAPE2.0", 13)), [Some(0), None]);
    assert_eq!(["", "--no-loop"].map(|flag| after("apng", flag, b"acTL", 11)), [Some(0), Some(1)]);
    assert_eq!(["", "--no-loop"].map(|flag| after("webp", flag, b"ANIM", 12)), [Some(0), Some(1)]);
}

#[test]
fn a_gif_keeps_flat_colours_exact_and_never_flickers() {
    let sandbox = Sandbox::new();
    let options = "@/montages/build-status.toml --size 120 --fps 10 --background #fdf6e3 --loop";
    let sequence = sandbox.sequence(options);
    let frames =
        resample(&sandbox.stdout(&format!("render {options} --format gif -o -")), 10.0, sequence.len());
    let mut shown_as = std::collections::BTreeMap::new();
    for (shown, meant) in
        frames.iter().zip(&sequence).flat_map(|(frame, expected)| frame.pixels().zip(expected.pixels()))
    {
        assert_eq!(*shown_as.entry(meant.0).or_insert(shown.0), shown.0);
        assert!(
            shown.0.iter().zip(meant.0).all(|(a, b)| a.abs_diff(b) < 48),
            "{meant:?} is shown as {shown:?}"
        );
    }
    for flat in
        [[0xfd, 0xf6, 0xe3, 255], [0xe8, 0x48, 0x3f, 255], [0x3e, 0xcf, 0x8e, 255], [0xf0, 0xb4, 0x29, 255]]
    {
        assert_eq!(shown_as[&flat], flat);
    }
}

#[test]
fn a_transparent_gif_cuts_at_half_alpha_and_leaves_no_trails() {
    let sandbox = Sandbox::new();
    let sequence = sandbox.sequence("--size 80 --fps 5 --loop");
    for (matte, least_alpha) in [("", 128), ("--matte white", 1)] {
        let frames = resample(
            &sandbox.stdout(&format!("render --size 80 --fps 5 {matte} --format gif -o -")),
            5.0,
            sequence.len(),
        );
        let pixels = || {
            frames.iter().zip(&sequence).flat_map(|(frame, expected)| frame.pixels().zip(expected.pixels()))
        };
        assert!(pixels().all(|(shown, meant)| (shown[3] == 255) == (meant[3] >= least_alpha)), "{matte}");
        let mut edges = pixels().filter(|(_, meant)| meant[0] < 20 && (128..160).contains(&meant[3]));
        assert!(edges.all(|(shown, _)| (shown[0] > 80) != matte.is_empty()), "{matte}");
    }
}

#[test]
fn max_bytes_gives_up_quality_and_never_length() {
    let sandbox = Sandbox::new();
    for format in ["gif", "apng", "webp"] {
        let render = format!("render --state orbit --size 96 -o a.{format}");
        sandbox.refuses(
            &format!("{render} --max-bytes 2KB"),
            &["cannot fit in 2000 bytes: the smallest is", "5 fps with 16 colours"],
        );
        sandbox.run(&format!("{render} --max-bytes 60KB")).stderr(contains("colours"));
        let file = sandbox.read(&format!("a.{format}"));
        assert!((40_000..=60_000).contains(&file.len()) && length(&file) == 3.4, "{format}: {}", file.len());
        sandbox.run(&format!("{render} --max-bytes 5MiB"));
        assert!(
            sandbox.read(&format!("a.{format}"))
                == sandbox.stdout(&format!("render --state orbit --size 96 --format {format} -o -"))
        );
    }
}

#[test]
fn a_webp_that_is_compressed_for_speed_loses_nothing() {
    let sandbox = Sandbox::new();
    let look = "--state orbit --skin plum --size 8192x128 --no-loop";
    let quick = sandbox.stdout(&format!("render {look} --format webp -o -"));
    assert!(sandbox.stdout(&format!("render {look} --max-bytes 9MB --format webp -o -")).len() < quick.len());
    let played = WebPDecoder::new(Cursor::new(quick)).unwrap().into_frames();
    for (frame, meant) in played.zip(sandbox.sequence(&format!("{look} --to 0.5"))) {
        assert_eq!(difference(frame.unwrap().buffer(), &meant), (0.0, 0.0));
    }
}

#[test]
fn presets_meet_their_limits_or_name_the_one_that_fails() {
    let sandbox = Sandbox::new();
    let cases = [
        ("discord-emoji", "gif", 128, 256 << 10),
        ("discord-sticker", "png", 320, 512 << 10),
        ("slack-emoji", "gif", 128, 127_999),
    ];
    for (preset, extension, side, most) in cases {
        sandbox.run(&format!("render --state orbit --preset {preset} -o a.{extension}"));
        let file = sandbox.read(&format!("a.{extension}"));
        assert!(
            file.len() <= most && length(&file) == 3.4 && play(&file)[0].0.dimensions() == (side, side),
            "{preset}"
        );
    }
    assert!(play(&sandbox.read("a.gif")).len() <= 50);
    sandbox.refuses("render --preset discord-sticker -o b.png", &["may last 5s, and this lasts 31.2s"]);
    sandbox.refuses(
        "render --state idle --duration 3 --fps 29.97 --preset telegram-emoji -o b.webm",
        &["lasts 3.003s"],
    );
    sandbox.refuses("render --preset slack-emoji -o b.gif", &["50 frames"]);
    sandbox.refuses("render --state orbit --preset telegram-emoji -o b.webm", &["may last 3s"]);
    sandbox.refuses("render --state idle --preset telegram-emoji --fps 60 -o b.webm", &["30 fps"]);
    sandbox.refuses("render --state idle --preset telegram-emoji -o b.gif", &["must be webm"]);
    sandbox.refuses("render --state idle --preset discord-emoji --size 64 -o b.gif", &["must be 128x128"]);
}

#[test]
fn what_a_format_cannot_do_is_refused_with_the_reason() {
    let sandbox = Sandbox::new();
    sandbox.refuses("render --fps 60 -o a.gif", &["above 50 fps", "hundredths"]);
    sandbox.refuses("render -o a.png", &["--format sheet or apng"]);
    sandbox.refuses("render --format gif -o a.webp", &["named as another"]);
    sandbox.refuses("render --max-bytes 1MB -o frames/", &["cannot aim for a size"]);
    sandbox.refuses("render --state idle,wink -o a.gif", &["{state}"]);
}

#[test]
fn check_finds_the_first_changed_frame_of_an_animation() {
    let sandbox = Sandbox::new();
    let montage = |color| {
        format!(
            "output = {{ size = 70, fps = 10 }}\nblock = [{{ duration = 1 }}, {{ look.yaw = {color}, duration = 1 }}]"
        )
    };
    for format in ["apng", "webp"] {
        sandbox.write("m.toml", montage(10));
        sandbox.run(&format!("render m.toml -o a.{format}"));
        sandbox.run(&format!("check m.toml --golden a.{format}"));
        sandbox.write("m.toml", montage(-10));
        sandbox
            .command(&format!("check m.toml --golden a.{format}"))
            .assert()
            .code(1)
            .stdout(contains("in frame 11"));
    }
}

#[test]
fn the_fitting_view_holds_every_frame_with_little_to_spare_and_presets_have_it() {
    let sandbox = Sandbox::new();
    let margin = |frames: &[RgbaImage]| {
        let inked =
            frames.iter().flat_map(|frame| frame.enumerate_pixels().filter(|(.., pixel)| pixel[3] > 0));
        inked.map(|(x, y, _)| x.min(y).min(127 - x).min(127 - y)).min().unwrap()
    };
    for source in ["--state idle", "--state orbit", "--state sleep", "@/montages/clips/bounce.toml"] {
        let (frames, wider) = (
            sandbox.sequence(&format!("{source} --view fit --size 128")),
            format!("{source} --view fit --size 256x128"),
        );
        assert!(margin(&frames) <= 3, "{source}");
        let edge = |frame: &RgbaImage| {
            frame
                .rows()
                .next()
                .into_iter()
                .chain(frame.rows().next_back())
                .flatten()
                .all(|pixel| pixel[3] < 200)
        };
        assert!(sandbox.sequence(&wider).iter().chain(&frames).all(edge), "{source}");
    }
    sandbox.run("render --state idle --preset discord-emoji -o a.gif");
    assert!(margin(&Vec::from_iter(play(&sandbox.read("a.gif")).into_iter().map(|(frame, _)| frame))) <= 2);
    sandbox.run("render --state orbit --view icon --size 8 -o a.gif").stderr(contains("--view fit"));
}

#[test]
fn telegrams_emoji_may_have_64_kib() {
    Sandbox::new().refuses(
        "render --state idle --preset telegram-emoji --max-bytes 65537 -o a.webm",
        &["at most 65536"],
    );
}

#[test]
fn the_summary_counts_the_frames_that_were_kept() {
    let sandbox = Sandbox::new();
    let run = sandbox.run("render --state orbit --size 64 --max-bytes 20KB -o a.gif");
    let kept = play(&sandbox.read("a.gif")).len();
    assert!(kept < 85);
    run.stderr(contains(format!(": {kept} frames")));
}
