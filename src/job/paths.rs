//! What an output's path says about it.

use std::path::Path;

use crate::error::{Result, error};
use crate::input::{Format, ImageFormat, STDIO};

/// A path is a folder if it ends in a slash, is one already, or is new and has no extension.
pub fn is_folder(path: &Path) -> bool {
    let ends_in_slash = path.to_string_lossy().ends_with(std::path::is_separator);
    path != STDIO && (ends_in_slash || path.is_dir() || path.extension().is_none() && !path.exists())
}

/// The format of one picture, by `format` or by the path's extension. They must not disagree.
pub fn image_format(out: &Path, format: Option<Format>) -> Result<ImageFormat> {
    let by_name = Format::for_path(out).find_map(Format::as_image).filter(|_| !is_folder(out));
    match (format.map(Format::as_image), by_name) {
        (Some(None), _) => Err(error!("one picture is written as png or svg")),
        (Some(Some(asked)), Some(named)) if asked != named => {
            Err(error!("the format is {}, but {} is named as another", asked.extension(), out.display()))
        }
        (Some(Some(format)), _) | (None, Some(format)) => Ok(format),
        (None, None) if is_folder(out) || out.extension().is_none() => Ok(ImageFormat::Png),
        (None, None) => {
            Err(error!("cannot tell the format of {}", out.display()).help("end its name in .png or .svg"))
        }
    }
}
