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
//! The library never prints, and reads only the files that it is given or that they name.

#[doc(hidden)]
pub mod cli;
mod color;
mod draw;
mod engine;
mod error;
mod export;
#[cfg(any(fuzzing, test))]
pub mod fuzzing;
mod golden;
mod input;
mod job;
mod limits;
mod lock;
mod math;
mod output;
mod paths;
pub mod playback;
mod player;
mod source;
mod time;

pub use color::{Rgb, Rgba};
pub use draw::{Picture, Size};
pub use engine::{Face, Paper, Shape, Skin, State};
pub use error::{Error, Result};
pub use input::{Montage, Settings, View};
pub use job::Animation;
pub use time::{Rate, Time};

/// What [`Animation::frame`] gives.
pub mod geometry {
    pub use crate::engine::{Arc, Badge, Dot, Eye, Frame, Side, Tip};
    pub use crate::math::{Affine, Point};
}
