//! Settings meet their source: precedence is applied and everything is checked, before anything is written.

mod animation;
mod plan;
mod product;
mod schedule;
mod stage;

pub use animation::Animation;
pub use plan::{Plan, Planner};
pub use product::{Command, Job, Product, Reel};
pub use schedule::Schedule;
pub use stage::Stage;
