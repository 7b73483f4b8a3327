//! What a check found.

use std::path::PathBuf;
use std::sync::Arc;

use super::diagnose::Difference;
use super::release::OtherRelease;
use crate::output::Origin;

pub struct Failure {
    pub path: PathBuf,
    pub target: Arc<str>,
    pub origin: Option<Origin>,
    pub difference: Difference,
}

pub struct Verdict {
    /// Each target, in the order given, with how many files it would write.
    pub targets: Vec<(Arc<str>, usize)>,
    /// In time order; those with no time come last.
    pub failures: Vec<Failure>,
    /// If one wrote goldens that have changed.
    pub other_release: Option<OtherRelease>,
    /// Someone has edited a golden, so an update alone would not replace it.
    pub needs_force: bool,
}

impl Failure {
    pub fn is_a_change(&self) -> bool {
        !matches!(self.difference, Difference::Missing | Difference::LeftOver)
    }
}

impl Verdict {
    /// How many files this run would write.
    pub fn checked(&self) -> usize {
        self.targets.iter().map(|(_, files)| files).sum()
    }

    pub fn count(&self, kind: &Difference) -> usize {
        self.failures.iter().filter(|failure| failure.difference == *kind).count()
    }

    /// Whether there was nothing to compare, which must not pass for agreement.
    pub fn is_empty(&self) -> bool {
        self.count(&Difference::Missing) == self.checked()
    }
}
