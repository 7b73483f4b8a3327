//! Makes runs in one folder take turns.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use same_file::Handle;

/// Named as temporary files are, so that one which a kill left is swept up with them.
const FILE_NAME: &str = ".botctl-lock.part";

/// The folder is this run's until this is dropped. It then goes too, if it was made for nothing.
pub struct Turn {
    path: PathBuf,
    /// The folders that did not exist, innermost first.
    made: Vec<PathBuf>,
    lock: Option<Handle>,
}

impl Turn {
    /// Calls `on_wait` if another run has the folder.
    pub fn take(folder: &Path, on_wait: &dyn Fn()) -> io::Result<Self> {
        let path = folder.join(FILE_NAME);
        let mut refusals = 0..if cfg!(windows) { 100 } else { 0 };
        loop {
            let made = folder.ancestors().take_while(|folder| !folder.exists()).map(Into::into).collect();
            fs::create_dir_all(folder)?;
            let file = match open_own(&path) {
                Err(cause) if cause.kind() == io::ErrorKind::NotFound && !folder.exists() => continue,
                // Windows refuses a file that the run before is still removing.
                Err(cause)
                    if cause.kind() == io::ErrorKind::PermissionDenied && refusals.next().is_some() =>
                {
                    std::thread::sleep(Duration::from_millis(10));
                    continue;
                }
                opened => opened?,
            };
            // Where locks are not supported, checksums still keep every file safe.
            if let Err(TryLockError::WouldBlock) = file.try_lock() {
                on_wait();
                file.lock()?;
            }
            // The run before removes the file as it ends, and a lock on that one keeps nobody out.
            let lock = Handle::from_file(file)?;
            if Handle::from_path(&path).is_ok_and(|current| current == lock) {
                return Ok(Self { path, made, lock: Some(lock) });
            }
        }
    }

    pub fn made_the_folder(&self) -> bool {
        !self.made.is_empty() && fs::read_dir(&self.made[0]).is_ok_and(|entries| entries.count() == 1)
    }
}

/// Opens one of botctl's own files to add to it, but never through a link.
pub fn open_own(path: &Path) -> io::Result<File> {
    if path.symlink_metadata().is_ok_and(|found| !found.is_file()) {
        return Err(io::Error::other(format!("{} is not a plain file", path.display())));
    }
    File::options().create(true).read(true).append(true).open(path)
}

impl Drop for Turn {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.path);
        // On Windows, a file that is open may stay in its folder.
        self.lock = None;
        let _ = self.made.iter().try_for_each(fs::remove_dir);
    }
}
