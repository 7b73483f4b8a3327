//! The sink that writes files.

use std::collections::BTreeSet;
use std::fs::{self, File, Metadata};
use std::io::{self, BufReader, BufWriter, IsTerminal, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard};

use tempfile::NamedTempFile;

use super::sink::{Origin, Sink, Spool, in_memory, through_a_file};
use super::temporary::{self, publish};
use super::{Progress, tidy};
use crate::error::{Error, Result, error};
use crate::input::STDIO;
use crate::lock::lock;

pub struct Disk<'a> {
    inputs: &'a BTreeSet<PathBuf>,
    progress: &'a dyn Progress,
    ready_folders: Mutex<BTreeSet<PathBuf>>,
    totals: Mutex<Totals>,
    takes_video: bool,
}

#[derive(Clone, Copy, Default)]
pub struct Totals {
    pub files: usize,
    pub bytes: u64,
    /// Files that were not already there with the same bytes.
    pub changed: usize,
    pub removed: usize,
}

/// Files that people keep for themselves too. Ours never vary, so one that differs is theirs.
const SHARED_NAMES: [&str; 2] = ["site.webmanifest", ".gitattributes"];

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
        Self {
            inputs,
            progress,
            ready_folders: Mutex::default(),
            totals: Mutex::default(),
            takes_video: true,
        }
    }

    /// For goldens, which video cannot be.
    pub fn without_video(self) -> Self {
        Self { takes_video: false, ..self }
    }

    pub fn totals(&self) -> Totals {
        *self.tally()
    }

    fn tally(&self) -> MutexGuard<'_, Totals> {
        lock(&self.totals)
    }

    fn count(&self, bytes: u64, has_changed: bool) {
        let mut totals = self.tally();
        totals.files += 1;
        totals.bytes += bytes;
        totals.changed += usize::from(has_changed);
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
        let mut ready = lock(&self.ready_folders);
        if !ready.contains(folder) {
            fs::create_dir_all(folder).map_err(|cause| Error::io("create the folder", folder, &cause))?;
            temporary::sweep(folder);
            ready.insert(folder.into());
        }
        Ok(())
    }

    /// Has `fill` write a temporary file, which then takes `path`'s place.
    fn replace(
        &self,
        path: &Path,
        existing: Option<&Metadata>,
        fill: impl FnOnce(&NamedTempFile) -> Result<()>,
    ) -> Result<()> {
        let failed = |cause| Error::io("write", path, &cause);
        let file = temporary::create(folder_of(path)).map_err(failed)?;
        fill(&file)?;
        let length = file.as_file().metadata().map_err(failed)?.len();
        let bytes_of = |path| File::open(path).map(|file| BufReader::new(file).bytes().map(Result::ok));
        let is_same = is_as_long(existing, length)
            && bytes_of(path).and_then(|old| Ok(old.eq(bytes_of(file.path())?))).unwrap_or(false);
        self.count(length, !is_same);
        if is_same { Ok(()) } else { publish(file, path).map_err(failed) }
    }
}

/// The folder that a file is in.
pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

fn write_through(path: &Path, write: &mut dyn FnMut(&mut (dyn Write + Send)) -> Result<()>) -> Result<()> {
    let failed = |cause| Error::io("write", path, &cause);
    let mut out: Box<dyn Write + Send> =
        if path == STDIO { stdout().map_err(failed)? } else { Box::new(File::create(path).map_err(failed)?) };
    write(&mut out)?;
    out.flush().map_err(failed)
}

/// Unlike `io::stdout`, it does not search binary data for line ends.
#[cfg(unix)]
fn stdout() -> io::Result<Box<dyn Write + Send>> {
    Ok(Box::new(File::from(std::os::fd::AsFd::as_fd(&io::stdout()).try_clone_to_owned()?)))
}

#[cfg(not(unix))]
fn stdout() -> io::Result<Box<dyn Write + Send>> {
    Ok(Box::new(io::stdout()))
}

/// The quick half of seeing whether a file is already there. If it is, it is left alone: replacing
/// one makes some file systems flush it, and wakes every tool that watches it.
fn is_as_long(existing: Option<&Metadata>, length: u64) -> bool {
    existing.is_some_and(|metadata| metadata.len() == length)
}

impl Sink for Disk<'_> {
    fn put(&self, path: &Path, bytes: &[u8], _: Option<Origin>) -> Result<()> {
        let failed = |cause| Error::io("write", path, &cause);
        let Destination::File { path, existing } = self.destination(path)? else {
            if path == STDIO && io::stdout().is_terminal() && str::from_utf8(bytes).is_err() {
                return Err(error!("this would fill the terminal with binary data")
                    .help("redirect stdout, or name a file"));
            }
            self.count(bytes.len() as u64, true);
            return write_through(path, &mut |out| out.write_all(bytes).map_err(failed));
        };
        let is_same = is_as_long(existing.as_ref(), bytes.len() as u64)
            && fs::read(&path).is_ok_and(|old| old == bytes);
        let is_ours = || fs::read_to_string(&path).is_ok_and(|old| old.replace('\r', "").as_bytes() == bytes);
        if existing.is_some() && SHARED_NAMES.iter().any(|name| path.ends_with(name)) && !is_ours() {
            let warning = error!("{} is not botctl's own, so it is left as it is", path.display());
            self.progress.warn(
                warning.help(format!("botctl's would be:\n{}", String::from_utf8_lossy(bytes).trim_end())),
            );
            return Ok(());
        }
        self.count(bytes.len() as u64, !is_same);
        if is_same || existing.is_none() && temporary::write_unnamed(folder_of(&path), &path, bytes) {
            return Ok(());
        }
        let mut file = temporary::create(folder_of(&path)).map_err(failed)?;
        file.as_file_mut().write_all(bytes).and_then(|()| publish(file, &path)).map_err(failed)
    }

    fn stream(&self, path: &Path, write: &mut dyn FnMut(&mut dyn Spool) -> Result<()>) -> Result<()> {
        let Destination::File { path, existing } = self.destination(path)? else {
            return self.put(path, &in_memory(write)?, None);
        };
        self.replace(&path, existing.as_ref(), |file| {
            let mut spool = BufWriter::with_capacity(1 << 16, file.as_file());
            write(&mut spool)?;
            spool.flush().map_err(|cause| Error::io("write", &path, &cause))
        })
    }

    fn pour(&self, path: &Path, write: &mut dyn FnMut(&mut (dyn Write + Send)) -> Result<()>) -> Result<()> {
        match self.destination(path)? {
            Destination::Stream => write_through(path, write),
            Destination::File { .. } => self.stream(path, &mut |out| write(out)),
        }
    }

    fn produce(&self, path: &Path, write: &dyn Fn(&Path) -> Result<()>) -> Result<()> {
        match self.destination(path)? {
            _ if !self.takes_video => Ok(()),
            Destination::Stream => self.put(path, &through_a_file(write)?, None),
            Destination::File { path, existing } => {
                self.replace(&path, existing.as_ref(), |file| write(file.path()))
            }
        }
    }

    fn open_folder(&self, folder: &Path, names: &[String]) -> Result<()> {
        self.prepare(folder)?;
        tidy::announce(folder, names).map_err(|cause| Error::io("write in", folder, &cause))
    }

    fn close_folder(&self, folder: &Path, names: &[String]) -> Result<()> {
        let removed = tidy::remove_earlier(folder, names, |path| self.is_input(path), self.progress)?;
        self.tally().removed += removed;
        Ok(())
    }
}
