//! A rehearsal that finds out which of other people's files an output would really change.

use std::collections::BTreeSet;
use std::io::{self, BufWriter, Seek};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use super::checksum::Checksum;
use super::claim::Claim;
use super::sink::{Origin, Sink};
use crate::error::{Error, Result, error};
use crate::formats::Spool;
use crate::lock::lock;

/// A sink that writes nothing.
pub struct Audit {
    foreign: BTreeSet<PathBuf>,
    in_the_way: Mutex<BTreeSet<PathBuf>>,
}

impl Audit {
    pub fn new(foreign: BTreeSet<PathBuf>) -> Self {
        Self { foreign, in_the_way: Mutex::default() }
    }

    pub fn verdict(self) -> Result<()> {
        let in_the_way = Vec::from_iter(std::mem::take(&mut *lock(&self.in_the_way)));
        if in_the_way.is_empty() { Ok(()) } else { Err(refusal(&in_the_way)) }
    }

    fn compare(&self, path: &Path, fresh: impl FnOnce() -> Result<Option<Checksum>>) -> Result<()> {
        if self.foreign.contains(path) && fresh()?.is_none_or(|fresh| Checksum::of_file(path) != Some(fresh))
        {
            lock(&self.in_the_way).insert(path.into());
        }
        Ok(())
    }
}

pub fn refusal(paths: &[PathBuf]) -> Error {
    let (files, them) = if paths.len() == 1 { ("a file", "it") } else { ("files", "them") };
    error!("this would replace {files} that this output did not write, or that someone has changed since")
        .listing(paths)
        .help(format!("move {them}, write somewhere else, or pass --force to replace {them}"))
}

impl Sink for Audit {
    fn put(&self, _: &Claim, path: &Path, bytes: &[u8], _: Option<Origin>) -> Result<()> {
        self.compare(path, || Ok(Some(Checksum::of(bytes))))
    }

    fn stream(
        &self,
        _: &Claim,
        path: &Path,
        write: &mut dyn FnMut(&mut dyn Spool) -> io::Result<()>,
    ) -> Result<()> {
        let failed = |cause| Error::io("write in", &std::env::temp_dir(), &cause);
        self.compare(path, || {
            let mut spool = BufWriter::new(tempfile::tempfile().map_err(failed)?);
            write(&mut spool).map_err(failed)?;
            spool.rewind().and_then(|()| Checksum::of_stream(spool.get_ref())).map(Some).map_err(failed)
        })
    }

    /// Another program's bytes differ from run to run.
    fn write_external(&self, _: &Claim, path: &Path, _: &dyn Fn(&Path) -> Result<()>) -> Result<()> {
        self.compare(path, || Ok(None))
    }
}
