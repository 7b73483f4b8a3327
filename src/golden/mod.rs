//! Compares the files that an export would write with stored ones.

mod compare;
mod decode;
mod diagnose;
mod leftovers;
mod report;
mod verdict;

pub use compare::Checker;
pub use diagnose::Difference;
pub use leftovers::{golden_folders, stray_images};
pub use report::Report;
pub use verdict::{Failure, Verdict};
