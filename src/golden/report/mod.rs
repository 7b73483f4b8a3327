//! The report: pictures of each failure, `report.json`, `summary.md` and one `index.html` that needs no server.

mod gallery;
mod json;
mod markdown;
mod page;

use std::path::{Path, PathBuf};

use super::verdict::{Failure, Verdict};
use crate::error::{Error, Result};
use crate::output::{Claim, Origin, Owner, Sink, manifest};
use gallery::Gallery;

pub struct Report<'a>(Gallery<'a>);

const FILES: [&str; 3] = ["report.json", "summary.md", "index.html"];

impl<'a> Report<'a> {
    /// Its pictures are claimed as they come.
    pub fn claim(folder: &Path) -> Claim {
        Claim::in_folder(folder, Owner::report(), FILES.into_iter().chain([manifest::FILE_NAME]))
    }

    /// Failures are named relative to the folder `goldens`.
    pub fn new(claim: &'a Claim, goldens: PathBuf, sink: &'a dyn Sink) -> Self {
        Self(Gallery::new(claim, goldens, sink))
    }

    /// `files` are the stored one and the new one.
    pub(super) fn save(&self, failure: &Failure, files: [Option<&[u8]>; 2]) -> Result<()> {
        self.0.save(failure, files)
    }

    /// A sequence that fails is played with the frames that did not.
    pub(super) fn note_a_match(&self, path: &Path, origin: Origin) {
        self.0.note_a_match(path, origin);
    }

    /// Leaves only a summary that says why there is no verdict.
    pub fn abandon(self, problem: &Error) -> Result<()> {
        self.0.put("summary.md", markdown::of_error(problem).as_bytes())?;
        self.0.finish()
    }

    /// Gives the page's path.
    pub fn finish(self, verdict: &Verdict) -> Result<PathBuf> {
        let Self(gallery) = self;
        let texts = [
            json::write(verdict, &gallery),
            markdown::write(verdict, &gallery),
            page::write(verdict, &gallery)?,
        ];
        FILES.iter().zip(texts).try_for_each(|(name, text)| gallery.put(name, text.as_bytes()))?;
        let page = gallery.path("index.html");
        gallery.finish().map(|()| page)
    }
}
