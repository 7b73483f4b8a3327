//! Options meet their source: each output is resolved and checked before any is written.

mod board;
mod command;
mod document;
mod favicon;
mod format_choice;
mod frame_list;
mod library;
mod matrix;
mod option;
mod options;
mod plan;
mod product;
pub mod resolve;
mod run;
mod schema;
mod suite;

pub use command::{Command, Use};
pub use document::Document;
pub use favicon::Favicon;
pub use options::{OPTIONS, Row, Settings};
pub use plan::{Plan, Planner};
pub use product::{Job, Product};
pub use run::{Progress, Silence, rehearse, run_job, run_plan};
pub use schema::SCHEMAS;
