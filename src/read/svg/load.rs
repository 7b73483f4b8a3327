//! Takes an SVG file all the way to a shape.

use std::path::Path;

use super::{file, paint, silhouette};
use crate::engine::Shape;
use crate::error::{Error, Result};
use crate::limits;
use crate::read::reader::Reader;

pub fn load_svg(reader: &Reader, path: &Path) -> Result<Shape> {
    let warn = |warning: Error| reader.warn(warning.about(path.display()));
    let is_picture = image::ImageFormat::from_path(path).is_ok();
    let bytes = reader
        .bytes(path, &limits::SVG_BYTES)
        .map_err(|error| if is_picture { error.help(file::TRACE_IT) } else { error })?;
    file::text(bytes).and_then(|text| from_svg(&text, &warn)).map_err(|error| error.about(path.display()))
}

pub fn from_svg(text: &str, warn: &dyn Fn(Error)) -> Result<Shape> {
    silhouette::trace(paint::region(text, warn)?, warn).map(|profile| Shape::custom(&profile))
}
