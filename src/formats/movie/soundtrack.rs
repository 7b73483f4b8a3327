//! What ffmpeg is told about a video's sound.

use std::path::Path;

use crate::animation::{FrameSequence, Schedule};
use crate::error::{Error, error};
use crate::formats::export::Export;
use crate::formats::frames::Frames;
use crate::time::Rate;

pub struct Soundtrack<'a> {
    pub file: &'a Path,
    /// They cut it to the frames that are shown, and play it at their speed.
    pub filters: String,
}

impl<'a> Soundtrack<'a> {
    pub fn of(frames: &Frames<'a>) -> Option<Self> {
        let montage = &frames.export.first().montage;
        let sound = montage.narration.sound.as_ref().filter(|_| !frames.export.options.is_silent)?;
        let Schedule::Even { range, fps, speed, count } = frames.schedule else { return None };
        let (from, length) =
            ((montage.start() + range.from()).seconds(), fps.time_of(count, Rate::ONE).seconds());
        // Time is counted in samples, as it was when the sound was measured.
        let mut filters = format!(
            "asetpts=N/SR/TB,atrim=start={from},aresample=48000,aformat=channel_layouts=mono|stereo,apad"
        );
        filters.extend(stretches(speed.rate().value()));
        Some(Self { file: &sound.file, filters: format!("{filters},asetpts=N/SR/TB,atrim=end={length}") })
    }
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
