//! Encodes an animation for a program, as the binary does for a file.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::io::{self, Cursor, Write};
use std::slice;
use std::sync::Mutex;

use rayon::prelude::*;

use super::export::Export;
use super::format::{Encoder, Format, Spool};
use super::frames::Frames;
use super::movie::budget;
use super::options::Options;
use crate::animation::{Animation, FrameSequence, Montage, Schedule, Shown, Style};
use crate::error::{Error, Result, Warning, error};
use crate::limits;
use crate::lock::lock;
use crate::playback::PlayRange;

/// What a format of several files gives.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Files {
    /// Each file's bytes, by its name.
    pub files: BTreeMap<String, Vec<u8>>,
    /// What encoding them turned up.
    pub warnings: Vec<Warning>,
}

impl Animation {
    /// Writes it as one file, with the format's default options, and gives any warnings.
    ///
    /// It loops if its style does: [`Format::style`] gives what the binary would use.
    pub fn encode(&self, format: Format, out: impl Write) -> Result<Vec<Warning>> {
        self.encode_with(format, &format.options(), out)
    }

    /// As [`Animation::encode`], with these options.
    ///
    /// Formats of several files go through [`Animation::encode_files`]. Video is only in the binary, but
    /// [`Format::RGBA`] feeds any encoder.
    pub fn encode_with(&self, format: Format, options: &Options, out: impl Write) -> Result<Vec<Warning>> {
        self.with_frames(format, options, |frames| write_one_file(format, frames, out))
    }

    /// Makes all of a format's files in memory: frames, or files named after `stem`, as a sheet's are.
    /// A pet takes `stem` for its id.
    pub fn encode_files(&self, format: Format, options: &Options, stem: &str) -> Result<Files> {
        let first = format!("{stem}.{}", format.extension());
        let files = Mutex::new(BTreeMap::new());
        let put = |name: &str, bytes: &[u8]| {
            lock(&files).insert(name.into(), bytes.into());
            Ok(())
        };
        let warnings = self.with_frames(format, options, |frames| match format.0.encoder {
            Encoder::Files { write, .. } => write(frames, &first, &put),
            Encoder::Folder { write, .. } => write(frames, stem, &put),
            Encoder::Picture(image) => {
                (0..).zip(image.frame_names(frames.schedule.count())).par_bridge().try_for_each(
                    |(index, name)| put(&name, &(image.encode)(&self.scene(frames.schedule.instant(index)))),
                )
            }
            _ => {
                let mut bytes = Vec::new();
                write_one_file(format, frames, &mut bytes).and_then(|()| put(&first, &bytes))
            }
        })?;
        Ok(Files { files: std::mem::take(&mut *lock(&files)), warnings })
    }

    fn with_frames(
        &self,
        format: Format,
        options: &Options,
        encode: impl FnOnce(&Frames) -> Result<()>,
    ) -> Result<Vec<Warning>> {
        let (export, warnings) = self.export(format, options)?;
        let parts = export.options.each.then(|| export.compile(drop));
        encode(&Frames::new(&export, parts.as_deref().unwrap_or(slice::from_ref(self)), &|| ()))
            .map(|()| warnings)
    }

    fn export(&self, format: Format, options: &Options) -> Result<(Export, Vec<Warning>)> {
        let options = Options { each: options.each || format.is_always_a_set(), ..options.clone() };
        if options.max_bytes.is_some() && !format.heeds("max-bytes") {
            return Err(error!("{format} cannot aim for a size"));
        }
        if options.each && !format.holds_a_set() {
            return Err(error!("{format} holds one animation, not a set"));
        }

        let part = |montage: Montage| sequence(montage.style_in_set(&self.style), montage, &options);
        let sequences = match options.each {
            true => format
                .members(vec![self.montage.clone()], true)?
                .into_iter()
                .map(part)
                .collect::<Result<_>>()?,
            false => vec![sequence(self.style.clone(), self.montage.clone(), &options)?],
        };
        let export = Export { sequences, options };
        limits::FRAMES.check(format.frames_drawn(&export))?;
        let warnings = RefCell::new(Vec::from_iter(self.check_crop(export.first().schedule.times())));
        format.check(&export, &|warning| warnings.borrow_mut().push(warning))?;
        Ok((export, warnings.take().into_iter().map(Warning).collect()))
    }
}

fn write_one_file(format: Format, frames: &Frames, mut out: impl Write) -> Result<()> {
    let written = match format.0.encoder {
        Encoder::Stream(write) | Encoder::Keys(write) => write(frames, &mut out),
        Encoder::Movie(write, quality) => {
            let encode = |frames: &Frames| in_memory(|out| write(frames, out));
            let fitted = |most| budget::fit(frames, most, quality, encode).map(|fitted| fitted.bytes);
            out.write_all(&frames.export.options.max_bytes.map_or_else(|| encode(frames), fitted)?)
        }
        Encoder::Picture(_) | Encoder::Files { .. } | Encoder::Folder { .. } => {
            return Err(error!("{format} is several files").help("call `encode_files`"));
        }
        Encoder::External(..) => {
            return Err(error!("{format} is written by ffmpeg, which the library does not run"));
        }
    };
    written
        .and_then(|()| out.flush())
        .map_err(|cause| Error::caused(format_args!("cannot write the {format}"), &cause))
}

fn sequence(style: Style, montage: Montage, options: &Options) -> Result<FrameSequence> {
    let (part, fps) = (style.part(montage.duration()), limits::frame_rate(options.fps)?);
    let range =
        PlayRange::new(part.start, part.end, montage.duration()).map_err(|invalid| error!("{invalid}"))?;
    let schedule = match &style.shown {
        Shown::Times(times) => Schedule::at(times, fps),
        _ => Schedule::even(range, fps, options.speed),
    };
    Ok(FrameSequence { montage, style, schedule })
}

pub fn in_memory(write: impl FnOnce(&mut dyn Spool) -> io::Result<()>) -> Result<Vec<u8>> {
    let mut spool = Cursor::new(Vec::new());
    write(&mut spool).map_err(|cause| Error::caused("cannot encode", &cause))?;
    Ok(spool.into_inner())
}
