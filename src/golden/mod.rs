//! Compares the files that an export would write with stored ones.

mod compare;
mod decode;
mod diagnose;
mod leftovers;
mod report;

pub use compare::{Checker, Failure, Verdict};
pub use diagnose::Difference;
pub use leftovers::{golden_folders, stray_images};
pub use report::Report;
