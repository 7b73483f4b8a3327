//! The sink that compares instead of writing.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::{fs, io};

use super::diagnose::{Difference, diagnose};
use super::leftovers::left_over;
use super::report::Report;
use super::verdict::{Failure, Verdict};
use crate::error::Result;
use crate::lock::lock;
use crate::output::{Claim, Origin, Record, Records, Sink};

pub struct Checker<'a> {
    inputs: &'a BTreeSet<PathBuf>,
    accepts_other_encodings: bool,
    report: Option<&'a Report<'a>>,
    checked: Mutex<BTreeSet<PathBuf>>,
    /// Files of the run that are not ours to vouch for.
    passed_over: Mutex<BTreeSet<PathBuf>>,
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
            passed_over: Mutex::default(),
            failures: Mutex::default(),
        }
    }

    fn fail(&self, failure: Failure) {
        lock(&self.failures).insert(failure.path.clone(), failure);
    }

    pub fn verdict(self, claims: &[&Claim]) -> Result<Verdict> {
        let (checked, mut known) = (lock(&self.checked).len(), std::mem::take(&mut *lock(&self.passed_over)));
        known.append(&mut lock(&self.checked));
        for path in left_over(claims, &known, self.inputs)? {
            self.fail(Failure { path, origin: None, difference: Difference::LeftOver, images: None });
        }
        let mut failures: Vec<_> = std::mem::take(&mut *lock(&self.failures)).into_values().collect();
        failures.sort_by_key(|failure| {
            let time = failure.origin.map(|origin| origin.time);
            (time.is_none(), time, matches!(failure.difference, Difference::Content { .. }))
        });
        Ok(Verdict { checked, failures })
    }
}

impl Sink for Checker<'_> {
    fn put(&self, claim: &Claim, path: &Path, bytes: &[u8], origin: Option<Origin>) -> Result<()> {
        if claim.is_optional(path) && path.exists() && !is_recorded(claim, path)? {
            lock(&self.passed_over).insert(path.into());
            return Ok(());
        }
        lock(&self.checked).insert(path.into());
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

    /// Another program's bytes differ from one machine to the next.
    fn write_external(&self, _: &Claim, path: &Path, _: &dyn Fn(&Path) -> Result<()>) -> Result<()> {
        lock(&self.passed_over).insert(path.into());
        Ok(())
    }
}

fn is_recorded(claim: &Claim, path: &Path) -> Result<bool> {
    let (record, name) = (Record::for_claim(claim, &mut Records::default())?, claim.name_of(path));
    Ok(record.files(|owner| claim.owns(owner)).any(|own| own == name))
}
