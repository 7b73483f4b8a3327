//! MP4, WebM and MOV, streamed to the user's ffmpeg.

use std::ffi::OsString;
use std::io::{self, Read, Write};
use std::path::Path;
use std::process::{ChildStdin, Command, Stdio};

use super::rate::check_slowest;
use super::soundtrack::{self, Soundtrack};
use super::yuv::{Converter, Planes};
use crate::color::{Rgb, Rgba};
use crate::error::{Error, Result, error};
use crate::formats::export::Export;
use crate::formats::format::{Defaults, Encoder, Facts};
use crate::formats::frames::Frames;
use crate::formats::pipeline;
use crate::paths::folder_of;
use crate::pipe;

pub const MP4: Facts = Facts {
    id: "mp4",
    extensions: &["mp4"],
    summary: "H.264 video, opaque; needs ffmpeg",
    defaults: Defaults { background: Some(Rgb::hex(0xffffff)), ..Defaults::PLAYED_ONCE },
    options: &["max-bytes"],
    check: |export, warn| match export.first().style.background.opaque() {
        Some(_) => check(export, warn),
        None => {
            Err(error!("it cannot be transparent").help("give it an opaque background, or write webm or mov"))
        }
    },
    encoder: Encoder::External(
        |frames, file| {
            // Where there is a size to keep to, bytes count for more than time.
            let (crf, effort) = match frames.export.options.max_bytes {
                Some(_) => (x264_crf(frames.thrift), ""),
                // Flat shapes gain little from these searches. About 56 dB on rings, the hardest of what is drawn.
                None => (18, " -x264-params aq-mode=0:weightp=0:b-adapt=0:subme=1:me=dia"),
            };
            let codec = format!("libx264 -crf {crf} -preset veryfast{effort} -movflags +faststart -f mp4");
            write(frames, Planes::Halved, [&codec, &format!("aac -b:a {}k", kilobits(frames.thrift))], file)
        },
        |thrift| format!("CRF {}", x264_crf(thrift)),
    ),
};

pub const WEBM: Facts = Facts {
    id: "webm",
    extensions: &["webm"],
    summary: "VP9 video with transparency; needs ffmpeg",
    defaults: Defaults::PLAYED_ONCE,
    options: &["max-bytes"],
    check,
    encoder: Encoder::External(
        |frames, file| {
            let pixels = if frames.animation().style.background.opaque().is_some() {
                Planes::Halved
            } else {
                Planes::HalvedWithAlpha
            };
            let (crf, effort) = match frames.export.options.max_bytes {
                Some(_) => (vp9_crf(frames.thrift), "-cpu-used 4"),
                // About 58 dB on rings.
                None => (22, "-deadline realtime -cpu-used 8 -lag-in-frames 0"),
            };
            let codec = format!("libvpx-vp9 -crf {crf} -b:v 0 {effort} -row-mt 1 -f webm");
            write(
                frames,
                pixels,
                [&codec, &format!("libopus -b:a {}k", kilobits(frames.thrift) * 2 / 3)],
                file,
            )
        },
        |thrift| format!("CRF {}", vp9_crf(thrift)),
    ),
};

pub const MOV: Facts = Facts {
    id: "mov",
    extensions: &["mov"],
    summary: "ProRes 4444 video with transparency, for editing; needs ffmpeg",
    defaults: Defaults::PLAYED_ONCE,
    options: &[],
    check,
    encoder: Encoder::External(
        |frames, file| {
            write(
                frames,
                Planes::Deep,
                ["prores_ks -profile:v 4444 -qscale:v 2 -vendor apl0 -f mov", "pcm_s24le"],
                file,
            )
        },
        |_| "ProRes 4444".into(),
    ),
};

/// The constant rate factor at each level of thrift.
fn x264_crf(thrift: u8) -> u8 {
    14 + 6 * thrift
}

fn vp9_crf(thrift: u8) -> u8 {
    18 + 8 * thrift
}

/// Of sound, each second.
fn kilobits(thrift: u8) -> u32 {
    192 / (1 + u32::from(thrift))
}

fn check(export: &Export, warn: &dyn Fn(Error)) -> Result<()> {
    soundtrack::check(export).into_iter().for_each(warn);
    let size = export.first().style.size;
    if size.width() % 2 == 1 || size.height() % 2 == 1 {
        return Err(error!("video needs even sides, and {size} has an odd one"));
    }
    check_slowest(export)
}

/// `codecs` are for the picture and the sound, each with its options.
fn write(frames: &Frames, pixels: Planes, codecs: [&str; 2], file: &Path) -> Result<()> {
    let file = &std::path::absolute(file).map_err(|cause| Error::io("find", file, &cause))?;
    let soundtrack = Soundtrack::new(frames, folder_of(file))?;
    let mut command = command(frames, pixels, codecs, soundtrack.as_ref(), file);
    let mut ffmpeg =
        command.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::piped()).spawn().map_err(
            |cause| {
                let error = error!("video needs ffmpeg, which could not be started: {cause}");
                error.help(
                    "install ffmpeg and put it on PATH, or write gif, apng or webp, which need nothing else",
                )
            },
        )?;
    let (stdin, stderr) = (ffmpeg.stdin.take(), ffmpeg.stderr.take());
    // Its complaints are read meanwhile, or a full pipe would stop both of us.
    let (fed, complaints) = std::thread::scope(|scope| {
        let listener = scope.spawn(|| {
            let mut complaints = Vec::new();
            let _ = stderr.map(|mut stderr| stderr.read_to_end(&mut complaints));
            complaints
        });
        (stdin.map_or(Ok(()), |stdin| feed(frames, pixels, stdin)), listener.join().unwrap_or_default())
    });
    let status = ffmpeg.wait().map_err(|cause| error!("cannot wait for ffmpeg: {cause}"))?;
    if status.success() && fed.is_ok() && file.metadata().is_ok_and(|written| written.len() > 0) {
        return Ok(());
    }
    let complaints = String::from_utf8_lossy(&complaints);
    if complaints.contains("Unknown encoder") || complaints.contains("Unrecognized option") {
        let [picture, sound] = codecs.map(|codec| codec.split(' ').next().unwrap_or(codec));
        let encoder = if complaints.contains(&format!("'{sound}'")) { sound } else { picture };
        return Err(error!(
            "this ffmpeg cannot encode with {encoder}: {}",
            complaints.lines().next().unwrap_or_default()
        )
        .help(format!(
            "install an ffmpeg that lists {encoder} in `ffmpeg -encoders`, or write gif, apng or webp"
        )));
    }
    let last_lines: Vec<_> = complaints.lines().rev().take(4).collect();
    Err(error!("ffmpeg failed ({status}): {}", last_lines.into_iter().rev().collect::<Vec<_>>().join("; ")))
}

fn feed(frames: &Frames, pixels: Planes, mut stdin: ChildStdin) -> io::Result<()> {
    pipe::widen(&stdin);
    let draw = |index| {
        // Video blurs colour across edges, so black behind the transparency would show as a dark rim.
        let Rgb([red, green, blue]) = frames.animation().frame(frames.schedule.time(index)).color;
        frames
            .picture(index)
            .recolored(|color| if color.alpha() == 0 { Rgba([red, green, blue, 0]) } else { color })
    };
    let mut converter = Converter::new(pixels, frames.animation().size());
    pipeline::in_order(frames.schedule.count(), draw, |picture| {
        frames.frame_done();
        stdin.write_all(converter.convert(picture))
    })
}

fn command(
    frames: &Frames,
    pixels: Planes,
    [picture, sound]: [&str; 2],
    soundtrack: Option<&Soundtrack>,
    file: &Path,
) -> Command {
    let (canvas, fps, mut command) =
        (frames.animation().canvas, frames.schedule.fps(), Command::new("ffmpeg"));
    let mut add = |words: String, path: Option<&Path>| {
        // The prefix keeps ffmpeg from reading a name as an option or a protocol.
        command
            .args(words.split(' '))
            .args(path.map(|path| OsString::from_iter(["file:".as_ref(), path.as_os_str()])));
    };
    add("-hide_banner -loglevel error -y".into(), None);
    add(format!("-f rawvideo -pixel_format {} -video_size {}", pixels.ffmpeg_name(), canvas.size), None);
    add(format!("-framerate {}/{} {BT709} -i pipe:0", fps.numerator(), fps.denominator()), None);
    if let Some(Soundtrack { samples, format, filters }) = soundtrack {
        add(format!("{format} -i"), Some(samples.path()));
        add(format!("-af {filters} -c:a {sound}"), None);
    }
    add(format!("-vf {BT709_FRAMES} {BT709} -c:v {picture}"), Some(file));
    command
}

/// The transfer is sRGB's, as the pixels are.
const BT709: &str = "-colorspace bt709 -color_primaries bt709 -color_trc iec61966-2-1 -color_range tv";
/// Newer versions of ffmpeg take a stream's tags from its frames.
const BT709_FRAMES: &str = "setparams=colorspace=bt709:color_primaries=bt709:color_trc=iec61966-2-1:range=tv";
