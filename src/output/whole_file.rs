//! Writes a file so that it appears whole or not at all.

use std::fs::{self, Metadata};
use std::io::{self, Write};
use std::path::Path;

use crate::paths::folder_of;
use crate::temporary::Temporary;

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

/// Writes a new file that has no name until it is whole. A rename holds its folder's lock so long
/// that a second thread gains nothing, and this does not. `false` means that it could not be done this way.
#[cfg(target_os = "linux")]
fn write_unnamed(folder: &Path, path: &Path, bytes: &[u8]) -> bool {
    use std::fs::File;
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
