//! The one table of options. Flags, `[output]` keys, a suite's keys, help, schemas and [`Settings`] all come from it.

use std::num::NonZeroU32;
use std::path::PathBuf;
use std::sync::Arc;

use super::command::{BOARD_KINDS, BoardKind, Command, Use};
use super::option::{Opt, options};
use crate::animation::{Anchor, ClipTiming, Narration, Sound, Style, Subtitles, View};
use crate::color::{Rgb, Rgba};
use crate::draw::text::Font;
use crate::draw::{CaptionSize, Size};
use crate::engine::{Face, Name, Paper, Rings, Shape, Skin, State};
use crate::error::{Result, Warning, error};
use crate::formats::{ATLASES, Atlas, Format, Options, PRESETS, Preset, TOLERANCES};
use crate::gradient::Paint;

use crate::playback::{Ease, Mode, Speed};
use crate::read::toml::{Input, expression, shape, skin};
use crate::read::{Mapping, Takes, channel_mode, ease, font, ids, key, names, scalar, sound, subtitles};
use crate::time::{Rate, Time};

/// Where options go once they are settled.
pub struct Choices {
    pub style: Style,
    pub options: Options,
    pub clips: ClipTiming,
    pub narration: Narration,
    pub paint: Option<Paint>,
    pub rings: Vec<Rings>,
}

impl Settings {
    pub(super) fn narration(&self) -> Narration {
        Narration { sound: self.sound.clone(), subtitles: self.subtitles.clone() }
    }
}

impl Choices {
    /// Moves the paint and the rings, which have several spellings, into the style.
    pub fn settle_paints(&mut self, chosen: &Settings) -> Result<()> {
        if !self.rings.is_empty() {
            self.style.overrides.rings = Some(joined(&self.rings)?);
        }
        let paint = chosen.color.map(Into::into).or(self.paint.take());
        paint.into_iter().for_each(|paint| self.style.overrides.set_paint(paint));
        Ok(())
    }
}

fn joined(rings: &[Rings]) -> Result<Rings> {
    let colors = |rings: &Rings| match rings {
        Rings::Colors(colors) => Ok(colors.clone()),
        other => Err(error!("`{other}` cannot be in a list of colours for `rings`")),
    };
    match rings {
        [only] => Ok(only.clone()),
        _ => Ok(Rings::Colors(rings.iter().map(colors).collect::<Result<Vec<_>>>()?.concat().into())),
    }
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
const NARRATED: &[Use] = &[PLAY, RENDER, STILL, SAMPLE];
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
        pub(crate) sound: Sound = "audio" "FILE", NARRATED, Takes::Path,
            "WAV, FLAC, MP3, Ogg Vorbis or M4A: it moves the avatar, and goes into a video. Alone, it plays `speaking`",
            sound::read => narration.sound;
        pub(crate) subtitles: Subtitles = "subtitles" "FILE", NARRATED, Takes::Path,
            "An SRT or WebVTT file, shown as captions",
            subtitles::read => narration.subtitles;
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
        pub(crate) place: Anchor = "place" "SIDE", &[RENDER, STILL, Use::Output], Takes::Ids(|| ids(names::ANCHORS)),
            "Where the avatar stands: left, right, top, bottom, a corner such as top-left, or center [default: center]",
            |value| value.parse(names::anchor) => style.place;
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
        pub(crate) easing: Ease = "easing" "EASING", MOTION, ease::TAKES,
            "linear, cubic, smooth, hold or one of CSS's, in place of the clips' own `easing`",
            |value| value.parse(ease::parse) => clips.easing;
        pub(crate) max_gap: Time = "max-gap" "TIME", MOTION, Takes::Quantity,
            "Hold the values across any longer gap between samples",
            |value| value.parse(scalar::duration) => clips.max_gap;
        pub(crate) modes: Vec<(Arc<str>, Mode)> = "channel" "NAME=MODE", MOTION, Takes::Text,
            "A channel's mode: linear, angle, angle-shortest or hold",
            |value| Ok(vec![value.parse(channel_mode)?]), many Vec::extend => clips.modes;
        pub(crate) map: Vec<Mapping> = "map" "CHANNEL=COLUMN", MOTION, Takes::Text,
            "Take a channel, or the time, from a recording's column, such as 'look.yaw=gaze_x*57.3+5'. Other columns are then ignored",
            |value| Ok(vec![value.parse(Mapping::parse)?]), many Vec::extend;
        }
    "Captions" {
        pub(crate) fonts: Vec<Font> = "font" "FILE", MOTION, Takes::Path,
            "A TrueType or OpenType font, or FILE#FACE of a collection. Later ones, then Inter, fill its gaps",
            |value| Ok(vec![font::read(value)?]), many Vec::extend => style.captions.fonts;
        pub(crate) caption_size: CaptionSize = "caption-size" "SIZE", MOTION, Takes::Quantity,
            "In pixels, or a share of the shorter side such as 5% [default: 6.2%, less if captions are long]",
            |value| value.parse(scalar::caption_size) => style.captions.size;
        pub(crate) caption_color: Rgb = "caption-color" "COLOR", MOTION, names::COLOR,
            "The colour of the letters [default: dark or light, against the background]",
            skin::color => style.captions.color;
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
