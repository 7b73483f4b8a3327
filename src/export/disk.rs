//! The sink that writes files.

use std::collections::BTreeSet;
use std::fs::{self, Metadata};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use tempfile::NamedTempFile;

use super::sink::{Origin, Sink, Spool, in_memory};
use super::{Progress, temporary};
use crate::error::{Error, Result, error};
use crate::input::{STDIO, manifest};

pub struct Disk<'a> {
    inputs: &'a BTreeSet<PathBuf>,
    progress: &'a dyn Progress,
    ready_folders: Mutex<BTreeSet<PathBuf>>,
    files: AtomicU64,
    bytes: AtomicU64,
}

enum Destination {
    /// Stdout, a pipe or a device, which must be written to and never replaced.
    Stream,
    File {
        path: PathBuf,
        existing: Option<Metadata>,
    },
}

impl<'a> Disk<'a> {
    /// `inputs` are canonical paths that must be neither replaced nor removed.
    pub fn new(inputs: &'a BTreeSet<PathBuf>, progress: &'a dyn Progress) -> Self {
        Self { inputs, progress, ready_folders: Mutex::default(), files: 0.into(), bytes: 0.into() }
    }

    /// How many files it has taken, and their bytes.
    pub fn totals(&self) -> (u64, u64) {
        (self.files.load(Relaxed), self.bytes.load(Relaxed))
    }

    fn count(&self, bytes: u64) {
        self.files.fetch_add(1, Relaxed);
        self.bytes.fetch_add(bytes, Relaxed);
    }

    fn is_input(&self, path: &Path) -> bool {
        let same_name = |input: &PathBuf| {
            input.file_name().zip(path.file_name()).is_some_and(|(a, b)| a.eq_ignore_ascii_case(b))
        };
        self.inputs.iter().any(same_name) && path.canonicalize().is_ok_and(|path| self.inputs.contains(&path))
    }

    fn destination(&self, path: &Path) -> Result<Destination> {
        if path == STDIO {
            return Ok(Destination::Stream);
        }
        let (mut path, mut existing) = (path.to_path_buf(), fs::symlink_metadata(path).ok());
        if existing.as_ref().is_some_and(Metadata::is_symlink) {
            existing = fs::metadata(&path).ok();
            path = path.canonicalize().unwrap_or(path);
        }
        match &existing {
            Some(metadata) if !metadata.is_file() => return Ok(Destination::Stream),
            Some(_) if self.is_input(&path) => {
                return Err(error!("{} is an input, and would be overwritten", path.display()));
            }
            _ => self.prepare(folder_of(&path))?,
        }
        Ok(Destination::File { path, existing })
    }

    fn prepare(&self, folder: &Path) -> Result<()> {
        let mut ready = self.ready_folders.lock().unwrap_or_else(PoisonError::into_inner);
        if !ready.contains(folder) {
            fs::create_dir_all(folder).map_err(|cause| Error::io("create the folder", folder, &cause))?;
            temporary::sweep(folder);
            ready.insert(folder.into());
        }
        Ok(())
    }

    /// Removes a listed file, unless a link on the way to it leads out of the folder.
    fn remove(&self, folder: &Path, name: &str) -> io::Result<()> {
        let path = folder.join(name);
        let is_inside = folder_of(&path).canonicalize()?.starts_with(folder.canonicalize()?);
        if is_inside && !fs::symlink_metadata(&path)?.is_dir() && !self.is_input(&path) {
            fs::remove_file(&path)?;
            let subfolders =
                Path::new(name).ancestors().skip(1).filter(|parent| parent.file_name().is_some());
            subfolders.take_while(|parent| fs::remove_dir(folder.join(parent)).is_ok()).count();
        }
        Ok(())
    }
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

fn write_through(path: &Path, bytes: &[u8]) -> io::Result<()> {
    if path != STDIO {
        return fs::write(path, bytes);
    }
    let mut stdout = io::stdout().lock();
    stdout.write_all(bytes).and_then(|()| stdout.flush())
}

fn publish(file: NamedTempFile, path: &Path) -> io::Result<()> {
    file.persist(path).map(drop).map_err(|failure| failure.error)
}

impl Sink for Disk<'_> {
    fn put(&self, path: &Path, bytes: &[u8], _: Option<Origin>) -> Result<()> {
        self.count(bytes.len() as u64);
        let written = match self.destination(path)? {
            Destination::Stream => write_through(path, bytes),
            // Replacing a file makes some file systems flush it, and wakes every tool that watches it.
            Destination::File { path, existing: Some(old) }
                if old.len() == bytes.len() as u64 && fs::read(&path).is_ok_and(|old| old == bytes) =>
            {
                Ok(())
            }
            Destination::File { path, .. } => temporary::create(folder_of(&path)).and_then(|mut file| {
                file.as_file_mut().write_all(bytes)?;
                publish(file, &path)
            }),
        };
        written.map_err(|cause| Error::io("write", path, &cause))
    }

    fn stream(&self, path: &Path, write: &mut dyn FnMut(&mut dyn Spool) -> Result<()>) -> Result<()> {
        let Destination::File { path, .. } = self.destination(path)? else {
            return self.put(path, &in_memory(write)?, None);
        };
        let failed = |cause| Error::io("write", &path, &cause);
        let file = temporary::create(folder_of(&path)).map_err(failed)?;
        let mut spool = BufWriter::with_capacity(1 << 16, file.as_file());
        write(&mut spool)?;
        let written = spool.into_inner().map_err(|failure| failed(failure.into_error()))?;
        self.count(written.metadata().map_err(failed)?.len());
        publish(file, &path).map_err(failed)
    }

    fn close_folder(&self, folder: &Path, names: &[String]) -> Result<()> {
        let previous = manifest::listed_files(folder).unwrap_or_else(|unreadable| {
            self.progress.warn(unreadable.help("it is replaced, and no earlier file is removed"));
            Vec::new()
        });
        // By folded name, or a file system that ignores case would lose a file that was only respelled.
        let kept: BTreeSet<String> =
            if previous.is_empty() { [].into() } else { names.iter().map(|name| fold(name)).collect() };
        for name in previous.iter().filter(|name| !kept.contains(&fold(name))) {
            match self.remove(folder, name) {
                Err(cause) if cause.kind() != io::ErrorKind::NotFound => {
                    return Err(Error::io("remove", &folder.join(name), &cause));
                }
                _ => {}
            }
        }
        Ok(())
    }
}

fn fold(name: &str) -> String {
    name.split('/').filter(|part| !matches!(*part, "" | ".")).collect::<Vec<_>>().join("/").to_lowercase()
}
