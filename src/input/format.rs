//! The output formats, by name and by extension.

use std::fmt;
use std::path::Path;

use super::names;
use crate::error::Result;

/// A format for one picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ImageFormat {
    Png,
    Svg,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Image(ImageFormat),
}

/// Each format's id, file extension and description.
const FORMATS: &[(Format, &str, &str, &str)] = &[
    (Format::Image(ImageFormat::Png), "png", "png", "a folder of PNG frames"),
    (Format::Image(ImageFormat::Svg), "svg", "svg", "a folder of SVG frames"),
];

impl Format {
    pub fn all() -> impl Iterator<Item = Self> {
        FORMATS.iter().map(|row| row.0)
    }

    pub fn parse(typed: &str) -> Result<Self> {
        names::choose("format", typed, &FORMATS.iter().map(|row| (row.1, row.0)).collect::<Vec<_>>())
    }

    /// The formats whose files end as `path` does.
    pub fn for_path(path: &Path) -> impl Iterator<Item = Self> {
        Self::all()
            .filter(|format| path.extension().is_some_and(|end| end.eq_ignore_ascii_case(format.extension())))
    }

    pub fn as_image(self) -> Option<ImageFormat> {
        let Self::Image(image) = self;
        Some(image)
    }

    fn row(self) -> &'static (Self, &'static str, &'static str, &'static str) {
        FORMATS.iter().find(|row| row.0 == self).unwrap_or(&FORMATS[0])
    }

    pub fn id(self) -> &'static str {
        self.row().1
    }

    pub fn extension(self) -> &'static str {
        self.row().2
    }

    pub fn summary(self) -> &'static str {
        self.row().3
    }
}

impl ImageFormat {
    pub fn extension(self) -> &'static str {
        Format::Image(self).extension()
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.id())
    }
}
