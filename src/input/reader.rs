//! Remembers which files a run has read, and what reading them turned up.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::clip;
use super::limits::{self, Limit};
use crate::engine::{Face, RiggedClip, Shape};
use crate::error::{Error, Result};
pub use crate::source::Source;

/// The state of one run's reading.
#[derive(Default)]
pub struct Reader {
    inputs: RefCell<BTreeSet<PathBuf>>,
    warnings: RefCell<Vec<Error>>,
    clips: RefCell<BTreeMap<PathBuf, Result<Arc<RiggedClip>>>>,
    pub(super) shapes: Customs<Shape>,
    pub(super) expressions: Customs<Face>,
}

/// Custom shapes or expressions. Each is read once, however many blocks and targets repeat it.
pub struct Customs<T>(RefCell<BTreeMap<String, Result<T>>>);

impl<T> Default for Customs<T> {
    fn default() -> Self {
        Self(RefCell::default())
    }
}

impl<T: Clone> Customs<T> {
    pub fn get_or_read(&self, identity: String, read: impl FnOnce() -> Result<T>) -> Result<T> {
        if let Some(known) = self.0.borrow().get(&identity) {
            return known.clone();
        }
        limits::CUSTOM_PARTS.check(self.0.borrow().len() + 1)?;
        let custom = read();
        self.0.borrow_mut().insert(identity, custom.clone());
        custom
    }
}

impl Reader {
    pub fn open(&self, path: &Path, limit: &Limit) -> Result<Source> {
        self.note(path);
        Source::open(path, limit)
    }

    pub fn bytes(&self, path: &Path, limit: &Limit) -> Result<Vec<u8>> {
        self.note(path);
        Source::bytes(path, limit)
    }

    fn note(&self, path: &Path) {
        self.inputs.borrow_mut().extend(path.canonicalize().or_else(|_| std::path::absolute(path)));
    }

    /// Reads a clip once, however many blocks use it.
    pub fn clip(&self, path: &Path) -> Result<Arc<RiggedClip>> {
        self.clips
            .borrow_mut()
            .entry(path.into())
            .or_insert_with(|| clip::load(self, path).map(Arc::new))
            .clone()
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
