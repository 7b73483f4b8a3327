//! Temporary files beside their destination, so that a file appears whole or not at all.

use std::fs::{self, File};
use std::io;
use std::path::Path;

use tempfile::NamedTempFile;

const PREFIX: &str = ".botctl-";
const SUFFIX: &str = ".part";

/// A new file with ordinary permissions. It stays locked while open, which tells [`sweep`] that it is in use.
pub fn create(folder: &Path) -> io::Result<NamedTempFile> {
    loop {
        let mut builder = tempfile::Builder::new();
        let file = builder.prefix(PREFIX).suffix(SUFFIX).make_in(folder, |path| File::create_new(path))?;
        // Where locks are not supported, `sweep` cannot take one either, and leaves the file alone.
        let _ = file.as_file().lock();
        // Another run may have swept it just before the lock.
        if file.path().exists() {
            return Ok(file);
        }
    }
}

pub fn publish(file: NamedTempFile, path: &Path) -> io::Result<()> {
    file.persist(path).map(drop).map_err(|failure| failure.error)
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
pub fn write_unnamed(folder: &Path, path: &Path, bytes: &[u8]) -> bool {
    use std::io::Write;
    use std::os::fd::AsRawFd;

    use rustix::fs::{AtFlags, CWD, Mode, OFlags, linkat, open};

    let opened = open(folder, OFlags::TMPFILE | OFlags::WRONLY | OFlags::CLOEXEC, Mode::from_raw_mode(0o666));
    opened.map(File::from).is_ok_and(|mut file| {
        file.write_all(bytes).is_ok()
            && linkat(CWD, format!("/proc/self/fd/{}", file.as_raw_fd()), CWD, path, AtFlags::SYMLINK_FOLLOW)
                .is_ok()
    })
}

#[cfg(not(target_os = "linux"))]
pub fn write_unnamed(_: &Path, _: &Path, _: &[u8]) -> bool {
    false
}
