//! Where finished files go.

use std::io::{self, Write};
use std::path::Path;

use super::claim::Claim;
use crate::temporary::{self, Temporary};

use crate::engine::State;
use crate::error::{Error, Result};
use crate::formats::{Spool, in_memory};
use crate::time::Time;

/// The instant that a file shows.
#[derive(Clone, Copy, Debug)]
pub struct Origin {
    pub time: Time,
    pub state: State,
}

/// Each file comes with the claim of the job that made it.
pub trait Sink: Sync {
    /// Takes a whole file.
    fn put(&self, claim: &Claim, path: &Path, bytes: &[u8], origin: Option<Origin>) -> Result<()>;

    /// Takes a file that may be too large to hold in memory.
    fn stream(
        &self,
        claim: &Claim,
        path: &Path,
        write: &mut dyn FnMut(&mut dyn Spool) -> io::Result<()>,
    ) -> Result<()> {
        self.put(claim, path, &in_memory(write)?, None)
    }

    /// As [`Sink::stream`], for a file that never seeks and so can flow into a pipe as it is made.
    fn write_unseekable(
        &self,
        claim: &Claim,
        path: &Path,
        write: &mut dyn FnMut(&mut dyn Write) -> io::Result<()>,
    ) -> Result<()> {
        self.stream(claim, path, &mut |out| write(out))
    }

    /// Takes a file that another program writes, to the path that `write` is given.
    fn write_external(&self, claim: &Claim, path: &Path, write: &dyn Fn(&Path) -> Result<()>) -> Result<()>;
}

/// Has every file made, and keeps none.
pub struct Discard;

impl Sink for Discard {
    fn put(&self, _: &Claim, _: &Path, _: &[u8], _: Option<Origin>) -> Result<()> {
        Ok(())
    }

    fn write_external(&self, _: &Claim, _: &Path, write: &dyn Fn(&Path) -> Result<()>) -> Result<()> {
        through_a_file(write).map(drop)
    }
}

pub fn through_a_file(write: &dyn Fn(&Path) -> Result<()>) -> Result<Vec<u8>> {
    let folder = std::env::temp_dir();
    temporary::sweep(&folder);
    let file = Temporary::create(&folder, true).map_err(|cause| Error::io("write in", &folder, &cause))?;
    write(file.path())?;
    std::fs::read(file.path()).map_err(|cause| Error::io("read", file.path(), &cause))
}
