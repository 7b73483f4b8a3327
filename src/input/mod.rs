//! Files and flags become checked values, or errors that say where and why.

mod batches;
mod block;
pub mod clip;
mod digits;
mod document;
mod expression;
mod format;

mod montage;
pub mod names;
mod options;
mod outline;
mod parse;
mod preset;
mod reader;
mod saved;
pub mod scalar;
pub mod schema;
mod settings;
pub mod shape;
pub mod skin;
mod suite;
mod syntax;
mod target;
mod value;

pub(crate) use crate::limits;
pub use crate::paths::STDIO;
pub use document::Document;
pub use format::{Atlas, Format, ImageFormat, MovieFormat, PixelFormat, VectorFormat, VideoFormat};
pub use montage::Montage;
pub use options::{Opt, Use};
pub use preset::{PRESETS, Preset};
pub use reader::Reader;
#[cfg(any(fuzzing, test))]
pub use reader::Source;
pub use saved::Cycle;
pub use settings::{BoardKind, Settings, View};
pub use suite::{Command, Suite};
pub use target::Target;
