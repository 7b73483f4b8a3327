//! Removes what an output wrote before and no longer does, and nothing else.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use super::checksum::Checksum;
use super::claim::{Claim, Owner};
use super::ledger::Ledger;
use super::record::{Basis, Record};
use crate::temporary;

use crate::error::{Error, Result};
use crate::paths::{folder_of, resolved};

#[derive(Default)]
pub struct Pruned {
    pub removed: usize,
    /// No longer written, but nothing shows that botctl wrote what they hold.
    pub stale: Vec<PathBuf>,
    /// No longer written, and changed since by someone else, whose they now are.
    pub edited: Vec<PathBuf>,
}

/// Gives what still holds of the ledger's earlier record. `claims` are all the run's in its folder.
pub fn prune(
    ledger: &Ledger,
    claims: &[&Claim],
    is_input: impl Fn(&Path) -> bool,
    pruned: &mut Pruned,
) -> Result<Record> {
    if ledger.before.is_empty() {
        return Ok(Record::default());
    }
    let (mut record, root) = (ledger.before.clone(), resolved(&ledger.folder));
    let delivered: BTreeSet<_> = ledger.delivered().into_iter().collect();
    let by_folded_name: BTreeMap<_, _> = delivered.iter().map(|name| (name.to_lowercase(), name)).collect();
    let owners: BTreeSet<_> = record.0.values().flatten().map(|entry| entry.owner.clone()).collect();
    let claims: BTreeMap<_, _> = claims.iter().map(|&claim| (&claim.owner, claim)).collect();
    let claim_of =
        |owner: &Owner| claims.get(owner).or_else(|| claims.values().find(|claim| claim.owns(owner)));
    let own: BTreeMap<_, _> = owners.iter().filter_map(|owner| Some((owner, *claim_of(owner)?))).collect();

    let mut emptied = BTreeSet::new();
    for (name, entries) in record.0.iter_mut().filter(|(name, _)| !delivered.contains(*name)) {
        let path = ledger.folder.join(name);
        let Some(claim) = entries.iter().find_map(|entry| own.get(&entry.owner)) else {
            entries.retain(|_| path.exists());
            continue;
        };
        // Where letter case is ignored, a name that was only respelled is still the new file's.
        let is_respelled = by_folded_name
            .get(&name.to_lowercase())
            .is_some_and(|new| same_file::is_same_file(&path, ledger.folder.join(new)).unwrap_or(false));
        let is_in_reach = path.symlink_metadata().is_ok_and(|found| found.is_file())
            && resolved(folder_of(&path)).starts_with(&root);
        entries.retain(|entry| !own.contains_key(&entry.owner));
        if !is_in_reach || is_respelled || is_input(&path) || !entries.is_empty() {
            continue;
        }
        match Checksum::of_file(&path).and_then(|found| ledger.own_entry(claim, &path, found)) {
            Some(entry) if entry.basis == Basis::Written => {
                emptied.extend(
                    Path::new(name)
                        .ancestors()
                        .skip(1)
                        .filter(|parent| parent.file_name().is_some())
                        .map(|parent| ledger.folder.join(parent)),
                );
                fs::remove_file(&path).map_err(|cause| Error::io("remove", &path, &cause))?;
                pruned.removed += 1;
            }
            Some(entry) => {
                entries.push(entry.clone());
                pruned.stale.push(path);
            }
            None => pruned.edited.push(path),
        }
    }
    for subfolder in emptied.iter().rev() {
        temporary::sweep(subfolder);
        // It stays if anything is left in it.
        let _ = fs::remove_dir(subfolder);
    }
    Ok(record)
}
