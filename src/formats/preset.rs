//! What chat platforms allow of an animated emoji or sticker.

use super::export::Export;
use super::format::Format;
use crate::animation::{FrameSequence, Style};
use crate::draw::Size;
use crate::error::{Result, error};
use crate::read::names;
use crate::time::{Rate, Time};

#[derive(Debug)]
pub struct Preset {
    pub id: &'static str,
    /// The best first.
    pub formats: &'static [Format],
    pub size: Size,
    pub max_bytes: u64,
    pub longest: Option<Time>,
    pub most_fps: Option<Rate>,
    pub most_frames: Option<u32>,
}

const DISCORD_EMOJI: Preset = Preset {
    id: "discord-emoji",
    formats: &[
        Format::GIF,
        #[cfg(feature = "webp")]
        Format::WEBP,
    ],
    size: Size::square::<128>(),
    max_bytes: 256 << 10,
    longest: None,
    most_fps: None,
    most_frames: None,
};

const TELEGRAM_STICKER: Preset = Preset {
    id: "telegram-sticker",
    formats: &[Format::WEBM],
    size: Size::square::<512>(),
    max_bytes: 256_000,
    longest: Some(Time::from_millis(3000)),
    most_fps: Some(Rate::whole::<30>()),
    most_frames: None,
};

pub static PRESETS: [Preset; 5] = [
    DISCORD_EMOJI,
    Preset {
        id: "discord-sticker",
        formats: &[Format::APNG, Format::GIF],
        size: Size::square::<320>(),
        max_bytes: 512 << 10,
        longest: Some(Time::from_millis(5000)),
        ..DISCORD_EMOJI
    },
    Preset {
        id: "slack-emoji",
        formats: &[Format::GIF],
        max_bytes: 127_999,
        most_frames: Some(50),
        ..DISCORD_EMOJI
    },
    TELEGRAM_STICKER,
    Preset { id: "telegram-emoji", size: Size::square::<100>(), max_bytes: 64 << 10, ..TELEGRAM_STICKER },
];

/// Below this, an emoji is a slide show.
const SLOWEST_PRESET_FPS: u32 = 5;

impl Preset {
    /// Lowers the frame rate if the platform counts frames. It never speeds the animation up or cuts it.
    pub fn meet(&self, format: Format, export: &mut Export) -> Result<()> {
        let FrameSequence { schedule, style: Style { size, .. }, .. } = &mut export.sequences[0];
        let shorten = "shorten it with --duration or --to, or play it faster with --speed";
        if *size != self.size {
            return Err(error!("the size must be {}, not {size}", self.size));
        }
        if export.options.max_bytes.is_some_and(|most| most > self.max_bytes) {
            return Err(error!("the file may have at most {} bytes", self.max_bytes));
        }
        // Video cannot cut its last frame short.
        let length = if format.is_external() {
            schedule.fps().time_of(schedule.count(), Rate::ONE)
        } else {
            schedule.length()
        };
        if let Some(longest) = self.longest.filter(|&longest| length > longest) {
            return Err(error!("it may last {longest}, and this lasts {length}").help(shorten));
        }
        if let Some(most) = self.most_fps.filter(|&most| schedule.fps() > most) {
            return Err(error!("it may have {most} fps, and this has {}", schedule.fps()));
        }
        if let Some(most) = self.most_frames.filter(|&most| schedule.count() > most) {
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

    pub fn parse(typed: &str) -> Result<&'static Self> {
        names::choose("preset", typed, &PRESETS.each_ref().map(|preset| (preset.id, preset)))
    }
}
