//! Files and flags become checked values, or errors that say where and why.

mod block;
pub mod clip;
mod document;
mod format;
pub mod limits;
pub mod manifest;
mod montage;
pub mod names;
mod options;
mod outline;
mod preset;
mod reader;
pub mod scalar;
mod settings;
pub mod skin;
mod suite;
mod target;
mod value;

pub use document::Document;
pub use format::{Atlas, Format, ImageFormat, MovieFormat, PixelFormat, VideoFormat};
pub use montage::Montage;
pub use options::{Opt, Use};
pub use preset::{PRESETS, Preset};
pub use reader::{Reader, STDIO};
pub use settings::{BoardKind, Settings, View};
pub use suite::{Command, Suite};
pub use target::Target;
