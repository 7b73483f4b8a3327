//! Temporary files beside their destination, so that a file appears whole or not at all.

use std::fs::{self, File, Metadata};
use std::io::{self, Write};
use std::path::Path;

use tempfile::NamedTempFile;

use super::checksum::Checksum;
use crate::paths::folder_of;

const PREFIX: &str = ".botctl-";
const SUFFIX: &str = ".part";

/// It stays locked while open, which tells [`sweep`] that it is in use.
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
            // Where locks are not supported, `sweep` cannot take one either, and leaves the file alone.
            let _ = file.as_file().lock();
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

    pub fn checksum(&self) -> io::Result<Checksum> {
        Checksum::of_stream(File::open(self.path())?)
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

pub fn write(path: &Path, existing: Option<&Metadata>, bytes: &[u8]) -> io::Result<()> {
    if existing.is_none() && write_unnamed(folder_of(path), path, bytes) {
        return Ok(());
    }
    let file = Temporary::create(folder_of(path), existing.is_some_and(Metadata::is_file))?;
    file.as_file().write_all(bytes)?;
    file.publish(path, existing)
}

/// Writes a whole file and its folders, and fails with `AlreadyExists` if anything has its path.
pub fn create_new(path: &Path, bytes: &[u8]) -> io::Result<()> {
    fs::create_dir_all(folder_of(path)).and_then(|()| write(path, None, bytes))
}

/// Removes what killed runs left in a folder. Best effort: a stray file does the output no harm.
pub fn sweep(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let is_ours =
            entry.file_name().to_str().is_some_and(|name| name.starts_with(PREFIX) && name.ends_with(SUFFIX));
        if is_ours
            && entry.file_type().is_ok_and(|kind| kind.is_file())
            && let Ok(file) = File::open(entry.path())
            && file.try_lock().is_ok()
        {
            let _ = fs::remove_file(entry.path());
        }
    }
}

/// Writes a new file that has no name until it is whole. A rename holds its folder's lock so long
/// that a second thread gains nothing, and this does not. `false` means that it could not be done this way.
#[cfg(target_os = "linux")]
fn write_unnamed(folder: &Path, path: &Path, bytes: &[u8]) -> bool {
    use std::os::fd::AsRawFd;

    use rustix::fs::{AtFlags, CWD, Mode, OFlags, linkat, open};

    let opened = open(folder, OFlags::TMPFILE | OFlags::WRONLY | OFlags::CLOEXEC, Mode::from_raw_mode(0o666));
    opened.map(File::from).is_ok_and(|mut file| {
        // Before Linux 6.10, only root may link by descriptor.
        let by_name = |file: &File| {
            linkat(CWD, format!("/proc/self/fd/{}", file.as_raw_fd()), CWD, path, AtFlags::SYMLINK_FOLLOW)
        };
        file.write_all(bytes).is_ok()
            && linkat(&file, "", CWD, path, AtFlags::EMPTY_PATH).or_else(|_| by_name(&file)).is_ok()
    })
}

#[cfg(not(target_os = "linux"))]
fn write_unnamed(_: &Path, _: &Path, _: &[u8]) -> bool {
    false
}
