//! Problems as data: a message, where it arose and what to do about it.

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::{fmt, io};

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

/// `Result` with botctl's [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// One or more problems. Displaying it shows each with its file, line and excerpt, if it has them.
#[derive(Clone, PartialEq)]
pub struct Error(Vec<Problem>);

#[derive(Clone, PartialEq)]
struct Problem {
    message: String,
    help: Option<String>,
    place: Option<Place>,
    is_closed_pipe: bool,
}

impl Problem {
    fn order(&self) -> Option<(String, usize)> {
        self.place.as_ref().map(|place| (place.file.clone(), place.line))
    }
}

/// A spot in a file, with enough of its line to show.
#[derive(Clone, Debug, PartialEq)]
pub struct Place {
    file: String,
    line: usize,
    excerpt: String,
    span: Range<usize>,
}

impl Place {
    pub fn new(file: &str, text: &str, span: Range<usize>) -> Self {
        const CONTEXT: usize = 200;
        let boundary =
            |at: usize| (0..=at.min(text.len())).rfind(|&at| text.is_char_boundary(at)).unwrap_or(0);
        let start = boundary(span.start);
        let (from, to) = (boundary(start.saturating_sub(CONTEXT)), boundary(start + CONTEXT));
        let span = span.start..span.end.min(to);
        let from = text[from..start].rfind('\n').map_or(from, |newline| from + newline + 1);
        let to = text[start..to].find(['\r', '\n']).map_or(to, |newline| start + newline);
        Self {
            file: file.into(),
            line: 1 + text[..start].matches('\n').count(),
            excerpt: text[from..to].into(),
            span: start - from..boundary(span.end).clamp(start, to) - from,
        }
    }
}

impl Error {
    pub(crate) fn new(message: impl Into<String>) -> Self {
        const LONGEST: usize = 600;
        let mut message: String = message.into();
        if let Some((cut, _)) = message.char_indices().nth(LONGEST) {
            message.replace_range(cut.., "…");
        }
        Self(vec![Problem { message, help: None, place: None, is_closed_pipe: false }])
    }

    /// "cannot `action` `path`: why".
    pub(crate) fn io(action: &str, path: &Path, cause: &io::Error) -> Self {
        let mut error = Self::new(format!("cannot {action} {}: {cause}", path.display()));
        error.0[0].is_closed_pipe = cause.kind() == io::ErrorKind::BrokenPipe;
        error
    }

    pub(crate) fn help(mut self, help: impl Into<String>) -> Self {
        if let Some(problem) = self.0.last_mut() {
            problem.help = Some(help.into());
        }
        self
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
        self.0.iter().all(|problem| problem.is_closed_pipe)
    }

    pub(crate) fn render(&self, level: &Level, renderer: &Renderer) -> String {
        let render = |problem: &Problem| {
            let mut group = Group::with_title(level.clone().primary_title(&problem.message));
            if let Some(place) = &problem.place {
                let snippet = Snippet::source(&place.excerpt).path(&place.file).line_start(place.line);
                group = group.element(snippet.annotation(AnnotationKind::Primary.span(place.span.clone())));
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

impl std::error::Error for Error {}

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
