//! What botctl is measured against. No peer is charged for computing the animation.

use std::cell::RefCell;
use std::fs;
use std::io::{Cursor, Write};
use std::process::Command;

use image::codecs::gif::GifDecoder;

use image::AnimationDecoder;
use rayon::prelude::*;

use crate::measure::{Cost, botctl, measure, output, run};

pub fn skia(source: &str, side: u32) -> Cost {
    fs::write("frames.jsonl", output(&format!("sample {source}"))).unwrap();
    measure(|| run(&format!("node @/benches/skia.mjs frames.jsonl out {side}")))
}

/// The files of botctl's SVG sequence.
pub fn svgs(options: &str) -> Vec<Vec<u8>> {
    let _ = fs::remove_dir_all("svg");
    botctl(&format!("render -q {options} --format svg -o svg/"));
    fs::remove_file("svg/botctl-manifest.json").unwrap();
    fs::read_dir("svg").unwrap().map(|entry| fs::read(entry.unwrap().path()).unwrap()).collect()
}

/// Its time is its own, which leaves out starting and reading its input.
pub fn vello(source: &str, side: u32) -> Cost {
    run(
        "cargo build --quiet --locked --release --manifest-path @/benches/vello/Cargo.toml --target-dir @/benches/vello/target",
    );
    fs::write("frames.jsonl", output(&format!("sample {source}"))).unwrap();
    let times = RefCell::new(Vec::new());
    let cost = measure(|| {
        let mut peer =
            Command::new(concat!(env!("CARGO_MANIFEST_DIR"), "/benches/vello/target/release/vello-frames"));
        let printed = peer.args(["frames.jsonl", "out", &side.to_string()]).output().unwrap().stdout;
        times.borrow_mut().push(String::from_utf8(printed).unwrap().trim().parse::<f64>().unwrap());
    });
    let mut times = times.take();
    times.sort_by(f64::total_cmp);
    Cost { seconds: times[times.len() / 2], ..cost }
}

/// botctl's raw frames through ffmpeg's own conversion, with the encoder at its usual effort.
pub fn piped_video(source: &str, format: &str) -> Cost {
    let (pixels, codec) = match format {
        "mp4" => ("yuv420p", "libx264 -crf 14 -tune animation"),
        "webm" => ("yuva420p", "libvpx-vp9 -crf 18 -b:v 0 -cpu-used 4 -row-mt 1"),
        _ => ("yuva444p10le", "prores_ks -profile:v 4444"),
    };
    let script = format!(
        "$1 render -q {source} --format rgba -o - | ffmpeg -v error {RAW_HD} -i - -vf {TO_YUV},format={pixels} -c:v {codec} out/a.{format}"
    );
    fs::write("pipe.sh", script).unwrap();
    measure(|| run("sh pipe.sh {botctl}"))
}

const RAW_HD: &str = "-f rawvideo -pix_fmt rgba -s 1920x1080 -r 30";
const TO_YUV: &str = "scale=out_color_matrix=bt709:out_range=tv:flags=bicubic+accurate_rnd+full_chroma_inp";

/// Of `out/a.FORMAT` against botctl's frames as ffmpeg converts them, over all planes.
pub fn video_decibels(source: &str, format: &str) -> String {
    let (pixels, decoder) = match format {
        "mp4" => ("yuv420p", "h264"),
        "webm" => ("yuva420p", "libvpx-vp9"),
        _ => ("yuva444p10le", "prores"),
    };
    // On grey, since what colour a transparent pixel has cannot be seen.
    let seen = |input: &str, name| {
        format!(
            "color=gray:1920x1080:30,format={pixels}[g{name}];{input}format={pixels},settb=1/30,setpts=N[f{name}];[g{name}][f{name}]overlay=shortest=1:format=auto[{name}]"
        )
    };
    let graph = format!("{};{};[a][b]psnr", seen("[0]", "a"), seen(&format!("[1]{TO_YUV},"), "b"));
    let script = format!(
        "$1 render -q {source} --format rgba -o - | ffmpeg -c:v {decoder} -i out/a.{format} {RAW_HD} -i - -lavfi '{graph}' -f null - 2>psnr.txt"
    );
    fs::write("pipe.sh", script).unwrap();
    run("sh pipe.sh {botctl}");
    fs::read_to_string("psnr.txt").unwrap().split_once("average:").unwrap().1[..4].into()
}

/// As botctl does: on all threads, each without a name until it is whole.
pub fn merely_writing(files: &[Vec<u8>]) -> Cost {
    use std::os::fd::AsRawFd;

    use rustix::fs::{AtFlags, CWD, Mode, OFlags, linkat, open};

    let write = |(index, bytes): (usize, &Vec<u8>)| {
        let mut file = fs::File::from(
            open("out", OFlags::TMPFILE | OFlags::WRONLY, Mode::from_raw_mode(0o666)).unwrap(),
        );
        file.write_all(bytes).unwrap();
        let names = [format!("/proc/self/fd/{}", file.as_raw_fd()), format!("out/frame_{index:05}.svg")];
        linkat(CWD, &names[0], CWD, &names[1], AtFlags::SYMLINK_FOLLOW).unwrap();
    };
    measure(|| files.par_iter().enumerate().for_each(write))
}

/// Encodes `frames.rgba`.
pub fn ffmpeg(side: u32, fps: u32, format: &str) -> Cost {
    let encoder = match format {
        "gif" => "-filter_complex split[a][b];[a]palettegen[p];[b][p]paletteuse",
        "undithered.gif" => "-filter_complex split[a][b];[a]palettegen[p];[b][p]paletteuse=dither=none",
        "webp" => "-c:v libwebp_anim -lossless 1",
        _ => "-f apng",
    };
    measure(|| {
        run(&format!(
            "ffmpeg -v error -f rawvideo -pix_fmt rgba -s {side}x{side} -r {fps} -i frames.rgba {encoder} out/a.{format}"
        ))
    })
}

/// Of a GIF against `frames.rgba`, from the mean squared error over red, green and blue in all frames.
pub fn gif_decibels(path: &str, fps: u32) -> f64 {
    let (gif, raw) = (fs::read(path).unwrap(), fs::read("frames.rgba").unwrap());
    let (mut meant, mut error) = (raw.chunks(4), 0_u64);
    for frame in GifDecoder::new(Cursor::new(gif)).unwrap().into_frames().map(Result::unwrap) {
        let showings =
            (std::time::Duration::from(frame.delay()).as_secs_f64() * f64::from(fps)).round() as u32;
        for (shown, meant) in (0..showings).flat_map(|_| frame.buffer().pixels()).zip(&mut meant) {
            error +=
                (0..3).map(|channel| u64::from(shown[channel].abs_diff(meant[channel])).pow(2)).sum::<u64>();
        }
    }
    assert!(meant.next().is_none(), "the GIF is too short");
    10.0 * (255.0 * 255.0 * (raw.len() / 4 * 3) as f64 / error as f64).log10()
}
