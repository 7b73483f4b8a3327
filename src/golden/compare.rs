//! The sink that compares instead of writing.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard};
use std::{fs, io};

use super::diagnose::{Difference, diagnose};
use super::leftovers::left_over;
use super::report::{Images, Report};
use crate::error::Result;
use crate::export::{Origin, Sink, relative_name};
use crate::lock::lock;

pub struct Failure {
    pub path: PathBuf,
    pub origin: Option<Origin>,
    pub difference: Difference,
    pub images: Option<Images>,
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

pub struct Checker<'a> {
    inputs: &'a BTreeSet<PathBuf>,
    accepts_other_encodings: bool,
    report: Option<&'a Report<'a>>,
    checked: Mutex<Vec<PathBuf>>,
    failures: Mutex<BTreeMap<PathBuf, Failure>>,
}

impl<'a> Checker<'a> {
    pub fn new(
        inputs: &'a BTreeSet<PathBuf>,
        accepts_other_encodings: bool,
        report: Option<&'a Report<'a>>,
    ) -> Self {
        Self {
            inputs,
            accepts_other_encodings,
            report,
            checked: Mutex::default(),
            failures: Mutex::default(),
        }
    }

    fn fail(&self, failure: Failure) {
        lock(&self.failures).insert(failure.path.clone(), failure);
    }

    fn checked(&self) -> MutexGuard<'_, Vec<PathBuf>> {
        lock(&self.checked)
    }

    /// For a folder of goldens that has no manifest, once all have been checked.
    pub fn expect_no_other_images(&self, folder: &Path) {
        let names: Vec<_> = self.checked().iter().map(|path| relative_name(path, folder)).collect();
        self.find_left_overs(folder, &names);
    }

    fn find_left_overs(&self, folder: &Path, names: &[String]) {
        for path in left_over(folder, names, self.inputs) {
            self.fail(Failure { path, origin: None, difference: Difference::LeftOver, images: None });
        }
    }

    pub fn verdict(self) -> Verdict {
        let checked = self.checked().len();
        let mut failures: Vec<_> = std::mem::take(&mut *lock(&self.failures)).into_values().collect();
        failures.sort_by_key(|failure| {
            let time = failure.origin.map(|origin| origin.time);
            (time.is_none(), time, matches!(failure.difference, Difference::Content { .. }))
        });
        Verdict { checked, failures }
    }
}

impl Sink for Checker<'_> {
    fn put(&self, path: &Path, bytes: &[u8], origin: Option<Origin>) -> Result<()> {
        self.checked().push(path.into());
        let (difference, evidence) = match fs::read(path) {
            Ok(stored) if stored == bytes => return Ok(()),
            Ok(stored) => diagnose(&stored, bytes),
            Err(cause) if cause.kind() == io::ErrorKind::NotFound => (Difference::Missing, None),
            Err(cause) => (Difference::Unreadable { reason: cause.to_string() }, None),
        };
        if difference != Difference::Encoding || !self.accepts_other_encodings {
            let images = self
                .report
                .zip(evidence)
                .map(|(report, evidence)| report.save(path, &evidence))
                .transpose()?;
            self.fail(Failure { path: path.into(), origin, difference, images });
        }
        Ok(())
    }

    /// Another program's bytes are not ours to vouch for.
    fn produce(&self, _: &Path, _: &dyn Fn(&Path) -> Result<()>) -> Result<()> {
        Ok(())
    }

    fn close_folder(&self, folder: &Path, names: &[String]) -> Result<()> {
        self.find_left_overs(folder, names);
        Ok(())
    }
}
