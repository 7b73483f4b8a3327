//! Where finished files go.

use std::io::{Cursor, Seek, Write};
use std::path::Path;

use crate::engine::State;
use crate::error::Result;
use crate::time::Time;

/// The instant that a file shows.
#[derive(Clone, Copy, Debug)]
pub struct Origin {
    pub time: Time,
    pub state: State,
}

/// A file being written. Containers seek back to fill in counts.
pub trait Spool: Write + Seek + Send {}
impl<T: Write + Seek + Send> Spool for T {}

pub trait Sink: Sync {
    /// Takes a whole file.
    fn put(&self, path: &Path, bytes: &[u8], origin: Option<Origin>) -> Result<()>;

    /// Takes a file that may be too large to hold in memory.
    fn stream(&self, path: &Path, write: &mut dyn FnMut(&mut dyn Spool) -> Result<()>) -> Result<()> {
        self.put(path, &in_memory(write)?, None)
    }

    /// Says that `folder` has had all its files, which are `names`. Its manifest comes next.
    fn close_folder(&self, folder: &Path, names: &[String]) -> Result<()>;
}

pub fn in_memory(write: &mut dyn FnMut(&mut dyn Spool) -> Result<()>) -> Result<Vec<u8>> {
    let mut spool = Cursor::new(Vec::new());
    write(&mut spool)?;
    Ok(spool.into_inner())
}
