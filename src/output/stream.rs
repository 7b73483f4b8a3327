//! Stdout, pipes and devices, which are written to and never replaced.

use std::fs::File;
use std::io::{self, IsTerminal, Write};
use std::path::Path;

use crate::error::{Error, Result, error};
use crate::paths::STDIO;

pub fn write_to_stream(path: &Path, bytes: &[u8]) -> Result<()> {
    if path == STDIO && io::stdout().is_terminal() && str::from_utf8(bytes).is_err() {
        return Err(
            error!("this would fill the terminal with binary data").help("redirect stdout, or name a file")
        );
    }
    stream_into(path, &mut |out| out.write_all(bytes))
}

pub fn stream_into(path: &Path, write: &mut dyn FnMut(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    let failed = |cause| Error::io("write", path, &cause);
    let mut out: Box<dyn Write> =
        if path == STDIO { stdout().map_err(failed)? } else { Box::new(File::create(path).map_err(failed)?) };
    write(&mut out).and_then(|()| out.flush()).map_err(failed)
}

/// Unlike `io::stdout`, it does not search binary data for line ends.
#[cfg(unix)]
fn stdout() -> io::Result<Box<dyn Write>> {
    crate::pipe::widen(&io::stdout());
    Ok(Box::new(File::from(std::os::fd::AsFd::as_fd(&io::stdout()).try_clone_to_owned()?)))
}

#[cfg(not(unix))]
fn stdout() -> io::Result<Box<dyn Write>> {
    Ok(Box::new(io::stdout()))
}
