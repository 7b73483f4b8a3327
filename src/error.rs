//! Problems as data: a message, where it arose and what to do about it.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fmt, io};

use annotate_snippets::{Group, Level, Renderer};

use crate::place::Place;

/// `Result` with botctl's [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// One or more problems. Displaying it shows each with its file, line and excerpt, if it has them.
#[derive(Clone, PartialEq)]
pub struct Error(Vec<Problem>);

/// What sort of thing went wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A file, a setting or a value is wrong, or several do not go together.
    Invalid,
    /// The input is past one of botctl's limits, or the output cannot be kept within those asked for.
    Limit,
    /// Reading or writing failed. [`std::error::Error::source`] gives the `io::Error`.
    Io,
}

/// Something that did not stop the work, but may not be what was meant.
#[derive(Clone, Debug, PartialEq)]
pub struct Warning(pub(crate) Error);

impl Warning {
    /// What it says, without its place or advice.
    pub fn message(&self) -> &str {
        self.0.message()
    }

    /// Where it arose, if that was in a file.
    pub fn place(&self) -> Option<&Place> {
        self.0.place()
    }
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0.render(&Level::WARNING, &Renderer::plain()))
    }
}

#[derive(Clone)]
struct Problem {
    kind: ErrorKind,
    message: String,
    help: Option<String>,
    place: Option<Place>,
    cause: Option<Arc<io::Error>>,
}

impl PartialEq for Problem {
    fn eq(&self, other: &Self) -> bool {
        (&self.message, &self.help, &self.place) == (&other.message, &other.help, &other.place)
    }
}

impl Problem {
    fn order(&self) -> Option<(String, usize)> {
        self.place.as_ref().map(|place| (place.file().into(), place.line()))
    }
}

impl Error {
    pub(crate) fn new(message: impl Into<String>) -> Self {
        const LONGEST: usize = 600;
        let mut message: String = message.into();
        if let Some((cut, _)) = message.char_indices().nth(LONGEST) {
            message.replace_range(cut.., "…");
        }
        Self(vec![Problem { kind: ErrorKind::Invalid, message, help: None, place: None, cause: None }])
    }

    pub(crate) fn of_kind(mut self, kind: ErrorKind) -> Self {
        self.0.iter_mut().for_each(|problem| problem.kind = kind);
        self
    }

    /// The first problem's kind.
    pub fn kind(&self) -> ErrorKind {
        self.0[0].kind
    }

    /// What the first problem is, without its place or advice.
    pub fn message(&self) -> &str {
        &self.0[0].message
    }

    /// Where the first problem arose, if that was in a file.
    pub fn place(&self) -> Option<&Place> {
        self.0[0].place.as_ref()
    }

    /// Each problem as an error of its own, in the files' order.
    pub fn problems(&self) -> impl Iterator<Item = Self> {
        self.0.iter().map(|problem| Self(vec![problem.clone()]))
    }

    /// "cannot `action` `path`: why".
    pub(crate) fn io(action: &str, path: &Path, cause: &io::Error) -> Self {
        Self::caused(format!("cannot {action} {}", path.display()), cause)
    }

    pub(crate) fn caused(what: impl fmt::Display, cause: &io::Error) -> Self {
        let mut error = Self::new(format!("{what}: {cause}")).of_kind(ErrorKind::Io);
        let copy = cause
            .raw_os_error()
            .map_or_else(|| io::Error::new(cause.kind(), cause.to_string()), io::Error::from_raw_os_error);
        error.0[0].cause = Some(Arc::new(copy));
        error
    }

    pub(crate) fn help(mut self, help: impl Into<String>) -> Self {
        if let Some(problem) = self.0.last_mut() {
            problem.help = Some(help.into());
        }
        self
    }

    /// Adds a line to its advice.
    pub(crate) fn more_help(self, more: impl fmt::Display) -> Self {
        let earlier = self.0.last().and_then(|problem| problem.help.as_ref()).map(|help| format!("{help}\n"));
        self.help(format!("{}{more}", earlier.unwrap_or_default()))
    }

    /// Ends the message with these files' names.
    pub(crate) fn listing(mut self, paths: &[PathBuf]) -> Self {
        let names: Vec<_> =
            paths.iter().take(Problems::MOST).map(|path| path.display().to_string()).collect();
        let more =
            Some(paths.len() - names.len()).filter(|&more| more > 0).map(|more| format!(" and {more} more"));
        if let Some(problem) = self.0.last_mut() {
            problem.message += &format!(": {}{}", names.join(", "), more.unwrap_or_default());
        }
        self
    }

    /// The first problems of both, in the files' order.
    pub(crate) fn and(mut self, other: Self) -> Self {
        self.0.extend(other.0);
        self.0.sort_by_key(Problem::order);
        self.0.truncate(Problems::MOST);
        self
    }

    /// Locates the problems that have no place yet.
    pub(crate) fn at(mut self, place: impl Fn() -> Place) -> Self {
        for problem in &mut self.0 {
            problem.place.get_or_insert_with(&place);
        }
        self
    }

    /// Says what the problems that have no place are about.
    pub(crate) fn about(mut self, subject: impl fmt::Display) -> Self {
        for problem in self.0.iter_mut().filter(|problem| problem.place.is_none()) {
            problem.message = format!("{subject}: {}", problem.message);
        }
        self
    }

    /// Whether the only trouble is that whoever read our output has stopped.
    pub(crate) fn is_closed_pipe(&self) -> bool {
        self.0.iter().all(|problem| {
            problem.cause.as_ref().is_some_and(|cause| cause.kind() == io::ErrorKind::BrokenPipe)
        })
    }

    pub(crate) fn render(&self, level: &Level, renderer: &Renderer) -> String {
        let render = |problem: &Problem| {
            let mut group = Group::with_title(level.clone().primary_title(&problem.message));
            if let Some(place) = &problem.place {
                group = group.element(place.snippet());
            }
            renderer.render(&[group.elements(problem.help.iter().map(|help| Level::HELP.message(help)))])
        };
        self.0.iter().map(render).collect::<Vec<_>>().join("\n\n")
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.render(&Level::ERROR, &Renderer::plain()))
    }
}

/// The same as `Display`, so that an error returned from `main` reads well.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Error {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        self.0[0].cause.as_deref().map(|cause| cause as _)
    }
}

/// Builds an [`Error`] as `format!` builds a string.
macro_rules! error {
    ($($format:tt)+) => { $crate::error::Error::new(format!($($format)+)) };
}
pub(crate) use error;

/// Gathers problems, so that one run reports all of a file's.
#[derive(Default)]
pub struct Problems(Vec<Problem>);

impl Problems {
    const MOST: usize = 20;

    pub fn add(&mut self, error: Error) {
        for problem in error.0 {
            if !self.is_full() && !self.0.contains(&problem) {
                self.0.push(problem);
            }
        }
    }

    /// Keeps the error, or hands back the value.
    pub fn check<T>(&mut self, result: Result<T>) -> Option<T> {
        result.map_err(|error| self.add(error)).ok()
    }

    pub fn is_full(&self) -> bool {
        self.0.len() >= Self::MOST
    }

    pub fn or<T>(mut self, value: T) -> Result<T> {
        self.0.sort_by_key(Problem::order);
        if self.0.is_empty() { Ok(value) } else { Err(Error(self.0)) }
    }

    /// Every value, or the problems of as many items as there is room to report.
    pub fn collect<T>(results: impl IntoIterator<Item = Result<T>>) -> Result<Vec<T>> {
        let (mut problems, mut values, mut failures) = (Self::default(), Vec::new(), 0);
        for result in results {
            failures += usize::from(result.is_err());
            values.extend(problems.check(result));
            if failures >= Self::MOST || problems.is_full() {
                break;
            }
        }
        problems.or(values)
    }
}
