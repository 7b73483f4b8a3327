//! An animation in one file, checked against what its format and its preset allow.

use super::reel::Reel;
use crate::color::Rgb;
use crate::error::{Result, error};
use crate::input::{Format, MovieFormat, Preset, Settings};
use crate::time::Rate;

/// Below this, a frame's delay no longer fits the formats' fields.
const SLOWEST_FPS: f64 = 0.1;
/// Below this, an emoji is a slide show.
const SLOWEST_PRESET_FPS: u32 = 5;

#[derive(Debug)]
pub struct Movie {
    pub reel: Reel,
    pub format: MovieFormat,
    pub matte: Option<Rgb>,
    pub max_bytes: Option<u64>,
}

impl Movie {
    pub fn new(reel: Reel, format: MovieFormat, settings: &Settings) -> Result<Self> {
        let mut movie = Self { reel, format, matte: settings.matte, max_bytes: settings.max_bytes };
        if let Some(preset) = settings.preset {
            movie.meet(preset).map_err(|error| error.about(preset.id))?;
        }
        movie.check().map(|()| movie)
    }

    fn check(&self) -> Result<()> {
        let (format, stage, fps) = (Format::Movie(self.format), &self.reel.stage, self.reel.schedule.fps());
        if fps.value() < SLOWEST_FPS {
            return Err(error!("{format} needs at least {SLOWEST_FPS} fps"));
        }
        if format == Format::GIF && fps > Rate::whole::<50>() {
            let reason = "its delays are hundredths of a second, and browsers play one hundredth as ten";
            return Err(error!("a GIF cannot go above 50 fps: {reason}").help("apng and webp can"));
        }
        if format == Format::GIF && self.matte.is_none() && (1..u8::MAX).contains(&stage.background.alpha()) {
            return Err(error!("a GIF's background is opaque or transparent, with nothing between"));
        }
        if format.is_video() && (stage.size.width() % 2 == 1 || stage.size.height() % 2 == 1) {
            return Err(error!("video needs even sides, and {} has an odd one", stage.size));
        }
        if format == Format::MP4 && stage.background.opaque().is_none() {
            return Err(error!("an MP4 cannot be transparent")
                .help("give it an opaque background, or write webm or mov"));
        }
        if format == Format::MOV && self.max_bytes.is_some() {
            return Err(
                error!("ProRes has a fixed quality, so mov cannot aim for a size").help("mp4 and webm can")
            );
        }
        Ok(())
    }

    /// Lowers the frame rate if the platform counts frames. It never speeds the animation up or cuts it.
    fn meet(&mut self, preset: &Preset) -> Result<()> {
        let (schedule, size) = (&mut self.reel.schedule, self.reel.stage.size);
        let shorten = "shorten it with --duration or --to, or play it faster with --speed";
        if size != preset.size {
            return Err(error!("the size must be {}, not {size}", preset.size));
        }
        if self.max_bytes.is_some_and(|most| most > preset.max_bytes) {
            return Err(error!("the file may have at most {} bytes", preset.max_bytes));
        }
        // Video cannot cut its last frame short.
        let length = if matches!(self.format, MovieFormat::Video(_)) {
            schedule.fps().time_of(schedule.count(), Rate::ONE)
        } else {
            schedule.length()
        };
        if let Some(longest) = preset.longest.filter(|&longest| length > longest) {
            return Err(error!("it may last {longest}, and this lasts {length}").help(shorten));
        }
        if let Some(most) = preset.most_fps.filter(|&most| schedule.fps() > most) {
            return Err(error!("it may have {most} fps, and this has {}", schedule.fps()));
        }
        if let Some(most) = preset.most_frames.filter(|&most| schedule.count() > most) {
            let fps = Some((f64::from(most) / schedule.length().seconds()) as u32)
                .filter(|&fps| fps >= SLOWEST_PRESET_FPS);
            let slower = fps
                .and_then(|fps| Rate::new(fps, 1))
                .map(|fps| schedule.at_rate(fps))
                .filter(|slower| slower.count() <= most);
            let too_long = || {
                error!("it may have {most} frames, which are too few for {}", schedule.length()).help(shorten)
            };
            *schedule = slower.ok_or_else(too_long)?;
        }
        Ok(())
    }
}
