//! Draws a morphing blob avatar at exact times, as geometry, SVG or pixels.
//!
//! Load a [`Montage`], compile it with some [`Settings`] into an [`Animation`], and ask that for any time:
//!
//! ```
//! use botctl::{Animation, Montage, Settings};
//!
//! let montage = Montage::parse("[[block]]\nstate = 'alert'")?;
//! let settings = Settings::default().with("skin", "mint")?.with("size", "128")?;
//! let animation = Animation::new(montage, &settings)?;
//!
//! let time = "1.2s".parse()?;
//! assert!(animation.svg(time).starts_with("<svg"));
//! assert_eq!(animation.picture(time).to_rgba().len(), 128 * 128 * 4);
//! assert_eq!(animation.frame(time).dots.len(), 1);
//! # Ok::<(), botctl::Error>(())
//! ```
//!
//! Or build one from [`Block`]s, give it a [`Style`], and encode it in any [`Format`]:
//!
//! ```
//! use botctl::{Animation, Block, Format, Montage, State};
//!
//! let montage = Montage::new([Block::of_state(State::Wink), Block::of_state(State::Idle)])?;
//! let mut lottie = Vec::new();
//! Animation::with_style(montage, Format::LOTTIE.style())?.encode(Format::LOTTIE, &mut lottie)?;
//! assert!(lottie.starts_with(b"{"));
//! # Ok::<(), botctl::Error>(())
//! ```
//!
//! The library never prints, and reads only the files that it is given or that they name.

// Some of what the modules offer is there only for the commands, or for WebP.
#![cfg_attr(not(all(feature = "cli", feature = "webp")), allow(dead_code, unused_imports))]

mod animation;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
mod color;
mod draw;
mod engine;
mod error;
mod formats;
#[cfg(all(feature = "cli", any(fuzzing, test)))]
pub mod fuzzing;
#[cfg(feature = "cli")]
mod golden;
mod gradient;
mod job;
mod limits;
mod lock;
mod math;
#[cfg(feature = "cli")]
mod output;
mod paths;
mod pipe;
mod place;
pub mod playback;
#[cfg(feature = "cli")]
mod player;
mod read;
mod source_text;
mod temporary;
mod time;

pub use animation::{Anchor, Animation, Block, Clip, Keyframes, Montage, Style, View};
pub use color::{Rgb, Rgba};
pub use draw::{CaptionSize, Picture, Size};
pub use engine::{Face, Look, Name, NumberChannel, Paper, Pivot, Rings, Shape, Skin, State, channel};
pub use error::{Error, ErrorKind, Result, Warning};
pub use formats::{Atlas, Files, Format, Options};
pub use gradient::{Gradient, Paint};
pub use job::Settings;
pub use place::Place;
pub use time::{Rate, Time};

/// What [`Animation::frame`] gives.
pub mod geometry {
    pub use crate::engine::{Arc, Badge, Dot, Eye, Frame, Side, Tip};
    pub use crate::math::{Affine, Point};
}
