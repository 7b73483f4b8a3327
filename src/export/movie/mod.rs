//! Animations in one file: GIF, APNG, WebP, video and raw pixels.

mod apng;
mod budget;
mod frames;
mod gif;
mod patches;
mod video;
mod webp;

use std::path::Path;

use self::frames::Frames;
use super::{Export, pipeline};
use crate::error::{Error, Result};
use crate::input::{MovieFormat, PixelFormat};
use crate::job::{Movie, Reel};
use crate::output::Spool;

impl Export<'_> {
    pub(super) fn movie(&self, path: &Path, movie: &Movie) -> Result<()> {
        let animation = self.compile(&movie.reel);
        let frames = Frames::new(&animation, movie, self.progress);
        match (movie.max_bytes, movie.format) {
            (Some(most), MovieFormat::Video(_)) => self.sink.write_external(self.claim, path, &|file| {
                let bytes = budget::fit(path, frames.clone(), most, self.progress)?;
                std::fs::write(file, bytes).map_err(|cause| Error::io("write", path, &cause))
            }),
            (Some(most), _) => {
                self.sink.put(self.claim, path, &budget::fit(path, frames, most, self.progress)?, None)
            }
            (None, MovieFormat::Video(format)) => {
                self.sink.write_external(self.claim, path, &|file| video::write(&frames, format, file))
            }
            (None, MovieFormat::Pixels(format)) => {
                self.sink.stream(self.claim, path, &mut |out| write_pixels(&frames, format, path, out))
            }
        }
    }

    /// Straight-alpha RGBA frames, back to back.
    pub(super) fn raw(&self, path: &Path, reel: &Reel) -> Result<()> {
        let animation = self.compile(reel);
        self.sink.write_unseekable(self.claim, path, &mut |out| {
            let mut pixels = Vec::new();
            pipeline::in_order(
                reel.schedule.count(),
                |index| animation.paint(reel.schedule.cue(index)),
                |picture| {
                    self.progress.frame_done();
                    out.write_all(picture.expand(&mut pixels))
                        .map_err(|cause| Error::io("write", path, &cause))
                },
            )
        })
    }
}

fn write_pixels(frames: &Frames, format: PixelFormat, path: &Path, out: &mut dyn Spool) -> Result<()> {
    let written = match format {
        PixelFormat::Gif => gif::write(frames, out),
        PixelFormat::Apng => apng::write(frames, out),
        PixelFormat::Webp => webp::write(frames, out),
    };
    written.map_err(|cause| Error::io("write", path, &cause))
}
