//! Files and flags become checked values, or errors that say where and why.

mod document;
mod format;
pub mod limits;
pub mod manifest;
mod montage;
pub mod names;
mod options;
mod reader;
pub mod scalar;
mod settings;
pub mod skin;
mod target;
mod value;

pub use document::Document;
pub use format::{Format, ImageFormat};
pub use montage::Montage;
pub use options::{OPTIONS, Opt, Use};
pub use reader::{Reader, STDIO};
pub use settings::{Settings, View};
pub use target::Target;
