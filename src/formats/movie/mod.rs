//! Frames of pixels in one file.

pub mod apng;
pub mod budget;
pub mod gif;
#[cfg(feature = "webp")]
pub mod libwebp;
mod palette;
mod patches;
mod rate;
pub mod rgba;
mod soundtrack;
pub mod video;
#[cfg(feature = "webp")]
pub mod webp;

mod yuv;
