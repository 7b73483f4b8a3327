//! Turns a command line into every job that it asks for.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::product::{Command, Job, Reel};
use crate::error::{Problems, Result, error};
use crate::input::{Document, Montage, Reader, Settings, Target, limits};

/// Jobs that are valid alone and together.
#[derive(Debug)]
pub struct Plan {
    pub jobs: Vec<Job>,
    /// The canonical paths of the files that were read, which no output may replace.
    pub inputs: BTreeSet<PathBuf>,
}

impl Plan {
    pub fn frame_count(&self) -> usize {
        self.jobs.iter().map(Job::frame_count).sum()
    }
}

pub struct Planner<'a> {
    pub reader: &'a Reader,
    pub file: Option<&'a Path>,
    pub flags: Target,
}

impl Planner<'_> {
    fn montage(&self) -> Result<Option<Arc<Montage>>> {
        self.file.map(|path| Document::load(self.reader, path)?.into_montage(path.display())).transpose()
    }

    /// The frames of a command that writes no file.
    pub fn reel(&self) -> Result<Reel> {
        Reel::new(self.montage()?, &self.flags.settings()?)
    }

    pub fn plan(&self, command: Command, out: &Path) -> Result<Plan> {
        let montage = self.montage()?;
        let job = |(out, given)| {
            Job::new(command, out, montage.clone(), Settings { file: self.file.map(Into::into), ..given })
        };
        let jobs = Problems::collect(self.flags.expand(out)?.map(job))?;
        let plan = Plan { jobs, inputs: self.reader.inputs() };
        limits::FRAMES.check(plan.frame_count())?;
        check_paths(&plan)?;
        Ok(plan)
    }
}

fn check_paths(plan: &Plan) -> Result<()> {
    let mut taken = BTreeSet::new();
    for Job { out, .. } in &plan.jobs {
        // Many file systems ignore letter case.
        let folded: PathBuf = Path::new(&out.to_string_lossy().to_lowercase()).components().collect();
        if !taken.insert(folded) {
            return Err(error!("two outputs have the path {}", out.display()));
        }
    }
    Ok(())
}
