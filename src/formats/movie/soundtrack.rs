//! A video's sound. ffmpeg gets the very samples that moved the avatar, since decoders differ on where a
//! file starts, and on what a join or a damaged packet lasts.

use std::fs::File;
use std::io::{BufWriter, Write};
use std::ops::Range;
use std::path::Path;

use crate::animation::{FrameSequence, Schedule};
use crate::error::{Error, Result, error};
use crate::formats::export::Export;
use crate::formats::frames::Frames;
use crate::read::sound::{Block, Decoder};
use crate::temporary::Temporary;
use crate::time::Rate;

pub struct Soundtrack {
    /// Raw, from the first frame on.
    pub samples: Temporary,
    /// ffmpeg's options for reading them.
    pub format: String,
    /// They play it at the frames' speed, and for as long.
    pub filters: String,
}

impl Soundtrack {
    /// It is kept in `folder`.
    pub fn new(frames: &Frames, folder: &Path) -> Result<Option<Self>> {
        /// ffmpeg knows where up to this many speakers stand.
        const MOST_CHANNELS: usize = 8;
        let montage = &frames.export.first().montage;
        let sound = montage.narration.sound.as_ref().filter(|_| !frames.export.options.is_silent);
        let (Some(sound), &Schedule::Even { range, fps, speed, count }) = (sound, &frames.schedule) else {
            return Ok(None);
        };
        let mut decoder =
            Decoder::open(File::open(&sound.file).map_err(|cause| Error::io("read", &sound.file, &cause))?)?;
        let (rate, channels) =
            (decoder.rate, if sound.channels > MOST_CHANNELS { 2 } else { sound.channels });
        let [first, end] = [range.from(), range.to()].map(|time| (montage.start() + time).in_ticks(rate));

        let failed = |cause| Error::io("write in", folder, &cause);
        let samples = Temporary::create(folder, true).map_err(failed)?;
        let (mut out, mut position) = (BufWriter::new(samples.as_file()), 0);
        while position < end
            && let Some(block) = decoder.next_block()?
        {
            let length = block.samples.len() as u64;
            let [from, to] =
                [first, end].map(|edge| (edge.clamp(position, position + length) - position) as usize);
            out.write_all(&interleaved(&block, from..to, channels)).map_err(failed)?;
            position += length;
        }
        // With no samples at all, ffmpeg would have nothing to pad.
        out.write_all(&vec![0; 4 * channels]).and_then(|()| out.flush()).map_err(failed)?;
        drop(out);

        let (stretches, length) =
            (String::from_iter(stretches(speed.rate().value())), fps.time_of(count, Rate::ONE).seconds());
        let filters = format!(
            "aresample=48000,aformat=channel_layouts=mono|stereo,apad{stretches},asetpts=N/SR/TB,atrim=end={length}"
        );
        Ok(Some(Self { samples, format: format!("-f f32le -ar {rate} -ac {channels}"), filters }))
    }
}

/// Too few channels are repeated, and too many are averaged.
fn interleaved(Block { channels, samples }: &Block, part: Range<usize>, count: usize) -> Vec<u8> {
    let sample = |at: usize, channel: usize| {
        let sources = channels.iter().skip(channel % channels.len().max(1)).step_by(count);
        let mean = sources.clone().filter_map(|source| source.get(samples.start + at)).sum::<f32>()
            / sources.len() as f32;
        if mean.is_finite() { mean } else { 0.0 }
    };
    part.flat_map(|at| (0..count).flat_map(move |channel| sample(at, channel).to_le_bytes())).collect()
}

/// Filters that change the speed and keep the pitch.
fn stretches(mut speed: f64) -> impl Iterator<Item = String> {
    std::iter::from_fn(move || {
        // Outside these, `atempo` refuses or skips samples.
        let step = Some(speed.clamp(0.5, 2.0)).filter(|&step| step != 1.0)?;
        speed /= step;
        // It moves pieces of a 24th of a second about. Told half the rate, it halves them, and so the error. Sounds
        // still come early, by these milliseconds as measured on clicks.
        let early = if step < 1.0 { 10.0 * (1.0 / step - 1.0) } else { 4.0 * (step - 1.0) };
        Some(format!(",asetrate=24000,atempo={step},asetrate=48000,adelay={early:.0}:all=1"))
    })
}

pub fn check(export: &Export) -> Option<Error> {
    let FrameSequence { montage, schedule, .. } = export.first();
    (montage.narration.sound.is_some() && matches!(schedule, Schedule::Listed { .. }))
        .then(|| error!("with `at` or `keyframes`, frames are not evenly spaced, so the video has no sound"))
}
