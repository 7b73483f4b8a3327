//! The sink that compares instead of writing.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::{fs, io};

use rayon::prelude::*;

use super::diagnose::{Difference, diagnose};
use super::leftovers::left_over;
use super::release::OtherRelease;
use super::report::Report;
use super::verdict::{Failure, Verdict};
use crate::error::Result;
use crate::lock::lock;
use crate::output::{Claim, Origin, Record, Records, Sink};

pub struct Checker<'a> {
    inputs: &'a BTreeSet<PathBuf>,
    accepts_other_encodings: bool,
    report: Option<&'a Report<'a>>,
    /// With their targets.
    checked: Mutex<BTreeMap<PathBuf, Arc<str>>>,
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

    /// `files` are the stored one and the new one.
    fn fail(&self, failure: Failure, files: [Option<&[u8]>; 2]) -> Result<()> {
        self.report.map_or(Ok(()), |report| report.save(&failure, files))?;
        lock(&self.failures).insert(failure.path.clone(), failure);
        Ok(())
    }

    pub fn verdict(self, claims: &[&Claim]) -> Result<Verdict> {
        let (checked, mut known) =
            (std::mem::take(&mut *lock(&self.checked)), std::mem::take(&mut *lock(&self.passed_over)));
        known.extend(checked.keys().cloned());
        let folders = claims.iter().map(|&claim| (&*claim.folder, claim));
        let by_place = BTreeMap::from_iter(folders.chain(claims.iter().map(|&claim| (&*claim.named, claim))));
        let claim_of =
            |path: &Path| path.ancestors().find_map(|place| by_place.get(place)).or(claims.last()).copied();
        left_over(claims, &known, self.inputs)?.into_par_iter().try_for_each(|path| {
            let target = claim_of(&path).map(|claim| claim.target.clone()).unwrap_or_default();
            let stored = self.report.and_then(|_| path.is_file().then(|| fs::read(&path).ok())?);
            self.fail(
                Failure { path, target, origin: None, difference: Difference::LeftOver },
                [stored.as_deref(), None],
            )
        })?;
        let mut failures: Vec<_> = std::mem::take(&mut *lock(&self.failures)).into_values().collect();
        failures.sort_by_key(|failure| {
            let time = failure.origin.map(|origin| origin.time);
            (time.is_none(), time, matches!(failure.difference, Difference::Content { .. }))
        });

        let mut counts = BTreeMap::from_iter(claims.iter().map(|claim| (&claim.target, 0)));
        checked.values().for_each(|target| *counts.entry(target).or_default() += 1);
        let in_order = claims.iter().map(|claim| &claim.target).chain(checked.values());
        let targets = in_order.filter_map(|target| Some((target.clone(), counts.remove(target)?))).collect();

        let changed = failures
            .iter()
            .filter(|failure| failure.is_a_change() && failure.difference != Difference::LineEndings);
        let changed =
            Vec::from_iter(changed.filter_map(|failure| Some((claim_of(&failure.path)?, &*failure.path))));
        let (other_release, needs_force) =
            (OtherRelease::find(changed.iter().copied()), has_edited(&changed));
        Ok(Verdict { targets, failures, other_release, needs_force })
    }
}

impl Sink for Checker<'_> {
    fn put(&self, claim: &Claim, path: &Path, bytes: &[u8], origin: Option<Origin>) -> Result<()> {
        if claim.is_optional(path) && path.exists() && !is_recorded(claim, path)? {
            lock(&self.passed_over).insert(path.into());
            return Ok(());
        }
        lock(&self.checked).insert(path.into(), claim.target.clone());
        let stored = fs::read(path);
        let difference = match &stored {
            Ok(stored) if stored == bytes => None,
            Ok(stored) => Some(diagnose(stored, bytes))
                .filter(|found| *found != Difference::Encoding || !self.accepts_other_encodings),
            Err(cause) if cause.kind() == io::ErrorKind::NotFound => Some(Difference::Missing),
            Err(cause) => Some(Difference::Unreadable { reason: cause.to_string() }),
        };
        let Some(difference) = difference else {
            self.report
                .zip(origin)
                .into_iter()
                .for_each(|(report, origin)| report.note_a_match(path, origin));
            return Ok(());
        };
        self.fail(
            Failure { path: path.into(), target: claim.target.clone(), origin, difference },
            [stored.as_deref().ok(), Some(bytes)],
        )
    }

    /// Another program's bytes differ from one machine to the next.
    fn write_external(&self, _: &Claim, path: &Path, _: &dyn Fn(&Path) -> Result<()>) -> Result<()> {
        lock(&self.passed_over).insert(path.into());
        Ok(())
    }
}

fn has_edited(changed: &[(&Claim, &Path)]) -> bool {
    let (mut records, mut by_folder) = (Records::default(), BTreeMap::new());
    changed.iter().filter(|(claim, path)| claim.named != *path).any(|&(claim, path)| {
        let record = by_folder
            .entry(&claim.folder)
            .or_insert_with(|| Record::for_claim(claim, &mut records).unwrap_or_default());
        !record.vouches_for(&claim.name_of(path), path)
    })
}

fn is_recorded(claim: &Claim, path: &Path) -> Result<bool> {
    let (record, name) = (Record::for_claim(claim, &mut Records::default())?, claim.name_of(path));
    Ok(record.files(|owner| claim.owns(owner)).any(|own| own == name))
}
