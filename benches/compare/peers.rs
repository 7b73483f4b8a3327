//! What botctl is measured against. No peer is charged for computing the animation.

use std::fs;
use std::io::{Cursor, Write};

use image::codecs::gif::GifDecoder;
use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use image::{AnimationDecoder, ExtendedColorType, ImageEncoder};
use rayon::prelude::*;
use resvg::{tiny_skia, usvg};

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

/// `Default` is the level that resvg's own `save_png` uses.
pub fn resvg(svgs: &[Vec<u8>], compression: CompressionType) -> Cost {
    let convert = |(index, svg): (usize, &Vec<u8>)| {
        let tree =
            usvg::Tree::from_data(svg, &usvg::Options::default(), &usvg::Resolvers::default()).unwrap();
        let side = tree.size().to_int_size().width();
        let mut pixmap = tiny_skia::Pixmap::new(side, side).unwrap();
        resvg::render(&tree, tiny_skia::Transform::identity(), &mut pixmap.as_mut());
        let mut png = Vec::new();
        let encoder = PngEncoder::new_with_quality(&mut png, compression, FilterType::Adaptive);
        encoder.write_image(&pixmap.take_demultiplied(), side, side, ExtendedColorType::Rgba8).unwrap();
        fs::write(format!("out/{index}.png"), png).unwrap();
    };
    measure(|| svgs.par_iter().enumerate().for_each(convert))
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
