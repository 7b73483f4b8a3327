//! Draws a morphing blob avatar at exact times, as geometry, SVG or pixels.
//!
//! ```
//! use botctl::{Animation, Montage, Settings, Size, Time};
//!
//! let montage = Montage::parse("[[block]]\nstate = 'alert'")?;
//! let mut settings = Settings::default();
//! settings.size = Size::new(128, 128);
//! let animation = Animation::new(montage, &settings)?;
//!
//! let time = Time::from_millis(1200);
//! assert!(animation.svg(time).starts_with("<svg"));
//! assert_eq!(animation.picture(time).to_rgba().len(), 128 * 128 * 4);
//! # Ok::<(), botctl::Error>(())
//! ```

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
mod math;
pub mod playback;
mod player;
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
