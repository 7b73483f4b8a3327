//! A suite's folder: its jobs, then the manifest of all that they wrote.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use super::Export;
use super::manifest::Manifest;
use super::sink::{Origin, Sink, Spool};
use crate::error::{Result, error};
use crate::job::Job;
use crate::lock::lock;

impl Export<'_> {
    pub(super) fn suite(&self, folder: &Path, jobs: &[Job]) -> Result<()> {
        let recorder = Recorder::new(self.sink);
        Export { sink: &recorder, ..*self }.jobs(jobs)?;
        recorder.finish(folder)
    }
}

/// Passes files on to another sink, and lists them in a manifest at the end.
pub struct Recorder<'a> {
    sink: &'a dyn Sink,
    paths: Mutex<BTreeSet<PathBuf>>,
}

impl<'a> Recorder<'a> {
    pub fn new(sink: &'a dyn Sink) -> Self {
        Self { sink, paths: Mutex::default() }
    }

    fn record(&self, path: &Path) -> Result<()> {
        let is_new = lock(&self.paths).insert(path.into());
        if is_new { Ok(()) } else { Err(error!("two outputs have the path {}", path.display())) }
    }

    pub fn finish(self, folder: &Path) -> Result<()> {
        let paths = std::mem::take(&mut *lock(&self.paths));
        let names: Vec<_> = paths.iter().map(|path| relative_name(path, folder)).collect();
        Manifest::of_files(&names).deliver(self.sink, folder)
    }
}

/// A path within `folder`, with forward slashes on every system.
pub fn relative_name(path: &Path, folder: &Path) -> String {
    let parts = path.strip_prefix(folder).unwrap_or(path).iter().map(|part| part.to_string_lossy());
    parts.collect::<Vec<_>>().join("/")
}

impl Sink for Recorder<'_> {
    fn put(&self, path: &Path, bytes: &[u8], origin: Option<Origin>) -> Result<()> {
        self.record(path)?;
        self.sink.put(path, bytes, origin)
    }

    fn stream(&self, path: &Path, write: &mut dyn FnMut(&mut dyn Spool) -> Result<()>) -> Result<()> {
        self.record(path)?;
        self.sink.stream(path, write)
    }

    fn produce(&self, path: &Path, write: &dyn Fn(&Path) -> Result<()>) -> Result<()> {
        self.record(path)?;
        self.sink.produce(path, write)
    }

    fn open_folder(&self, folder: &Path, names: &[String]) -> Result<()> {
        self.sink.open_folder(folder, names)
    }

    fn close_folder(&self, folder: &Path, names: &[String]) -> Result<()> {
        self.sink.close_folder(folder, names)
    }
}
