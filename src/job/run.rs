//! Has each job's encoder make its files, and hands them to a sink.

use std::path::Path;

use rayon::prelude::*;

use super::frame_list::describe_frames;
use super::plan::Plan;
use super::product::{Job, Product};
use crate::animation::{Animation, Schedule};
use crate::engine::SampleTime;
use crate::error::{Error, Result};
use crate::formats::{Encoder, Format, Frames, IconArtist, ImageFormat, budget, in_memory};
use crate::output::{Claim, Discard, Listing, Origin, Sink, manifest, through_a_file};
use crate::paths::{file_name, resolved};

/// Hears how a run is going, from any thread.
pub trait Progress: Sync {
    fn frame_done(&self) {}

    /// Tells of a choice that was made for the user.
    fn note(&self, _text: &str) {}

    fn warn(&self, _warning: Error) {}
}

/// For a rehearsal, which has nothing to say.
pub struct Silence;

impl Progress for Silence {}

/// Gives how many frames were made.
pub fn run_plan(plan: &Plan, sink: &dyn Sink, progress: &dyn Progress) -> Result<usize> {
    let listing = plan.suite.as_ref().map(|_| Listing::new(sink));
    let sink = listing.as_ref().map_or(sink, |listing| listing);
    let run = |job: &Job| {
        let lowered = run_job(job, sink, progress)?;
        Ok(lowered.map_or(job.product.frame_count(), |schedule| schedule.count() as usize))
    };
    // Work is spread over jobs as well as over each one's frames.
    let frames = match &plan.jobs[..] {
        // Starting threads would take longer than a still does.
        [job] => run(job),
        jobs => jobs.par_iter().with_max_len(8).map(run).sum(),
    }?;
    listing.zip(plan.suite.as_ref()).map_or(Ok(()), |(listing, suite)| listing.finish(suite)).map(|()| frames)
}

/// Gives the frames that it settled on, if it had to fit in a number of bytes.
pub fn run_job(
    Job { out, product, claim }: &Job,
    sink: &dyn Sink,
    progress: &dyn Progress,
) -> Result<Option<Schedule>> {
    let (run, warn) = (Run { sink, claim, progress }, |warning| progress.warn(warning));
    match product {
        Product::Export(format, export) => {
            return run.export(
                out,
                *format,
                &Frames::new(export, &export.compile(warn), &|| progress.frame_done()),
            );
        }
        Product::Still(sequence, image) => {
            run.picture(out, &sequence.compile_and_warn(warn), sequence.schedule.instant(0), *image)?
        }
        Product::Board(board, image) => sink.put(claim, out, &(image.encode)(&board.scene(warn)), None)?,
        Product::Favicon(favicon) => {
            let artist = IconArtist::new(&favicon.sequence, favicon.view_is_chosen, warn);
            let origin = Origin { time: artist.frame.time, state: artist.frame.state };
            favicon
                .files(out)
                .into_iter()
                .try_for_each(|(path, icon)| sink.put(claim, &path, &artist.draw(icon)?, Some(origin)))?;
        }
    }
    progress.frame_done();
    Ok(None)
}

/// As [`run_job`], with nothing written. It draws only what can still be refused, or lose frames, once it is drawn.
pub fn rehearse(job: &Job) -> Result<Option<Schedule>> {
    let Product::Export(format, export) = &job.product else { return Ok(None) };
    let is_undecided =
        export.options.max_bytes.is_some() || matches!(format.0.encoder, Encoder::Files { .. });
    if is_undecided { run_job(job, &Discard, &Silence) } else { Ok(None) }
}

struct Run<'a> {
    sink: &'a dyn Sink,
    claim: &'a Claim,
    progress: &'a dyn Progress,
}

impl Run<'_> {
    fn export(&self, out: &Path, format: Format, frames: &Frames) -> Result<Option<Schedule>> {
        let (&Self { sink, claim, .. }, lowered) = (self, std::cell::OnceCell::new());
        let fit = |most, quality, encode: &dyn Fn(&Frames) -> Result<Vec<u8>>| {
            let fitted =
                budget::fit(frames, most, quality, encode).map_err(|error| error.about(out.display()))?;
            self.progress.note(&format!(
                "{}: {} bytes of {most}, at {}",
                out.display(),
                fitted.bytes.len(),
                fitted.choice
            ));
            lowered.get_or_init(|| fitted.schedule);
            Ok::<_, Error>(fitted.bytes)
        };
        match (format.0.encoder, frames.export.options.max_bytes) {
            (Encoder::Picture(image), _) => self.frames(out, frames, image),
            (Encoder::Stream(write) | Encoder::Keys(write), _) => {
                sink.write_unseekable(claim, out, &mut |out| write(frames, out))
            }
            (Encoder::Movie(write, _), None) => sink.stream(claim, out, &mut |out| write(frames, out)),
            (Encoder::Movie(write, quality), Some(most)) => sink.put(
                claim,
                out,
                &fit(most, quality, &|frames| in_memory(|out| write(frames, out)))?,
                None,
            ),
            (Encoder::External(write, _), None) => {
                sink.write_external(claim, out, &|file| write(frames, file))
            }
            (Encoder::External(write, quality), Some(most)) => sink.write_external(claim, out, &|file| {
                let bytes = fit(most, quality, &|frames| through_a_file(&|file| write(frames, file)))?;
                std::fs::write(file, bytes).map_err(|cause| Error::io("write", out, &cause))
            }),
            (Encoder::Folder { write, .. }, _) => {
                write(frames, &file_name(&resolved(out)), &|name, bytes| {
                    sink.put(claim, &out.join(name), bytes, None)
                })
            }
            (Encoder::Files { write, .. }, _) => write(frames, &file_name(out), &|name, bytes| {
                let path = if name == file_name(out) { out.into() } else { out.with_file_name(name) };
                sink.put(claim, &path, bytes, None)
            }),
        }?;
        Ok(lowered.into_inner())
    }

    fn picture(
        &self,
        path: &Path,
        animation: &Animation,
        instant: SampleTime,
        image: ImageFormat,
    ) -> Result<()> {
        let origin = Origin { time: instant.time, state: animation.state(instant.time) };
        self.sink.put(self.claim, path, &(image.encode)(&animation.scene(instant)), Some(origin))
    }

    fn frames(&self, folder: &Path, frames: &Frames, image: ImageFormat) -> Result<()> {
        let (animation, names) =
            (frames.animation(), Vec::from_iter(image.frame_names(frames.schedule.count())));
        names.par_iter().enumerate().with_max_len(4).try_for_each(|(index, name)| {
            self.picture(&folder.join(name), animation, frames.schedule.instant(index as u32), image)
                .map(|()| frames.frame_done())
        })?;
        self.sink.stream(self.claim, &folder.join(manifest::FILE_NAME), &mut |out| {
            manifest::write(out, &names, |out| {
                describe_frames(out, &names, frames.export.first(), animation, image)
            })
        })
    }
}
