//! Options meet their source: each output is resolved and checked before any is written.

#[cfg(feature = "cli")]
mod board;
mod command;
mod document;
#[cfg(feature = "cli")]
mod favicon;
mod format_choice;
#[cfg(feature = "cli")]
mod frame_list;
mod labels;
mod library;
mod matrix;
mod option;
mod options;
#[cfg(feature = "cli")]
mod plan;
#[cfg(feature = "cli")]
mod product;
pub mod resolve;
#[cfg(feature = "cli")]
mod run;
#[cfg(feature = "cli")]
mod schema;
#[cfg(feature = "cli")]
mod set;
mod source;
mod suite;
mod times;

pub use command::{Command, Use, WRITERS};
pub use document::Document;
#[cfg(feature = "cli")]
pub use favicon::Favicon;
pub use options::{OPTIONS, Row, Settings};
#[cfg(feature = "cli")]
pub use plan::{Plan, Planner};
#[cfg(feature = "cli")]
pub use product::{Job, Product};
#[cfg(feature = "cli")]
pub use run::{Progress, Silence, rehearse, run_job, run_plan};
#[cfg(feature = "cli")]
pub use schema::SCHEMAS;
