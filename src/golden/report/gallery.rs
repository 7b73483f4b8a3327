//! The report's pictures, as files in its folder.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use rayon::prelude::*;

use crate::error::{Error, Result};
use crate::golden::footage::{Moment, moments};
use crate::golden::summary::frame_number;
use crate::golden::verdict::Failure;
use crate::lock::lock;
use crate::output::{Claim, Listing, Origin, Sink};
use crate::paths::{folder_of, relative_name};

const KINDS: [&str; 3] = ["expected", "actual", "difference"];

/// One moment of a file.
#[derive(Clone)]
pub struct Shot {
    pub seconds: f64,
    pub differs: bool,
    /// Expected, actual and their difference, within the report's folder.
    pub files: [Option<String>; 3],
}

pub struct Gallery<'a> {
    claim: &'a Claim,
    goldens: PathBuf,
    files: Listing<'a>,
    shots: Mutex<BTreeMap<PathBuf, Vec<Shot>>>,
    /// The frames that are as they should be, by their folder.
    matches: Mutex<BTreeMap<PathBuf, BTreeMap<PathBuf, Origin>>>,
}

impl<'a> Gallery<'a> {
    pub fn new(claim: &'a Claim, goldens: PathBuf, sink: &'a dyn Sink) -> Self {
        Self { claim, goldens, files: Listing::new(sink), shots: Mutex::default(), matches: Mutex::default() }
    }

    /// What the report calls a golden, or a target.
    pub fn name(&self, golden: &Path) -> String {
        let name = relative_name(golden, &self.goldens);
        if name.is_empty() { golden.display().to_string() } else { name }
    }

    fn file(&self, kind: &str, golden: &Path) -> String {
        format!(
            "{kind}/{}",
            self.name(golden).replace("..", "_").replace([':', '\\'], "_").trim_start_matches('/')
        )
    }

    pub fn path(&self, file: &str) -> PathBuf {
        self.claim.folder.join(file)
    }

    pub fn put(&self, file: &str, bytes: &[u8]) -> Result<()> {
        self.files.put(self.claim, &self.path(file), bytes, None)
    }

    /// The first moment that differs is named after the golden. An animation's others are numbered.
    pub fn save(&self, failure: &Failure, files: [Option<&[u8]>; 2]) -> Result<()> {
        let moments = moments(files, &failure.difference);
        let first = moments.iter().position(|moment| moment.differs).unwrap_or(0);
        let save = |(index, Moment { seconds, differs, pictures }): (usize, Moment)| {
            let mut files = [None, None, None];
            for (side, picture) in
                pictures.iter().enumerate().filter_map(|(side, picture)| Some((side, picture.as_ref()?)))
            {
                let file = match self.file(KINDS[side], &failure.path) {
                    _ if side == 1 && pictures[0] == pictures[1] && index != first => files[0].clone(),
                    file if index != first => Some(format!("moments/{file}/{index:03}.png")),
                    file => Some(if file.ends_with(".png") { file } else { file + ".png" }),
                };
                file.iter()
                    .filter(|_| file != files[0])
                    .try_for_each(|file| self.put(file, &picture.to_png()))?;
                files[side] = file;
            }
            Ok(Shot { seconds, differs, files })
        };
        let shots = moments.into_par_iter().enumerate().map(save).collect::<Result<_>>()?;
        lock(&self.shots).insert(failure.path.clone(), shots);
        Ok(())
    }

    pub fn shots(&self, golden: &Path) -> Vec<Shot> {
        lock(&self.shots).get(golden).cloned().unwrap_or_default()
    }

    pub fn note_a_match(&self, path: &Path, origin: Origin) {
        if frame_number(path).is_some() {
            lock(&self.matches).entry(folder_of(path).into()).or_default().insert(path.into(), origin);
        }
    }

    /// Copies enough of a folder's matching frames to play it. Gives each one's path, origin and copy.
    pub fn copy_matches(&self, folder: &Path) -> Result<Vec<(PathBuf, Origin, String)>> {
        const MOST: usize = 1000;
        let matches = lock(&self.matches).remove(folder).unwrap_or_default();
        let stride = matches.len().div_ceil(MOST).max(1);
        let copy = |(path, origin): (PathBuf, Origin)| {
            let (file, bytes) = (
                self.file("same", &path),
                fs::read(&path).map_err(|cause| Error::io("read", &path, &cause))?,
            );
            self.put(&file, &bytes).map(|()| (path, origin, file))
        };
        matches.into_iter().step_by(stride).map(copy).collect()
    }

    pub fn finish(self) -> Result<()> {
        self.files.finish(self.claim)
    }
}
