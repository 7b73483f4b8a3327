//! Compares the files that an export would write with stored ones.

mod compare;
mod decode;
mod diagnose;
mod footage;
mod leftovers;
mod motion;
mod release;
mod report;
mod summary;
mod verdict;

pub use compare::Checker;
pub use diagnose::Difference;
#[cfg(any(fuzzing, test))]
pub use diagnose::diagnose;
pub use leftovers::{golden_folders, stray_images};
#[cfg(any(fuzzing, test))]
pub use motion::Motion;
pub use release::ATTRIBUTES_COMMENT;
pub use report::Report;
pub use verdict::Verdict;
