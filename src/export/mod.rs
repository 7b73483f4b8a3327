//! A job becomes named byte streams, which a [`Sink`] writes or compares.

mod board;
mod disk;
mod favicon;
mod formats;
mod geometry;
mod manifest;
mod movie;
mod pipeline;
mod sequence;
mod sheet;
mod sink;
mod suite;
mod temporary;
mod tidy;
mod vector;

pub use disk::{Disk, Totals, folder_of};
pub use geometry::write_geometry;
pub use manifest::describe_skin;
use rayon::prelude::*;
pub use sink::{Origin, Sink};
pub use suite::{Recorder, relative_name};

use crate::error::{Error, Result, error};
use crate::input::View;
use crate::job::{Animation, Job, Plan, Product, Reel};

/// Hears how an export is going, from any thread.
pub trait Progress: Sync {
    fn frame_done(&self);
    /// Tells of a choice that was made for the user.
    fn note(&self, text: &str);
    fn warn(&self, warning: Error);
}

pub struct Export<'a> {
    pub sink: &'a dyn Sink,
    pub progress: &'a dyn Progress,
}

impl Export<'_> {
    pub fn run(&self, plan: &Plan) -> Result<()> {
        match &plan.suite_folder {
            Some(folder) => self.suite(folder, &plan.jobs),
            None => self.jobs(&plan.jobs),
        }
    }

    /// Work is spread over jobs as well as over each one's frames.
    fn jobs(&self, jobs: &[Job]) -> Result<()> {
        match jobs {
            // Starting threads would take longer than a still does.
            [job] => self.job(job),
            jobs => jobs.par_iter().with_max_len(8).try_for_each(|job| self.job(job)),
        }
    }

    fn job(&self, Job { out, product }: &Job) -> Result<()> {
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
        if (view != View::Stage || moves_the_body)
            && reel.schedule.times().any(|time| animation.is_clipped(time))
        {
            let warning = error!("the view cuts off part of the avatar")
                .help("--view takes `stage`, which has room for the rings, or any half-width in units");
            self.progress.warn(warning);
        }
        animation
    }
}
