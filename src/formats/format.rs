//! What there is to know about a format. Each format's own file fills this in.

use std::fmt;
use std::io::{self, Seek, Write};
use std::path::Path;

use super::export::Export;
use super::frames::Frames;
use super::options::Options;
use crate::animation::{Montage, Style, View};
use crate::color::Rgb;
use crate::draw::Size;
use crate::draw::scene::Scene;
use crate::error::{Error, Result};
use crate::time::Rate;

/// A kind of output, such as [`Format::GIF`].
#[derive(Clone, Copy)]
pub struct Format(pub(crate) &'static Facts);

pub struct Facts {
    pub id: &'static str,
    /// The usual one first.
    pub extensions: &'static [&'static str],
    pub summary: &'static str,
    pub defaults: Defaults,
    /// The names of the options that it heeds and some other format does not.
    pub options: &'static [&'static str],
    /// Refuses what is past its limits, before anything is drawn. The second argument hears warnings.
    pub check: fn(&Export, &dyn Fn(Error)) -> Result<()>,
    pub encoder: Encoder,
}

pub struct Defaults {
    pub size: Size,
    pub fps: Rate,
    pub looped: bool,
    /// For a format that cannot be transparent.
    pub background: Option<Rgb>,
    pub view: View,
    pub holds: Holds,
}

/// How many animations one output has.
#[derive(Clone, Copy)]
pub enum Holds {
    One,
    OneOrASet,
    /// A montage is always taken as a set. The function gets its members, or none if there is no source,
    /// and adds any that the format brings itself.
    ASet(fn(Vec<Montage>) -> Result<Vec<Montage>>),
}

impl Defaults {
    pub const PLAYED_ONCE: Self = Self {
        size: Size::square::<512>(),
        fps: Options::USUAL.fps,
        looped: false,
        background: None,
        view: View::Stage,
        holds: Holds::One,
    };
    pub const LOOPED: Self = Self { looped: true, ..Self::PLAYED_ONCE };
}

/// A file being written. Containers seek back to fill in counts.
pub trait Spool: Write + Seek {}
impl<T: Write + Seek> Spool for T {}

/// Takes one of several files, by its name, from any thread.
pub type PutFile<'a> = &'a (dyn Fn(&str, &[u8]) -> Result<()> + Sync);

/// In words, the quality at a level of thrift.
pub type Quality = fn(u8) -> String;

#[derive(Clone, Copy)]
pub enum Encoder {
    /// A file for each frame.
    Picture(ImageFormat),
    /// One file, written straight through.
    Stream(fn(&Frames, &mut dyn Write) -> io::Result<()>),
    /// The same, with keys in place of frames.
    Keys(fn(&Frames, &mut dyn Write) -> io::Result<()>),
    /// One file, which can give up quality to save bytes.
    Movie(fn(&Frames, &mut dyn Spool) -> io::Result<()>, Quality),
    /// The same, written by another program.
    External(fn(&Frames, &Path) -> Result<()>, Quality),
    /// Several files, named after the first.
    Files {
        /// Every other name that there could be.
        names: fn(&Export, &str) -> Vec<String>,
        write: fn(&Frames, &str, PutFile) -> Result<()>,
    },
    /// A folder of files with these names. `write` is told the folder's own.
    Folder { names: &'static [&'static str], write: fn(&Frames, &str, PutFile) -> Result<()> },
}

#[derive(Clone, Copy, Debug)]
pub struct ImageFormat {
    pub extension: &'static str,
    pub encode: fn(&Scene) -> Vec<u8>,
}

impl ImageFormat {
    pub fn frame_names(self, count: u32) -> impl Iterator<Item = String> {
        let digits = (count - 1).to_string().len().max(5);
        (0..count).map(move |index| format!("frame_{index:0digits$}.{}", self.extension))
    }
}

impl Format {
    /// The name that files and flags use.
    pub fn id(self) -> &'static str {
        self.0.id
    }

    /// Its usual extension, without the dot.
    pub fn extension(self) -> &'static str {
        self.0.extensions[0]
    }

    /// The style that `botctl render` draws it in by default, looped if the format usually is.
    pub fn style(self) -> Style {
        let Defaults { size, looped, view, .. } = self.0.defaults;
        Style { size, looped, view, ..Style::default() }
    }

    /// Its default options.
    pub fn options(self) -> Options {
        Options { fps: self.0.defaults.fps, ..Options::USUAL }
    }

    pub(crate) fn as_image(self) -> Option<ImageFormat> {
        if let Encoder::Picture(image) = self.0.encoder { Some(image) } else { None }
    }

    /// Its bytes depend on the other program's version and threads, so they cannot be goldens.
    pub(crate) fn is_external(self) -> bool {
        matches!(self.0.encoder, Encoder::External(..))
    }

    pub(crate) fn holds_a_set(self) -> bool {
        !matches!(self.0.defaults.holds, Holds::One)
    }

    pub(crate) fn is_always_a_set(self) -> bool {
        matches!(self.0.defaults.holds, Holds::ASet(_))
    }

    /// The animations of one output: these or `each` of their parts, with any that it brings itself.
    pub(crate) fn members(self, montages: Vec<Montage>, each: bool) -> Result<Vec<Montage>> {
        let parts = |montage| if each { Montage { member: None, ..montage }.parts() } else { vec![montage] };
        let members = montages.into_iter().flat_map(parts).collect();
        match self.0.defaults.holds {
            Holds::ASet(complete) => complete(members).map_err(|error| error.about(self)),
            _ => Ok(members),
        }
    }

    pub(crate) fn fills_a_folder(self) -> bool {
        matches!(self.0.encoder, Encoder::Picture(_) | Encoder::Folder { .. })
    }

    pub(crate) fn frames_drawn(self, export: &Export) -> usize {
        if matches!(self.0.encoder, Encoder::Keys(_)) { 1 } else { export.frame_count() }
    }

    pub(crate) fn heeds(self, option: &str) -> bool {
        self.0.options.contains(&option)
    }

    pub(crate) fn check(self, export: &Export, warn: &dyn Fn(Error)) -> Result<()> {
        export.check_names().and_then(|()| (self.0.check)(export, warn)).map_err(|error| error.about(self))
    }
}

impl PartialEq for Format {
    fn eq(&self, other: &Self) -> bool {
        self.id() == other.id()
    }
}

impl Eq for Format {}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.id())
    }
}

impl fmt::Debug for Format {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
