//! Remembers which files a run has read, and what reading them turned up.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use super::mapping::Mapping;
use crate::animation::{Clip, Sound, Subtitles};
use crate::engine::{Face, Shape};
use crate::error::{Error, Result};
use crate::limits::{self, Limit};
use crate::source_text::SourceText;

/// The state of one run's reading.
#[derive(Default)]
pub struct Reader {
    inputs: RefCell<BTreeSet<PathBuf>>,
    warnings: RefCell<Vec<Error>>,
    /// For the recordings of the file that is being read.
    pub map: RefCell<Vec<Mapping>>,
    pub(super) clips: ReadOnce<Clip>,
    pub(super) sounds: ReadOnce<Sound>,
    pub(super) subtitles: ReadOnce<Subtitles>,
    pub(super) shapes: ReadOnce<Shape>,
    pub(super) expressions: ReadOnce<Face>,
}

/// Each is read once, however many blocks and targets repeat it.
pub struct ReadOnce<T>(RefCell<BTreeMap<String, Result<T>>>);

impl<T> Default for ReadOnce<T> {
    fn default() -> Self {
        Self(RefCell::default())
    }
}

impl<T: Clone> ReadOnce<T> {
    pub fn get_or_read(&self, identity: String, read: impl FnOnce() -> Result<T>) -> Result<T> {
        if let Some(known) = self.0.borrow().get(&identity) {
            return known.clone();
        }

        let value = read();
        self.0.borrow_mut().insert(identity, value.clone());
        value
    }

    /// As [`ReadOnce::get_or_read`], for a custom shape or expression.
    pub fn get_or_read_custom(&self, identity: String, read: impl FnOnce() -> Result<T>) -> Result<T> {
        let count = self.0.borrow().len();
        self.get_or_read(identity, || limits::CUSTOM_PARTS.check(count + 1).and_then(|()| read()))
    }
}

impl Reader {
    pub fn open(&self, path: &Path, limit: &Limit) -> Result<SourceText> {
        self.note(path);
        SourceText::open(path, limit)
    }

    pub fn bytes(&self, path: &Path, limit: &Limit) -> Result<Vec<u8>> {
        self.note(path);
        SourceText::bytes(path, limit)
    }

    pub(super) fn note(&self, path: &Path) {
        self.inputs.borrow_mut().extend(path.canonicalize().or_else(|_| std::path::absolute(path)));
    }

    /// The canonical path of every file that was opened.
    pub fn inputs(&self) -> BTreeSet<PathBuf> {
        self.inputs.borrow().clone()
    }

    pub fn warn(&self, warning: Error) {
        let mut warnings = self.warnings.borrow_mut();
        if warnings.len() < 50 && !warnings.contains(&warning) {
            warnings.push(warning);
        }
    }

    pub fn take_warnings(&self) -> Vec<Error> {
        self.warnings.take()
    }
}
