//! Files and typed text become model values, or errors that say where and why.

pub mod bloub_json;
mod clip;
mod clip_builder;
mod css_syntax;
mod csv;
mod digits;
pub mod ease;
pub mod font;
mod from_str;
mod keys;
mod mapping;
pub mod names;
mod paint;
mod reader;
pub mod scalar;
pub mod sound;
pub mod subtitles;
mod svg;
pub mod toml;

pub use self::csv::recording;
pub use clip_builder::{ClipBuilder, channel_mode};
pub use keys::{Key, Takes, ids, key, required, table_schema};
pub use mapping::Mapping;
pub use reader::Reader;
#[cfg(any(fuzzing, test))]
pub use svg::from_svg;
