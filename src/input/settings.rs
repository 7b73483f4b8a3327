//! Everything that flags, a montage's `[output]` or a suite's target can set.

use std::fmt;
use std::path::PathBuf;
use std::sync::Arc;

use super::format::{Atlas, Format};
use super::preset::Preset;
use super::{names, scalar};
use crate::color::{Rgb, Rgba};
use crate::draw::Size;
use crate::draw::text::Font;
use crate::engine::{Face, Paper, Shape, Skin, State};
use crate::error::{Result, error};
use crate::playback::{Easing, Mode, Speed};
use crate::time::{Rate, Time};

/// How much of the space round the avatar is in the picture.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum View {
    /// ±158 units: room for the rings.
    Stage,
    /// ±125 units: a round profile crop spares every shape.
    Avatar,
    /// ±108 units, or more if the shape needs it.
    Icon,
    /// The tightest that holds every frame.
    Fit,
    /// This many units from the centre to the nearer edge.
    HalfWidth(u32),
}

impl View {
    pub(crate) fn parse(typed: &str) -> Result<Self> {
        if scalar::number(typed).is_ok() {
            return scalar::whole(typed, 1..=10_000).map(Self::HalfWidth);
        }
        names::choose(
            "view",
            typed,
            &[("stage", Self::Stage), ("avatar", Self::Avatar), ("icon", Self::Icon), ("fit", Self::Fit)],
        )
    }
}

impl fmt::Display for View {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Stage => f.write_str("stage"),
            Self::Avatar => f.write_str("avatar"),
            Self::Icon => f.write_str("icon"),
            Self::Fit => f.write_str("fit"),
            Self::HalfWidth(units) => units.fmt(f),
        }
    }
}

/// What a board shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BoardKind {
    States,
    Shapes,
    Expressions,
    Colors,
}

impl BoardKind {
    pub fn parse(typed: &str) -> Result<Self> {
        let kinds = [
            ("states", Self::States),
            ("shapes", Self::Shapes),
            ("expressions", Self::Expressions),
            ("colors", Self::Colors),
        ];
        names::choose_plural("kind", typed, &kinds)
    }
}

macro_rules! settings {
    ($($(#[$doc:meta])* $visibility:vis $name:ident: $type:ty,)+) => {
        /// Choices about the output. What is `None` falls to the montage, then the skin, then the default.
        #[derive(Clone, Debug, Default)]
        pub struct Settings {
            $($(#[$doc])* $visibility $name: Option<$type>,)+
        }

        impl Settings {
            /// Fills the gaps from `fallback`.
            pub(crate) fn or(self, fallback: &Self) -> Self {
                Self { $($name: self.$name.or_else(|| fallback.$name.clone()),)+ }
            }
        }
    };
}

settings! {
    /// Replaces the montage's skin.
    pub skin: Skin,
    /// Replaces the opening shape.
    pub shape: Shape,
    /// Replaces the opening colour.
    pub color: Rgb,
    /// Replaces the opening expression.
    pub expression: Face,
    /// What the eyes show.
    pub paper: Paper,
    /// Picks the blink schedule and the drift.
    pub seed: u32,
    /// Default: 512 × 512.
    pub size: Size,
    /// Default: [`View::Stage`].
    pub view: View,
    /// Default: transparent.
    pub background: Rgba,
    /// Makes the animation join itself, so that it can repeat with no jump. Default: off.
    pub looped: bool,
    pub(crate) file: PathBuf,
    pub(crate) cycle: String,
    pub(crate) states: Vec<State>,
    pub(crate) duration: Time,
    pub(crate) fps: Rate,
    pub(crate) from: Time,
    pub(crate) to: Time,
    pub(crate) speed: Speed,
    pub(crate) at: Vec<Time>,
    pub(crate) keyframes: bool,
    pub(crate) easing: Easing,
    pub(crate) max_gap: Time,
    pub(crate) modes: Vec<(Arc<str>, Mode)>,
    pub(crate) font: Font,
    pub(crate) format: Format,
    pub(crate) kind: BoardKind,
    pub(crate) columns: u32,
    pub(crate) atlas: Atlas,
    pub(crate) grid: bool,
    pub(crate) page_size: u32,
    pub(crate) tolerance: f64,
    pub(crate) matte: Rgb,
    pub(crate) max_bytes: u64,
    pub(crate) preset: &'static Preset,
}

impl Settings {
    /// What these settings put in place of whatever is dated 0.
    pub(crate) fn skin_overrides(&self) -> Skin {
        let Self { color, expression, paper, seed, .. } = *self;
        let parts = Skin {
            shape: self.shape.clone(),
            color,
            expression,
            paper,
            seed,
            badge: None,
            is_ready_made: false,
        };
        parts.or(self.skin.clone().unwrap_or_default())
    }

    pub(crate) fn sets_a_rate(&self) -> bool {
        self.fps.is_some() || self.from.is_some() || self.to.is_some() || self.speed.is_some()
    }

    pub(crate) fn check_times(&self) -> Result<()> {
        if self.at.is_some() && self.sets_a_rate() {
            return Err(error!(
                "`at` gives exact times, so it cannot go with `fps`, `from`, `to` or `speed`"
            ));
        }
        if self.keyframes == Some(true) && (self.at.is_some() || self.fps.is_some() || self.speed.is_some()) {
            return Err(error!("`keyframes` gives exact times, so it cannot go with `at`, `fps` or `speed`"));
        }
        Ok(())
    }

    /// Adds `more`'s states, modes and times to the ends of these.
    pub(crate) fn extend_lists(&mut self, more: &Self) {
        self.states.iter_mut().for_each(|states| states.extend(more.states.iter().flatten()));
        self.modes.iter_mut().for_each(|modes| modes.extend(more.modes.iter().flatten().cloned()));
        self.at.iter_mut().for_each(|times| times.extend(more.at.iter().flatten()));
    }
}
