//! Files and options for programs, by the same rules as on the command line.

use std::path::Path;

use super::command::{Command, Use};
use super::document::Document;
use super::matrix::OptionMatrix;
use super::options::{Settings, options_for};
use super::resolve::{Given, MontageFile, resolve};
use crate::animation::{Animation, FrameSequence, Montage, Shown, Style};
use crate::error::{Result, Warning};
use crate::formats::{Export, Format, Options};
use crate::limits;
use crate::read::{Reader, names};
use crate::source_text::SourceText;

impl Montage {
    /// Reads a montage, a clip or a recording, and the files that it names.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        let (path, reader) = (path.as_ref(), Reader::default());
        with_its_own_style(
            Document::load(&reader, path, &[])?.into_montage(path.display(), None)?.as_ref(),
            &reader,
        )
    }

    /// Reads a montage from text. Paths in it are relative to the working folder.
    pub fn parse(text: &str) -> Result<Self> {
        limits::FILE_BYTES.check(text.len())?;
        let reader = Reader::default();
        with_its_own_style(
            Document::read(&reader, &SourceText::inline("montage", text), &[])?
                .into_montage("this", None)?
                .as_ref(),
            &reader,
        )
    }
}

/// Its captions are not checked yet, since the program may bring a font.
fn with_its_own_style(file: &MontageFile, reader: &Reader) -> Result<Montage> {
    let FrameSequence { montage, style, .. } = whole(file, &Settings::default())?;
    Ok(Montage {
        style: Some(style.into()),
        warnings: reader.take_warnings().into_iter().map(Warning).collect(),
        ..montage
    })
}

/// A program picks its own times, so it gets the whole timeline.
fn whole(file: &MontageFile, settings: &Settings) -> Result<FrameSequence> {
    let given = Given { flags: settings.clone(), ..Given::default() };
    let mut sequence =
        resolve(Command::Play, "".as_ref(), &given, Some(file), &drop)?.export.sequences.remove(0);
    sequence.style.shown = Shown::Whole;
    Ok(sequence)
}

impl Animation {
    /// Compiles a montage. `settings` take precedence over its own `[output]` and skin.
    ///
    /// It fails if the font lacks a character of a caption.
    pub fn new(mut montage: Montage, settings: &Settings) -> Result<Self> {
        montage.warnings.extend(settings.warnings.iter().cloned());
        let FrameSequence { montage, style, .. } = whole(&montage.into(), settings)?;
        Self::with_style(montage, style)
    }

    /// Reads a file as `botctl render --format` does, with all of its `[output]`. Encoding the animation with
    /// the options that come with it gives the binary's bytes.
    pub fn load(path: impl AsRef<Path>, format: Format, settings: &Settings) -> Result<(Self, Options)> {
        let (path, reader) = (path.as_ref(), Reader::default());
        let file = Document::load(&reader, path, settings.map.as_deref().unwrap_or_default())?
            .into_montage(path.display(), None)?;
        let flags = Settings { format: Some(format), ..settings.clone() };
        let given = Given { flags, ..Given::default() };
        let Export { mut sequences, options } =
            resolve(Command::Render, "".as_ref(), &given, Some(&file), &|warning| reader.warn(warning))?
                .export;
        let FrameSequence { mut montage, mut style, schedule } = sequences.remove(0);
        if options.each {
            // Encoding takes it apart again.
            let looped = settings.looped.or(file.output.looped).unwrap_or(format.style().looped);
            (montage, style) =
                (whole(&file, settings)?.montage, Style { looped, shown: Shown::Whole, ..style });
        }
        montage
            .warnings
            .extend(settings.warnings.iter().cloned().chain(reader.take_warnings().into_iter().map(Warning)));
        Ok((Self::with_style(montage, style)?, Options { fps: schedule.fps(), ..options }))
    }
}

impl Settings {
    /// These settings with one more, given as on the command line, such as `("skin", "mint")` or
    /// `("shape", "logo.svg")`.
    ///
    /// The options are those of `botctl still` that say how the avatar looks and moves: the skin's, `size`,
    /// `view`, `place`, `background`, `loop`, `audio`, `subtitles`, and those for clips and captions. `map` is
    /// heeded by [`Animation::load`].
    pub fn with(self, option: &str, value: &str) -> Result<Self> {
        let known = options_for(Use::Command(Command::Still))
            .filter(|option| option.has_a_place || option.name() == "map");
        let known: Vec<_> = known.map(|option| (option.name(), option)).collect();
        let (mut matrix, reader) = (OptionMatrix::default(), Reader::default());
        matrix.add_flag(&reader, names::choose("option", option, &known)?, [value].into_iter(), "")?;
        let warnings = reader.take_warnings().into_iter().map(Warning).collect();
        Ok(Self { warnings, ..matrix.given()?.flags }.or(&self))
    }
}
