//! A job becomes named byte streams, which a [`Sink`] writes or compares.

mod board;

mod favicon;
mod formats;
mod geometry;
mod manifest;
mod movie;
mod pipeline;
mod sequence;
mod sheet;

mod vector;

pub use geometry::write_geometry;
pub use manifest::describe_skin;
use rayon::prelude::*;

use crate::error::{Error, Result, error};
use crate::input::View;
use crate::job::{Animation, Job, Plan, Product, Reel};
use crate::output::{Claim, Listing, Origin, Sink};

/// Hears how an export is going, from any thread.
pub trait Progress: Sync {
    fn frame_done(&self);

    /// Frames that were planned are left out, to save bytes.
    fn frames_dropped(&self, count: usize);
    /// Tells of a choice that was made for the user.
    fn note(&self, text: &str);
    fn warn(&self, warning: Error);
}

pub fn run(plan: &Plan, sink: &dyn Sink, progress: &dyn Progress) -> Result<()> {
    let Some(suite) = &plan.suite else { return run_jobs(&plan.jobs, sink, progress) };
    let listing = Listing::new(sink);
    run_jobs(&plan.jobs, &listing, progress)?;
    listing.finish(suite)
}

/// Work is spread over jobs as well as over each one's frames.
pub fn run_jobs(jobs: &[Job], sink: &dyn Sink, progress: &dyn Progress) -> Result<()> {
    let run = |job: &Job| Export { sink, claim: &job.claim, progress }.job(job);
    match jobs {
        // Starting threads would take longer than a still does.
        [job] => run(job),
        jobs => jobs.par_iter().with_max_len(8).try_for_each(run),
    }
}

struct Export<'a> {
    sink: &'a dyn Sink,
    claim: &'a Claim,
    progress: &'a dyn Progress,
}

impl Export<'_> {
    fn job(&self, Job { out, product, .. }: &Job) -> Result<()> {
        match product {
            Product::Sheet(sheet) => self.sheet(out, sheet),
            Product::Movie(movie) => self.movie(out, movie),
            Product::Vector(vector) => self.vector(out, vector),
            Product::Raw(reel) => self.raw(out, reel),
            Product::Board(board) => self.board(out, board),
            Product::Favicon(favicon) => self.favicon(out, favicon),
            Product::Sequence(reel, format) => self.sequence(out, reel, *format),
            Product::Still(reel, format) => {
                self.picture(out, &self.compile(reel), reel.schedule.cue(0), *format)
            }
        }
    }

    fn compile(&self, reel: &Reel) -> Animation {
        let (animation, view) = (reel.stage.compile(), reel.stage.view);
        let moves_the_body = reel.stage.montage.distinct_clips().any(|rigged| rigged.moves_the_body());
        if view != View::Fit
            && (view != View::Stage || moves_the_body)
            && reel.schedule.times().any(|time| animation.is_clipped(time))
        {
            let warning = error!("the view cuts off part of the avatar").help("--view fit holds every frame");
            self.progress.warn(warning);
        }
        animation
    }
}
