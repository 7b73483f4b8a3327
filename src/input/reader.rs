//! Opens input files as text, and remembers what reading them turned up.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::fs::File;
use std::io::{self, Read};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::clip;
use super::limits::{self, Limit};
use crate::engine::{Face, RiggedClip, Shape};
use crate::error::{Error, Place, Result, error};

/// The path that means stdin or stdout.
pub const STDIO: &str = "-";

/// The text of one file.
#[derive(Clone)]
pub struct Source {
    /// What messages call it.
    pub name: String,
    /// Paths in it are relative to this.
    pub folder: PathBuf,
    pub text: String,
}

impl Source {
    /// Text that is not a file's: its paths are relative to the working folder.
    pub fn inline(name: &str, text: &str) -> Self {
        Self { name: name.into(), folder: PathBuf::new(), text: text.into() }
    }

    pub fn open(path: &Path, limit: &Limit) -> Result<Self> {
        let name = if path == STDIO { "stdin".into() } else { path.display().to_string() };
        let bytes = read_bytes(path, limit)?;
        let (text, _, is_malformed) = encoding_rs::UTF_8.decode(&bytes);
        let source = Self { name, folder: path.parent().unwrap_or(path).into(), text: text.into_owned() };
        if is_malformed {
            let at = source.text.find(char::REPLACEMENT_CHARACTER).unwrap_or(0);
            let error = error!("{} is not UTF-8 text", source.name).help("save it with the UTF-8 encoding");
            return Err(error.at(|| source.place(at..at)));
        }
        Ok(source)
    }

    pub fn place(&self, span: Range<usize>) -> Place {
        Place::new(&self.name, &self.text, span)
    }
}

fn read_bytes(path: &Path, limit: &Limit) -> Result<Vec<u8>> {
    let failed = |cause| match path.to_string_lossy() {
        name if name.contains(char::is_control) => {
            Error::io("read", name.escape_debug().to_string().as_ref(), &cause).help(
                "in \"double quotes\" a backslash starts an escape: write the path with forward slashes",
            )
        }
        _ => Error::io("read", path, &cause),
    };
    let file: Box<dyn Read> =
        if path == STDIO { Box::new(io::stdin()) } else { Box::new(File::open(path).map_err(failed)?) };
    let mut bytes = Vec::new();
    file.take(limit.most as u64 + 1).read_to_end(&mut bytes).map_err(failed)?;
    limit.check(bytes.len()).map_err(|error| error.about(path.display()))?;
    Ok(bytes)
}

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
        read_bytes(path, limit)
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
