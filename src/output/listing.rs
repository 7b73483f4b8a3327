//! Passes files on to another sink, and lists them in a manifest at the end.

use std::collections::BTreeSet;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use super::claim::{Claim, Owner};
use super::manifest;
use super::record::Record;
use super::sink::{Origin, Sink};
use crate::error::{Result, error};
use crate::formats::Spool;
use crate::lock::lock;

pub struct Listing<'a> {
    sink: &'a dyn Sink,
    paths: Mutex<BTreeSet<PathBuf>>,
}

impl<'a> Listing<'a> {
    pub fn new(sink: &'a dyn Sink) -> Self {
        Self { sink, paths: Mutex::default() }
    }

    fn add(&self, path: &Path) -> Result<()> {
        let is_new = lock(&self.paths).insert(path.into());
        if is_new { Ok(()) } else { Err(error!("two outputs have the path {}", path.display())) }
    }

    /// Suites that share a folder share its manifest, which lists the files of them all.
    pub fn finish(self, claim: &Claim) -> Result<()> {
        let mut paths = std::mem::take(&mut *lock(&self.paths));
        let is_another_suite = |owner: &Owner| matches!(owner, Owner::Suite(_)) && !claim.owns(owner);
        paths.extend(
            Record::read(&claim.folder)?
                .files(is_another_suite)
                .map(|name| claim.folder.join(name))
                .filter(|path| path.exists()),
        );
        let names: Vec<_> = paths.iter().map(|path| claim.name_of(path)).collect();
        let path = claim.folder.join(manifest::FILE_NAME);
        self.sink.stream(&claim.on_manifest(), &path, &mut |out| manifest::write(out, &names, |_| Ok(())))
    }
}

impl Sink for Listing<'_> {
    fn put(&self, claim: &Claim, path: &Path, bytes: &[u8], origin: Option<Origin>) -> Result<()> {
        self.add(path)?;
        self.sink.put(claim, path, bytes, origin)
    }

    fn stream(
        &self,
        claim: &Claim,
        path: &Path,
        write: &mut dyn FnMut(&mut dyn Spool) -> io::Result<()>,
    ) -> Result<()> {
        self.add(path)?;
        self.sink.stream(claim, path, write)
    }

    fn write_external(&self, claim: &Claim, path: &Path, write: &dyn Fn(&Path) -> Result<()>) -> Result<()> {
        self.add(path)?;
        self.sink.write_external(claim, path, write)
    }
}
