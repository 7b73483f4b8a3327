//! Temporary files, which the next run sweeps up if this one is killed.

use std::fs::{self, File, Metadata};
use std::io;
use std::path::Path;

use tempfile::NamedTempFile;

const PREFIX: &str = ".botctl-";
const SUFFIX: &str = ".part";

/// While it is open, [`sweep`] can tell that it is in use.
pub struct Temporary(NamedTempFile);

impl Temporary {
    /// One that is to replace a file `is_private` until it takes that file's permissions.
    pub fn create(folder: &Path, is_private: bool) -> io::Result<Self> {
        loop {
            let mut builder = tempfile::Builder::new();
            builder.prefix(PREFIX).suffix(SUFFIX);
            let file = if is_private {
                builder.tempfile_in(folder)
            } else {
                builder.make_in(folder, |path| File::create_new(path))
            }?;
            hold(file.as_file());
            // Another run may have swept it just before the lock.
            if file.path().exists() {
                return Ok(Self(file));
            }
        }
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }

    pub fn as_file(&self) -> &File {
        self.0.as_file()
    }

    /// Takes the place, and the permissions, of what is `existing`. If nothing was, it replaces nothing.
    pub fn publish(self, path: &Path, existing: Option<&Metadata>) -> io::Result<()> {
        let published = match existing {
            Some(old) => {
                // Some file systems have no permissions to set.
                let _ = old.is_file().then(|| self.as_file().set_permissions(old.permissions()));
                self.0.persist(path)
            }
            None => self.0.persist_noclobber(path),
        };
        published.map(drop).map_err(|failure| failure.error)
    }
}

/// Removes what killed runs left in a folder. Best effort: a stray file does the output no harm.
pub fn sweep(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let is_ours =
            entry.file_name().to_str().is_some_and(|name| name.starts_with(PREFIX) && name.ends_with(SUFFIX));
        if is_ours
            && entry.file_type().is_ok_and(|kind| kind.is_file())
            && let Some(_held) = take_over(&entry.path())
        {
            let _ = fs::remove_file(entry.path());
        }
    }
}

/// Where locks are not supported, [`take_over`] cannot take one either, and the file is left alone.
#[cfg(not(windows))]
fn hold(file: &File) {
    let _ = file.lock();
}

/// Holds a file, if nobody else does.
#[cfg(not(windows))]
fn take_over(path: &Path) -> Option<File> {
    File::open(path).ok().filter(|file| file.try_lock().is_ok())
}

/// A lock would keep ffmpeg out. Being open is enough.
#[cfg(windows)]
fn hold(_: &File) {}

/// It fails if anyone has the file open for reading or writing.
#[cfg(windows)]
fn take_over(path: &Path) -> Option<File> {
    use std::os::windows::fs::OpenOptionsExt;
    const FILE_SHARE_DELETE: u32 = 4;
    File::options().read(true).share_mode(FILE_SHARE_DELETE).open(path).ok()
}
