//! Audio files, as the `voice` channel.

mod decode;
mod edit_list;
mod kinds;
mod level;
mod meter;

use std::fs::File;
use std::path::Path;

use symphonia::core::io::MediaSource;

use super::toml::Input;
use crate::animation::{Clip, Sound};
use crate::error::{Error, Result, error};

/// The file that a value names. It is read once, however many outputs use it.
pub fn read(value: Input) -> Result<Sound> {
    let (reader, path) = (value.reader, value.path()?);
    reader.note(&path);
    reader.sounds.get_or_read(path.display().to_string(), || load(&path)).map_err(|error| value.blame(error))
}

fn load(path: &Path) -> Result<Sound> {
    let failed = |cause| Error::io("read", path, &cause);
    if path == crate::paths::STDIO || !path.metadata().map_err(failed)?.is_file() {
        return Err(error!(
            "audio must be a file, since a video's encoder reads it again, and {} is not one",
            path.display()
        ));
    }
    let voice = voice(File::open(path).map_err(failed)?).map_err(|error| error.about(path.display()))?;
    Ok(Sound { file: std::path::absolute(path).map_err(failed)?.into(), voice })
}

pub fn voice(source: impl MediaSource + 'static) -> Result<Clip> {
    let (energies, duration) = decode::measure(source)?;
    level::voice(&energies, duration)
}
