//! Cuts the long lists of tables in a TOML file into batches that can be parsed one at a time.
//!
//! Parsed TOML takes fifty times the memory of its text. A table between two others of its list is
//! complete, so it means the same alone, and the file means the same without it. A list's first and
//! last tables stay in the file, where clashing keys are noticed and later headers can add to them.

use std::borrow::Cow;
use std::ops::Range;

use toml_parser::lexer::Token;
use toml_parser::lexer::TokenKind::{
    self, Atom, BasicString, Comma, Comment, Dot, Equals, LeftCurlyBracket, LeftSquareBracket, LiteralString,
    Newline, RightCurlyBracket, RightSquareBracket, Whitespace,
};

use crate::error::Result;
use crate::limits;
use crate::source_text::SourceText;

/// A file shorter than this is parsed whole. The fuzzer's files are all short, so it cuts at every table.
const BATCH_BYTES: usize = if cfg!(any(fuzzing, test)) { 0 } else { 64 << 10 };

/// Tables in a row from the list that a top-level key holds.
pub struct Batch {
    pub list: List,
    pub span: Range<usize>,
    pub tables: usize,
}

#[derive(Clone)]
pub struct List {
    pub key: String,
    /// `key = [{…}, {…}]` and not `[[key]]`.
    is_inline: bool,
}

impl Batch {
    /// A TOML document whose only value is this batch, and the offset that gives its spans their place in the source.
    pub fn document<'a>(&self, source: &'a SourceText) -> (Cow<'a, str>, usize) {
        const OPENING: &str = "a=[";
        let text = &source.text[self.span.clone()];
        if self.list.is_inline {
            (format!("{OPENING}{text}]").into(), self.span.start - OPENING.len())
        } else {
            (text.into(), self.span.start)
        }
    }
}

/// The text with spaces in place of the batches, so that the rest keeps its position.
pub fn without<'a>(text: &'a str, batches: &[Batch]) -> Cow<'a, str> {
    let mut rest = Cow::from(text);
    for Batch { span, .. } in batches {
        rest.to_mut().replace_range(span.clone(), &" ".repeat(span.len()));
    }
    rest
}

/// The batches, in order. It stops with an error once one of them, or the rest of the file, is too much to parse.
pub fn find(source: &SourceText) -> (Vec<Batch>, Result<()>) {
    let mut cutter = Cutter::new(&source.text);
    let fits = cutter.text.lex().try_for_each(|token| {
        cutter.take(token);
        limits::TOML_BLANKS.check(cutter.blanks)?;
        limits::TOML_TOKENS.check(cutter.kept_tokens + cutter.open_tokens).map_err(|error| {
            let start = cutter.statement.first().unwrap_or(&token).span().start();
            error.at(|| source.place(start..start))
        })
    });
    (cutter.batches, fits.map_err(|error| error.about(&source.name)))
}

struct Cutter<'a> {
    text: toml_parser::Source<'a>,
    /// The first few tokens of the header or assignment in progress, less spaces and comments.
    statement: Vec<Token>,
    previous: TokenKind,
    depth: usize,
    is_under_a_header: bool,
    /// The list in progress.
    list: Option<List>,
    /// Where the batch that is being filled starts, and how many tables it has.
    open: Option<(usize, usize)>,
    open_tokens: usize,
    kept_tokens: usize,
    /// Line ends and comments between statements.
    blanks: usize,
    batches: Vec<Batch>,
}

impl<'a> Cutter<'a> {
    fn new(text: &'a str) -> Self {
        Self {
            text: toml_parser::Source::new(text),
            statement: Vec::new(),
            previous: Newline,
            depth: 0,
            is_under_a_header: false,
            list: None,
            open: None,
            open_tokens: 0,
            kept_tokens: 0,
            blanks: 0,
            batches: Vec::new(),
        }
    }

    fn take(&mut self, token: Token) {
        const TELLING_TOKENS: usize = 4;
        let is_blank = matches!(token.kind(), Newline | Whitespace | Comment);
        if is_blank && self.statement.is_empty() {
            self.blanks += 1;
            return;
        }
        self.open_tokens += 1;
        match token.kind() {
            Newline if self.depth == 0 => return self.end_statement(),
            _ if is_blank => return,
            LeftCurlyBracket => {
                self.open_inline_table(token);
                self.depth += 1;
            }
            LeftSquareBracket => self.depth += 1,
            RightCurlyBracket | RightSquareBracket => self.depth = self.depth.saturating_sub(1),
            _ => {}
        }
        self.previous = token.kind();
        if self.statement.len() < TELLING_TOKENS {
            self.statement.push(token);
        }
    }

    fn open_inline_table(&mut self, brace: Token) {
        if self.depth == 1
            && !self.is_under_a_header
            && matches!(self.previous, Comma | LeftSquareBracket)
            && let [key, equals, bracket, ..] = self.statement[..]
            && (equals.kind(), bracket.kind()) == (Equals, LeftSquareBracket)
        {
            self.start_table(key, brace, true);
        }
    }

    fn end_statement(&mut self) {
        let kinds = [0, 1, 2, 3].map(|index| self.statement.get(index).map_or(Newline, Token::kind));
        let is_in_the_table = match kinds {
            // [[key]]
            [LeftSquareBracket, LeftSquareBracket, _, RightSquareBracket] => {
                self.start_table(self.statement[2], self.statement[0], false);
                true
            }
            // [[key.part]] and [key.part]
            [LeftSquareBracket, LeftSquareBracket, _, Dot] => self.is_in_list(self.statement[2], false),
            [LeftSquareBracket, _, Dot, _] => self.is_in_list(self.statement[1], false),
            [LeftSquareBracket, ..] => false,
            _ => self.is_under_a_header,
        };
        if !is_in_the_table {
            self.end_list();
        }
        self.is_under_a_header |= kinds[0] == LeftSquareBracket;
        self.statement.clear();
    }

    fn start_table(&mut self, key: Token, first: Token, is_inline: bool) {
        if !self.is_in_list(key, is_inline) {
            self.end_list();
            self.list = self.name(key).map(|key| List { key: key.into(), is_inline });
            return;
        }
        let start = first.span().start();
        self.open = Some(match (self.open, &self.list) {
            (Some((from, tables)), Some(list)) if start - from > BATCH_BYTES => {
                self.batches.push(Batch { list: list.clone(), span: from..start, tables });
                self.open_tokens = 0;
                (start, 1)
            }
            (Some((from, tables)), _) => (from, tables + 1),
            (None, _) => {
                self.kept_tokens += std::mem::take(&mut self.open_tokens);
                (start, 1)
            }
        });
    }

    fn end_list(&mut self) {
        (self.list, self.open) = (None, None);
        self.kept_tokens += std::mem::take(&mut self.open_tokens);
    }

    fn is_in_list(&self, key: Token, is_inline: bool) -> bool {
        let is_named = |list: &List| self.name(key).is_some_and(|key| key == list.key);
        self.list.as_ref().is_some_and(|list| list.is_inline == is_inline && is_named(list))
    }

    fn name(&self, key: Token) -> Option<Cow<'a, str>> {
        let mut name = Cow::default();
        self.text.get(key)?.decode_key(&mut name, &mut ());
        matches!(key.kind(), Atom | BasicString | LiteralString).then_some(name)
    }
}
