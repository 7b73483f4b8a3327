//! One folder's record while a run adds to it.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use super::checksum::Checksum;
use super::claim::{Claim, Owner};
use super::record::{self, Basis, Entry, Record};
use super::{turn, whole_file};
use crate::lock::lock;

pub struct Ledger {
    pub folder: PathBuf,
    /// As the run found it.
    pub before: Record,
    /// The files that this run has delivered. One with no entry keeps those that it had.
    delivered: Mutex<BTreeMap<String, Option<Entry>>>,
    appender: Mutex<Option<File>>,
    /// A run in thousands of folders cannot keep a file open in each.
    stays_open: bool,
}

impl Ledger {
    pub fn new(folder: PathBuf, before: Record, stays_open: bool) -> Self {
        Self { folder, before, delivered: Mutex::default(), appender: Mutex::default(), stays_open }
    }

    /// The claim's own entry for the bytes that a file holds, whose checksum is `found`.
    pub fn own_entry(&self, claim: &Claim, path: &Path, found: Checksum) -> Option<&Entry> {
        let own =
            || self.before.entries(&claim.name_of(path)).iter().filter(|entry| claim.owns(&entry.owner));
        let with = |checksum| own().filter(|entry| entry.xxh64 == checksum).min_by_key(|entry| entry.basis);
        with(found).or_else(|| own().next().and_then(|_| with(Checksum::without_returns(path)?)))
    }

    /// Comes before the file does, so that however the run ends, the record knows all that it wrote.
    pub fn enter(&self, name: String, entry: Entry) -> io::Result<()> {
        if !self.before.entries(&name).contains(&entry) {
            let mut line = Vec::with_capacity(256);
            entry.write_line(&name, &mut line);
            let mut appender = lock(&self.appender);
            let mut file = appender.take().map_or_else(|| self.open(), Ok)?;
            file.write_all(&line)?;
            *appender = self.stays_open.then_some(file);
        }
        lock(&self.delivered).insert(name, Some(entry));
        Ok(())
    }

    fn open(&self) -> io::Result<File> {
        let mut file = turn::open_own(&self.folder.join(record::FILE_NAME))?;
        // The last line may have been cut short.
        let start = if file.metadata()?.len() == 0 { record::HEADER } else { "\n" };
        file.write_all(start.as_bytes()).map(|()| file)
    }

    /// Counts a file as delivered without touching it.
    pub fn keep(&self, name: String) {
        lock(&self.delivered).insert(name, None);
    }

    pub fn leave_to_user(&self, name: String) {
        let entry =
            Entry { owner: Owner::User, xxh64: Checksum::of(&[]), basis: Basis::Written, release: None };
        lock(&self.delivered).insert(name, Some(entry));
    }

    pub fn delivered(&self) -> Vec<String> {
        lock(&self.delivered).keys().cloned().collect()
    }

    /// Writes the record afresh from `kept`, what still holds of the one before, and what was delivered.
    pub fn close(&self, mut kept: Record) -> io::Result<()> {
        lock(&self.appender).take();
        for (name, delivered) in lock(&self.delivered).iter() {
            let Some(new) = delivered else { continue };
            let entries = kept.0.entry(name.clone()).or_default();
            // Another suite that wrote the same bytes still needs the file.
            let is_shared = |old: &Entry| matches!(old.owner, Owner::Suite(_)) && old.basis != Basis::Listed;
            entries.retain(|old| old.owner != new.owner && old.xxh64 == new.xxh64 && is_shared(old));
            entries.push(new.clone());
            entries.sort();
        }
        kept.0.retain(|_, entries| !entries.is_empty());
        let (path, text) = (self.folder.join(record::FILE_NAME), kept.to_text());
        match path.symlink_metadata().ok() {
            Some(_) if kept.0.is_empty() => fs::remove_file(path),
            None if kept.0.is_empty() => Ok(()),
            Some(_) if Checksum::of_file(&path) == Some(Checksum::of(&text)) => Ok(()),
            existing => whole_file::write(&path, existing.as_ref(), &text),
        }
    }
}
