//! Where in a file a problem is.

use std::ops::Range;

use annotate_snippets::{Annotation, AnnotationKind, Snippet};

/// A spot in a file, with enough of its line to show.
#[derive(Clone, Debug, PartialEq)]
pub struct Place {
    file: String,
    line: usize,
    column: usize,
    excerpt: String,
    span: Range<usize>,
}

impl Place {
    pub(crate) fn new(file: &str, text: &str, span: Range<usize>) -> Self {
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
            column: 1 + text[..start].chars().rev().take_while(|&letter| letter != '\n').count(),
            excerpt: text[from..to].into(),
            span: start - from..boundary(span.end).clamp(start, to) - from,
        }
    }

    /// The file's path as it was given.
    pub fn file(&self) -> &str {
        &self.file
    }

    /// Counted from 1.
    pub fn line(&self) -> usize {
        self.line
    }

    /// In characters, from 1.
    pub fn column(&self) -> usize {
        self.column
    }

    pub(crate) fn snippet(&self) -> Snippet<'_, Annotation<'_>> {
        let snippet = Snippet::source(&self.excerpt).path(&self.file).line_start(self.line);
        snippet.annotation(AnnotationKind::Primary.span(self.span.clone()))
    }
}
