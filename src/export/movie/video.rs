//! MP4, WebM and MOV, streamed to the user's ffmpeg.

use std::ffi::OsString;
use std::io::{self, Read, Write};
use std::path::Path;
use std::process::{Command, Stdio};

use super::frames::Frames;
use crate::color::{Rgb, Rgba};
use crate::error::{Error, Result, error};
use crate::export::pipeline;
use crate::input::VideoFormat;

/// x264's and libvpx's constant rate factor at each level of thrift.
pub fn rate_factor(format: VideoFormat, thrift: u8) -> u8 {
    if format == VideoFormat::Mp4 { 14 + 6 * thrift } else { 18 + 8 * thrift }
}

pub fn write(frames: &Frames, format: VideoFormat, file: &Path) -> Result<()> {
    let mut command = command(frames, format, file)?;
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
        (stdin.map_or(Ok(()), |stdin| feed(frames, stdin)), listener.join().unwrap_or_default())
    });
    let status = ffmpeg.wait().map_err(|cause| error!("cannot wait for ffmpeg: {cause}"))?;
    if status.success() && fed.is_ok() && file.metadata().is_ok_and(|written| written.len() > 0) {
        return Ok(());
    }
    let complaints = String::from_utf8_lossy(&complaints);
    let last_lines: Vec<_> = complaints.lines().rev().take(4).collect();
    Err(error!("ffmpeg failed ({status}): {}", last_lines.into_iter().rev().collect::<Vec<_>>().join("; ")))
}

fn feed(frames: &Frames, mut stdin: impl Write + Send) -> io::Result<()> {
    let draw = |index| {
        // Video blurs colour across edges, so black behind the transparency would show as a dark rim.
        let Rgb([red, green, blue]) = frames.animation.frame(frames.schedule.time(index)).color;
        frames
            .picture(index)
            .recolored(|color| if color.alpha() == 0 { Rgba([red, green, blue, 0]) } else { color })
    };
    let mut pixels = Vec::new();
    pipeline::in_order(frames.schedule.count(), draw, |picture| {
        frames.frame_done();
        stdin.write_all(picture.expand(&mut pixels))
    })
}

fn command(frames: &Frames, format: VideoFormat, file: &Path) -> Result<Command> {
    let (canvas, fps, crf) =
        (frames.animation.canvas, frames.schedule.fps(), rate_factor(format, frames.thrift));
    let (pixels, codec) = match format {
        VideoFormat::Mp4 => {
            ("yuv420p", format!("libx264 -crf {crf} -tune animation -movflags +faststart -f mp4"))
        }
        VideoFormat::Webm => {
            let pixels = if canvas.background.opaque().is_some() { "yuv420p" } else { "yuva420p" };
            (pixels, format!("libvpx-vp9 -crf {crf} -b:v 0 -cpu-used 4 -row-mt 1 -f webm"))
        }
        VideoFormat::Mov => ("yuva444p10le", "prores_ks -profile:v 4444 -vendor apl0 -f mov".into()),
    };
    let arguments = [
        "-hide_banner -loglevel error -y".into(),
        format!("-f rawvideo -pixel_format rgba -video_size {}", canvas.size),
        format!("-framerate {}/{} -i pipe:0", fps.numerator(), fps.denominator()),
        format!(
            "-vf scale=out_color_matrix=bt709:out_range=tv:flags=bicubic+accurate_rnd+full_chroma_inp,format={pixels},{BT709_FRAMES}"
        ),
        "-colorspace bt709 -color_primaries bt709 -color_trc iec61966-2-1 -color_range tv".into(),
        format!("-c:v {codec}"),
    ];
    // The prefix keeps ffmpeg from reading a name as an option or a protocol.
    let mut output = OsString::from("file:");
    output.push(std::path::absolute(file).map_err(|cause| Error::io("find", file, &cause))?);
    let mut command = Command::new("ffmpeg");
    command.args(arguments.iter().flat_map(|words| words.split(' '))).arg(output);
    Ok(command)
}

/// The transfer is sRGB's, as the pixels are. Newer versions of ffmpeg take a stream's tags from its frames.
const BT709_FRAMES: &str = "setparams=colorspace=bt709:color_primaries=bt709:color_trc=iec61966-2-1:range=tv";
