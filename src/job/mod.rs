//! Settings meet their source: precedence is applied and everything is checked, before anything is written.

mod animation;
mod board;
mod favicon;
mod movie;
mod paths;
mod plan;
mod product;
mod reel;
mod render;
mod schedule;
mod sheet;
mod stage;
mod vector;

pub use animation::Animation;
pub use board::Board;
pub use favicon::{Favicon, Icon};
pub use movie::Movie;

pub use plan::{Plan, Planner};
pub use product::{Job, Product};
pub use reel::Reel;
pub use schedule::Schedule;
pub use sheet::{SHEET_PADDING, Sheet, page_path};
pub use vector::Vector;
