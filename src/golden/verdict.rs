//! What a check found.

use std::path::PathBuf;

use serde::Serialize;

use super::diagnose::Difference;
use crate::output::Origin;

pub struct Failure {
    pub path: PathBuf,
    pub origin: Option<Origin>,
    pub difference: Difference,
    pub images: Option<Images>,
}

/// The stored picture, the new one and where they differ, relative to the report's folder.
#[derive(Clone, Serialize)]
pub struct Images {
    pub expected: String,
    pub actual: String,
    pub difference: String,
}

pub struct Verdict {
    /// How many files this run would write.
    pub checked: usize,
    /// In time order; those with no time come last.
    pub failures: Vec<Failure>,
}

impl Verdict {
    /// Whether there was nothing to compare, which must not pass for agreement.
    pub fn is_empty(&self) -> bool {
        self.failures.iter().filter(|failure| failure.difference == Difference::Missing).count()
            == self.checked
    }
}
