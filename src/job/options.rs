//! The one table of options. Flags, `[output]` keys, a suite's keys, help, schemas and [`Settings`] all come from it.

use std::num::NonZeroU32;
use std::path::PathBuf;
use std::sync::Arc;

use super::command::{BOARD_KINDS, BoardKind, Command, Use};
use super::option::{Opt, options};
use crate::animation::{ClipTiming, Style, View};
use crate::color::{Rgb, Rgba};
use crate::draw::Size;
use crate::draw::text::Font;
use crate::engine::{Face, Name, Paper, Rings, Shape, Skin, State};
use crate::error::{Result, Warning, error};
use crate::formats::{ATLASES, Atlas, Format, Options, PRESETS, Preset, TOLERANCES};
use crate::gradient::Paint;
use crate::limits;
use crate::playback::{Easing, Mode, Speed};
use crate::read::toml::{Input, expression, shape, skin};
use crate::read::{Takes, channel_mode, ids, key, names, scalar};
use crate::time::{Rate, Time};

/// Where options go once they are settled.
pub struct Choices {
    pub style: Style,
    pub options: Options,
    pub clips: ClipTiming,
    pub paint: Option<Paint>,
    pub rings: Vec<Rings>,
}

pub type Row = Opt<Settings>;

pub fn options_for(place: Use) -> impl Iterator<Item = &'static Row> {
    OPTIONS.iter().filter(move |option| option.applies_to(place))
}

const RENDER: Use = Use::Command(Command::Render);
const STILL: Use = Use::Command(Command::Still);
const BOARD: Use = Use::Command(Command::Board);
const FAVICON: Use = Use::Command(Command::Favicon);
const SAMPLE: Use = Use::Command(Command::Sample);
const PLAY: Use = Use::Command(Command::Play);
const SOURCE: &[Use] = &[PLAY, RENDER, STILL, FAVICON, SAMPLE];
const AVATAR: &[Use] = &[PLAY, RENDER, STILL, BOARD, FAVICON, SAMPLE];
const PICTURE: &[Use] = &[PLAY, RENDER, STILL, BOARD, FAVICON, SAMPLE, Use::Output];
const MOTION: &[Use] = &[RENDER, STILL, SAMPLE, PLAY, Use::Output];
const FILES: &[Use] = &[RENDER, Use::Output];
const FRAMES: &[Use] = &[PLAY, RENDER, SAMPLE, Use::Output];

options! {
    "Source" {
        pub(crate) files: Vec<PathBuf> = "file" "FILE", SOURCE, Takes::Path, "A montage or a clip; several are a set",
            |value| Ok(vec![value.path()?]), many Vec::extend;
        pub(crate) kind: BoardKind = "kind" "KIND", &[BOARD], Takes::Ids(|| ids(BOARD_KINDS)),
            "What a board shows: states, statuses, shapes, expressions or colors [default: states]",
            |value| value.parse(|typed| names::choose_plural("kind", typed, BOARD_KINDS));
        pub(crate) states: Vec<State> = "state" "NAME", SOURCE, names::STATE,
            "Play a state instead of a file; several are a set (see `botctl list states`)",
            |value| Ok(vec![value.parse(names::state)?]), many Vec::extend;
        pub(crate) each: bool = "each" "", FILES, Takes::Flag,
            "Take each labelled part of a montage alone, as a set of animations that loop by themselves",
            |value| value.parse(scalar::boolean) => options.each;
        pub(crate) cycle: String = "cycle" "NAME", SOURCE, Takes::Text,
            "Which of the montages in a JSON file saved by the bloub web app",
            |value| Ok(value.text()?.into_owned());
        pub(crate) duration: Time = "duration" "TIME", SOURCE, Takes::Quantity,
            "How long --state lasts [default: its own hold]",
            |value| value.parse(scalar::duration);
    }
    "Skin" {
        /// Replaces the montage's skin.
        pub skin: Skin = "skin" "NAME|FILE", AVATAR, skin::TAKES,
            "A built-in skin (see `botctl list skins`) or a skin file",
            skin::read => style.skin;
        /// Derives a look. Every other setting pins its part.
        pub name: Name = "name" "TEXT", AVATAR, Takes::Text,
            "Derive a shape, a colour, a face and a seed from any text; other options pin their parts",
            skin::name, lines "names" "A file with a name on each line, for {name} in --out" => style.overrides.name;
        /// Replaces the opening shape.
        pub shape: Shape = "shape" "NAME|FILE", AVATAR, shape::TAKES,
            "A built-in shape (see `botctl list shapes`) or an SVG file",
            shape::read => style.overrides.shape;
        /// Replaces the opening colour with a colour or a gradient.
        pub paint: Paint = "color" "COLOR", AVATAR, names::COLOR,
            "The body's colour: a palette id, a CSS colour, or a linear-gradient(…) or radial-gradient(…)",
            skin::paint => paint;
        /// Gives any flat colour of the body a soft, lit look.
        pub shading: bool = "shading" "", AVATAR, Takes::Flag, "Give a flat colour of the body a soft, lit look",
            skin::shading => style.overrides.shading;
        pub(crate) rings: Vec<Rings> = "rings" "COLOR,…", AVATAR,
            Takes::Either(&[Takes::Ids(|| vec!["rainbow", "body"]), names::COLOR]),
            "The colours of every arc: rainbow, body, or a list [default: rainbow]",
            |value| Ok(vec![skin::rings(value)?]), many Vec::extend => rings;
        /// Replaces the opening expression.
        pub expression: Face = "expression" "NAME", AVATAR, expression::TAKES,
            "The resting face (see `botctl list expressions`)",
            expression::read => style.overrides.expression;
        /// What the eyes show.
        pub paper: Paper = "paper" "COLOR", AVATAR, names::ANY_COLOR,
            "What the eyes show; `transparent` makes true holes",
            skin::paper => style.overrides.paper;
        /// Picks the blink schedule and the drift.
        pub seed: u32 = "seed" "N", AVATAR, Takes::Number,
            "Another blink schedule and drift, so that two avatars do not move in step",
            skin::seed => style.overrides.seed;
    }
    "Picture" {
        /// Default: 512 × 512.
        pub size: Size = "size" "PIXELS", &[RENDER, STILL, BOARD, FAVICON, SAMPLE, Use::Output], Takes::Quantity,
            "512 or 1920x1080 [default: 512; 256 for a sheet]",
            |value| value.parse(scalar::size) => style.size;
        /// Default: [`View::Stage`].
        pub view: View = "view" "VIEW", PICTURE, Takes::Either(&[Takes::Ids(|| ids(names::VIEWS)), Takes::Number]),
            "stage, avatar, icon, fit, or a half-width in units (the ball's radius is 100) [default: stage]",
            |value| value.parse(scalar::view) => style.view;
        /// Default: transparent.
        pub background: Rgba = "background" "COLOR", PICTURE, names::ANY_COLOR,
            "transparent or a colour [default: transparent; white for MP4]",
            |value| value.parse_as_written(names::any_color) => style.background;
        pub(crate) format: Format = "format" "FORMAT", &[RENDER, STILL, BOARD, Use::Output],
            Takes::Ids(|| Format::ALL.iter().map(|format| format.id()).collect()),
            "What to write (see `botctl list formats`) [default: by the name of --out]",
            |value| value.parse(str::parse);
    }
    "Time" {
        pub(crate) at: Vec<Time> = "at" "TIME,…", &[RENDER, STILL, FAVICON, SAMPLE, Use::Output], Takes::Quantity,
            "Exactly these times, such as 1.2s, 1200ms or 1:30.5",
            |value| Ok(vec![value.parse(scalar::time)?]), many Vec::extend;
        pub(crate) fps: Rate = "fps" "RATE", FRAMES, Takes::Quantity,
            "Frames a second: 30, 29.97 or 24000/1001 [default: 30; 25 for GIF]",
            |value| value.parse(scalar::fps) => options.fps;
        pub(crate) from: Time = "from" "TIME", FRAMES, Takes::Quantity, "Where to start",
            |value| value.parse(scalar::time);
        pub(crate) to: Time = "to" "TIME", FRAMES, Takes::Quantity, "Where to stop; no frame lands on it",
            |value| value.parse(scalar::time);
        pub(crate) speed: Speed = "speed" "FACTOR", FRAMES, Takes::Quantity, "Playback speed, up to 8",
            |value| value.parse(scalar::speed) => options.speed;
        /// Makes the animation join itself, so that it can repeat with no jump. Default: off.
        pub looped: bool = "loop" "", MOTION, Takes::Flag,
            "Make the animation join itself and repeat [default for sheets and animated images]",
            |value| value.parse(scalar::boolean),
            or "no-loop" "Play once, with no way back to the start" => style.looped;
    }
    "Clips" {
        pub(crate) keyframes: bool = "keyframes" "", &[RENDER, SAMPLE, Use::Output], Takes::Flag,
            "Exactly the clip's samples, or a montage's keyframes, instead of a frame rate",
            |value| value.parse(scalar::boolean);
        pub(crate) easing: Easing = "easing" "EASING", MOTION, Takes::Ids(|| ids(names::EASINGS)),
            "linear or cubic, in place of what the clips say",
            |value| value.parse(names::easing) => clips.easing;
        pub(crate) max_gap: Time = "max-gap" "TIME", MOTION, Takes::Quantity,
            "Hold the values across any longer gap between samples",
            |value| value.parse(scalar::duration) => clips.max_gap;
        pub(crate) modes: Vec<(Arc<str>, Mode)> = "channel" "NAME=MODE", MOTION, Takes::Text,
            "A channel's mode: linear, angle, angle-shortest or hold",
            |value| Ok(vec![value.parse(channel_mode)?]), many Vec::extend => clips.modes;
        pub(crate) font: Font = "font" "FILE", MOTION, Takes::Path,
            "A TrueType or OpenType font for captions [default: Inter]",
            read_font => style.font;
    }
    "Animations" {
        pub(crate) preset: &'static Preset = "preset" "NAME", FILES,
            Takes::Ids(|| PRESETS.iter().map(|preset| preset.id).collect()),
            "Meet a chat platform's limits (see `botctl list presets`)",
            |value| value.parse(Preset::parse);
        pub(crate) max_bytes: u64 = "max-bytes" "SIZE", FILES, Takes::Quantity,
            "Lower the frame rate and quality until the file fits, such as 256KB or 1MiB",
            |value| value.parse(scalar::bytes) => options.max_bytes;
        pub(crate) tolerance: f64 = "tolerance" "UNITS", FILES, Takes::Number,
            "How far animated SVG and Lottie may stray between keys [default: 0.25]",
            |value| value.parse(|typed| scalar::number_in(typed, TOLERANCES)) => options.tolerance;
        pub(crate) matte: Rgb = "matte" "COLOR", FILES, names::COLOR,
            "Blend a transparent GIF's soft edges with the colour that it will be shown on",
            skin::color => style.matte;
    }
    "Sheets" {
        pub(crate) atlas: Atlas = "atlas" "KIND", FILES, Takes::Ids(|| ids(ATLASES)),
            "pixi, phaser, aseprite or css [default: pixi]",
            |value| value.parse(|typed| names::choose("atlas", typed, ATLASES)) => options.atlas;
        pub(crate) grid: bool = "grid" "", FILES, Takes::Flag, "A plain grid: no frame is trimmed or merged, and each animation starts a row",
            |value| value.parse(scalar::boolean) => options.grid;
        pub(crate) columns: NonZeroU32 = "columns" "N", &[RENDER, BOARD, Use::Output], Takes::Number,
            "A plain grid with this many cells in a row",
            |value| value.parse(scalar::columns) => options.columns;
        pub(crate) padding: u32 = "padding" "PIXELS", FILES, Takes::Number,
            "The gap between cells and round the page [default: 2]",
            |value| value.parse(|typed| scalar::whole(typed, 0..=256)) => options.padding;
        pub(crate) page_size: u32 = "page-size" "PIXELS", FILES, Takes::Quantity,
            "The longest side of a page [default: 4096]",
            |value| value.parse(scalar::page_size) => options.page_size;
    }
}

fn read_font(value: Input) -> Result<Font> {
    let path = value.path()?;
    let not_a_font = || error!("{} is not a TrueType or OpenType font", path.display());
    let bytes = value.reader.bytes(&path, &limits::FILE_BYTES);
    bytes.and_then(|bytes| Font::from_bytes(bytes).ok_or_else(not_a_font)).map_err(|error| value.blame(error))
}
