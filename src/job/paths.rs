//! What an output's path says about it.

use std::path::Path;

use crate::error::{Result, error};
use crate::input::{Format, ImageFormat};
use crate::paths::is_folder;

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
