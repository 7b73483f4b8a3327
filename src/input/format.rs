//! The output formats, by name and by extension.

use std::fmt;
use std::path::Path;

use super::names;
use crate::error::Result;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// One picture, or a folder of them.
    Image(ImageFormat),
    Sheet,
    Movie(MovieFormat),
    Vector(VectorFormat),
    Rgba,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ImageFormat {
    Png,
    Svg,
}

/// Frames of pixels in one file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MovieFormat {
    Pixels(PixelFormat),
    Video(VideoFormat),
}

/// What botctl encodes itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PixelFormat {
    Gif,
    Apng,
    Webp,
}

/// What ffmpeg encodes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum VideoFormat {
    Mp4,
    Webm,
    Mov,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum VectorFormat {
    Svg,
    Lottie,
}

struct Row {
    format: Format,
    id: &'static str,
    /// The usual one first.
    extensions: &'static [&'static str],
    summary: &'static str,
}

#[rustfmt::skip]
const FORMATS: &[Row] = &[
    Row { format: Format::Image(ImageFormat::Png), id: "png", extensions: &["png"], summary: "a folder of PNG frames" },
    Row { format: Format::Image(ImageFormat::Svg), id: "svg", extensions: &["svg"], summary: "a folder of SVG frames" },
    Row { format: Format::Sheet, id: "sheet", extensions: &["png"], summary: "a sprite sheet with an atlas for PixiJS, Phaser or CSS" },
    Row { format: Format::GIF, id: "gif", extensions: &["gif"], summary: "plays anywhere; 256 colours and hard transparency" },
    Row { format: Format::APNG, id: "apng", extensions: &["apng", "png"], summary: "animated PNG, lossless, with soft transparency" },
    Row { format: Format::WEBP, id: "webp", extensions: &["webp"], summary: "animated WebP, lossless, with soft transparency" },
    Row { format: Format::MP4, id: "mp4", extensions: &["mp4"], summary: "H.264 video, opaque; needs ffmpeg" },
    Row { format: Format::WEBM, id: "webm", extensions: &["webm"], summary: "VP9 video with transparency; needs ffmpeg" },
    Row { format: Format::MOV, id: "mov", extensions: &["mov"], summary: "ProRes 4444 video with transparency, for editing; needs ffmpeg" },
    Row { format: Format::Vector(VectorFormat::Svg), id: "animated-svg", extensions: &["svg"], summary: "one SVG that plays itself, at any size and rate" },
    Row { format: Format::Vector(VectorFormat::Lottie), id: "lottie", extensions: &["json"], summary: "Lottie, with a marker for each block, for web and mobile apps" },
    Row { format: Format::Rgba, id: "rgba", extensions: &["rgba"], summary: "raw frames, four bytes a pixel, for a pipe" },
];

impl Format {
    pub const GIF: Self = Self::Movie(MovieFormat::Pixels(PixelFormat::Gif));
    pub const APNG: Self = Self::Movie(MovieFormat::Pixels(PixelFormat::Apng));
    pub const WEBP: Self = Self::Movie(MovieFormat::Pixels(PixelFormat::Webp));
    pub const MP4: Self = Self::Movie(MovieFormat::Video(VideoFormat::Mp4));
    pub const WEBM: Self = Self::Movie(MovieFormat::Video(VideoFormat::Webm));
    pub const MOV: Self = Self::Movie(MovieFormat::Video(VideoFormat::Mov));

    pub fn all() -> impl Iterator<Item = Self> {
        FORMATS.iter().map(|row| row.format)
    }

    pub fn parse(typed: &str) -> Result<Self> {
        names::choose("format", typed, &FORMATS.iter().map(|row| (row.id, row.format)).collect::<Vec<_>>())
    }

    /// The formats whose files end as `path` does.
    pub fn for_path(path: &Path) -> impl Iterator<Item = Self> {
        let ends_in = |known: &&str| path.extension().is_some_and(|end| end.eq_ignore_ascii_case(known));
        FORMATS.iter().filter(move |row| row.extensions.iter().any(ends_in)).map(|row| row.format)
    }

    pub fn as_image(self) -> Option<ImageFormat> {
        if let Self::Image(image) = self { Some(image) } else { None }
    }

    pub fn is_video(self) -> bool {
        matches!(self, Self::Movie(MovieFormat::Video(_)))
    }

    fn row(self) -> &'static Row {
        FORMATS.iter().find(|row| row.format == self).unwrap_or(&FORMATS[0])
    }

    pub fn id(self) -> &'static str {
        self.row().id
    }

    pub fn extension(self) -> &'static str {
        self.row().extensions[0]
    }

    pub fn summary(self) -> &'static str {
        self.row().summary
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

/// Who reads a sprite sheet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Atlas {
    Pixi,
    Phaser,
    Css,
}

impl Atlas {
    pub fn parse(typed: &str) -> Result<Self> {
        names::choose("atlas", typed, &[("pixi", Self::Pixi), ("phaser", Self::Phaser), ("css", Self::Css)])
    }
}
