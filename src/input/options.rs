//! The one table of options. Flags, `[output]` keys, a suite's keys and their help all come from it.

use super::format::{Atlas, Format};
use super::preset::Preset;
use super::settings::{BoardKind, Settings, View};
use super::value::Value;
use super::{clip, expression, limits, names, scalar, shape, skin};
use crate::draw::text::Font;
use crate::error::{Result, error};

/// A place where options are given.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Use {
    Render,
    Still,
    Board,
    Favicon,
    Sample,
    Play,
    /// A suite's target, or `check`: any option of a command that writes files.
    Suite,
    /// A montage's `[output]` table.
    Output,
}

pub struct Opt {
    pub name: &'static str,
    /// What help calls its value; empty for a switch.
    pub placeholder: &'static str,
    pub heading: &'static str,
    pub help: &'static str,
    pub uses: &'static [Use],
    pub(super) read: fn(&mut Settings, Value) -> Result<()>,
}

impl Opt {
    pub fn all_for(place: Use) -> impl Iterator<Item = &'static Self> {
        OPTIONS.iter().filter(move |option| option.applies_to(place))
    }

    /// On the command line, the file is an argument of its own.
    pub fn flags() -> impl Iterator<Item = &'static Self> {
        OPTIONS.iter().filter(|option| option.name != "file")
    }

    pub fn applies_to(&self, place: Use) -> bool {
        let wanted: &[Use] = if place == Use::Suite { &[Render, Still, Board, Favicon] } else { &[place] };
        self.uses.iter().any(|known| wanted.contains(known))
    }

    pub fn is_switch(&self) -> bool {
        self.placeholder.is_empty()
    }

    /// What it sets: `no-loop` and `loop` replace each other.
    pub fn key(&self) -> &'static str {
        self.name.trim_start_matches("no-")
    }

    /// Whether several values can go to one output.
    pub(super) fn takes_a_list(&self) -> bool {
        matches!(self.name, "at" | "state" | "channel")
    }
}

macro_rules! options {
    ($($heading:literal { $($name:literal $placeholder:literal, $uses:expr, $help:literal, $field:ident = $read:expr;)+ })+) => {
        static OPTIONS: &[Opt] = &[$($(Opt {
            name: $name,
            placeholder: $placeholder,
            heading: $heading,
            help: $help,
            uses: $uses,
            read: |settings, value| {
                let read: fn(Value) -> Result<_> = $read;
                settings.$field = Some(read(value)?);
                Ok(())
            },
        },)+)+];
    };
}

use Use::{Board, Favicon, Output, Play, Render, Sample, Still};
const SOURCE: &[Use] = &[Play, Render, Still, Favicon, Sample];
const AVATAR: &[Use] = &[Play, Render, Still, Board, Favicon, Sample];
const PICTURE: &[Use] = &[Play, Render, Still, Board, Favicon, Sample, Output];
const MOTION: &[Use] = &[Render, Still, Sample, Play, Output];
const FILES: &[Use] = &[Render, Output];
const FRAMES: &[Use] = &[Play, Render, Sample, Output];

options! {
    "Source" {
        "file" "FILE", SOURCE, "A montage or a clip",
            file = |value| value.path();
        "kind" "KIND", &[Board], "What a board shows: states, shapes, expressions or colors [default: states]",
            kind = |value| value.parse(BoardKind::parse);
        "state" "NAME", SOURCE, "Play one state instead of a file (see `botctl list states`)",
            states = |value| Ok(vec![value.parse(names::state)?]);
        "cycle" "NAME", SOURCE, "Which of the montages in a JSON file saved by the bloub web app",
            cycle = |value| Ok(value.text()?.into_owned());
        "duration" "TIME", SOURCE, "How long --state lasts [default: its own hold]",
            duration = |value| value.parse(scalar::duration);
    }
    "Skin" {
        "skin" "NAME|FILE", AVATAR, "A built-in skin (see `botctl list skins`) or a skin file",
            skin = skin::read;
        "shape" "NAME|FILE", AVATAR, "A built-in shape (see `botctl list shapes`) or an SVG file",
            shape = shape::read;
        "color" "COLOR", AVATAR, "The body's colour: a palette id or a CSS colour",
            color = |value| value.parse_as_written(names::color);
        "expression" "NAME", AVATAR, "The resting face (see `botctl list expressions`)",
            expression = expression::read;
        "paper" "COLOR", AVATAR, "What the eyes show; `transparent` makes true holes",
            paper = |value| value.parse_as_written(names::paper);
        "seed" "N", AVATAR, "Another blink schedule and drift, so that two avatars do not move in step",
            seed = |value| value.parse(skin::seed);
    }
    "Picture" {
        "size" "PIXELS", &[Render, Still, Board, Favicon, Sample, Output], "512 or 1920x1080 [default: 512; 256 for a sheet]",
            size = |value| value.parse(scalar::size);
        "view" "VIEW", PICTURE, "stage, avatar, icon, fit, or a half-width in units (the ball's radius is 100) [default: stage]",
            view = |value| value.parse(View::parse);
        "background" "COLOR", PICTURE, "transparent or a colour [default: transparent; white for MP4]",
            background = |value| value.parse_as_written(names::any_color);
        "format" "FORMAT", &[Render, Still, Board, Output], "What to write (see `botctl list formats`) [default: by the name of --out]",
            format = |value| value.parse(Format::parse);
    }
    "Time" {
        "at" "TIME,…", &[Render, Still, Favicon, Sample, Output], "Exactly these times, such as 1.2s, 1200ms or 1:30.5",
            at = |value| Ok(vec![value.parse(scalar::time)?]);
        "fps" "RATE", FRAMES, "Frames a second: 30, 29.97 or 24000/1001 [default: 30; 25 for GIF]",
            fps = |value| value.parse(scalar::fps);
        "from" "TIME", FRAMES, "Where to start",
            from = |value| value.parse(scalar::time);
        "to" "TIME", FRAMES, "Where to stop; no frame lands on it",
            to = |value| value.parse(scalar::time);
        "speed" "FACTOR", FRAMES, "Playback speed, up to 8",
            speed = |value| value.parse(scalar::speed);
        "loop" "", MOTION, "Make the animation join itself and repeat [default for sheets and animated images]",
            looped = |value| value.parse(scalar::boolean);
        "no-loop" "", MOTION, "Play once, with no way back to the start",
            looped = |value| Ok(!value.parse(scalar::boolean)?);
    }
    "Clips" {
        "keyframes" "", &[Render, Sample, Output], "Exactly the clip's samples, or a montage's keyframes, instead of a frame rate",
            keyframes = |value| value.parse(scalar::boolean);
        "easing" "EASING", MOTION, "linear or cubic, in place of what the clips say",
            easing = |value| value.parse(clip::easing);
        "max-gap" "TIME", MOTION, "Hold the values across any longer gap between samples",
            max_gap = |value| value.parse(scalar::duration);
        "channel" "NAME=MODE", MOTION, "A channel's mode: linear, angle, angle-shortest or hold",
            modes = |value| Ok(vec![value.parse(clip::channel_mode)?]);
        "font" "FILE", MOTION, "A TrueType or OpenType font for captions [default: Inter]",
            font = read_font;
    }
    "Animations" {
        "preset" "NAME", FILES, "Meet a chat platform's limits (see `botctl list presets`)",
            preset = |value| value.parse(Preset::parse);
        "max-bytes" "SIZE", FILES, "Lower the frame rate and quality until the file fits, such as 256KB or 1MiB",
            max_bytes = |value| value.parse(scalar::bytes);
        "tolerance" "UNITS", FILES, "How far animated SVG and Lottie may stray between keys [default: 0.25]",
            tolerance = |value| value.parse(|typed| scalar::number_in(typed, 0.02..=10.0));
        "matte" "COLOR", FILES, "Blend a transparent GIF's soft edges with the colour that it will be shown on",
            matte = |value| value.parse_as_written(names::color);
    }
    "Sheets" {
        "atlas" "KIND", FILES, "pixi, phaser or css [default: pixi]",
            atlas = |value| value.parse(Atlas::parse);
        "grid" "", FILES, "A plain grid: no frame is trimmed or merged",
            grid = |value| value.parse(scalar::boolean);
        "columns" "N", &[Render, Board, Output], "A plain grid with this many cells in a row",
            columns = |value| value.parse(|typed| scalar::whole(typed, 1..=limits::PAGE_SIDE.most as u32));
        "page-size" "PIXELS", FILES, "The longest side of a page [default: 4096]",
            page_size = |value| value.parse(scalar::page_size);
    }
}

fn read_font(value: Value) -> Result<Font> {
    let path = value.path()?;
    let not_a_font = || error!("{} is not a TrueType or OpenType font", path.display());
    let bytes = value.reader.bytes(&path, &limits::FILE_BYTES);
    bytes.and_then(|bytes| Font::from_bytes(bytes).ok_or_else(not_a_font)).map_err(|error| value.blame(error))
}
