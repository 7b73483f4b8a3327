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
pub use decode::{Block, Decoder};
use meter::Meter;

/// The file that a value names. It is read once, however many outputs use it.
pub fn read(value: Input) -> Result<Sound> {
    let (reader, path) = (value.reader, value.path()?);
    reader.note(&path);
    reader
        .sounds
        .get_or_read(path.display().to_string(), || load(&path, &|warning| reader.warn(value.blame(warning))))
        .map_err(|error| value.blame(error))
}

fn load(path: &Path, warn: &dyn Fn(Error)) -> Result<Sound> {
    let failed = |cause| Error::io("read", path, &cause);
    if path == crate::paths::STDIO || !path.metadata().map_err(failed)?.is_file() {
        return Err(error!(
            "audio must be a file, since it is read again for a video, and {} is not one",
            path.display()
        ));
    }
    let about = |error: Error| error.about(path.display());
    let (voice, channels) =
        measure(File::open(path).map_err(failed)?, &|warning| warn(about(warning))).map_err(about)?;
    Ok(Sound { file: std::path::absolute(path).map_err(failed)?.into(), channels, voice })
}

/// Its voice, and the most channels that it has at any time.
pub fn measure(source: impl MediaSource + 'static, warn: &dyn Fn(Error)) -> Result<(Clip, usize)> {
    let mut decoder = Decoder::open(source)?;
    let (mut meter, mut channels) = (Meter::new(decoder.rate), 1);
    while let Some(block) = decoder.next_block()? {
        channels = channels.max(block.channels.len());
        meter.add(block);
    }
    let voice = level::voice(&meter.finish(), decoder.duration()?)?;
    if decoder.lost > 2 {
        warn(error!("{} damaged packets are taken as silence", decoder.lost));
    }
    Ok((voice, channels))
}
