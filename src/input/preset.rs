//! What chat platforms allow of an animated emoji or sticker.

use super::format::Format;
use super::names;
use crate::draw::Size;
use crate::error::Result;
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
    formats: &[Format::GIF, Format::WEBP],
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

impl Preset {
    pub fn parse(typed: &str) -> Result<&'static Self> {
        names::choose("preset", typed, &PRESETS.each_ref().map(|preset| (preset.id, preset)))
    }
}
