//! Cuts the long lists of tables in a TOML file into batches that can be parsed one at a time.
//!
//! Parsed TOML takes fifty times the memory of its text. A table that another of its list follows is
//! complete, so it means the same alone, and the file means the same without it. A list's last table
//! always stays in the file, where later headers can add to it and clashing keys are noticed.

use std::borrow::Cow;
use std::ops::Range;

use toml_parser::lexer::TokenKind::{
    Atom, BasicString, Comma, Comment, Dot, Equals, LeftCurlyBracket, LeftSquareBracket, LiteralString,
    Newline, RightCurlyBracket, RightSquareBracket, Whitespace,
};
use toml_parser::lexer::{Token, TokenKind};

use super::limits;
use super::reader::Source;
use crate::error::Result;

/// A file shorter than this is parsed whole. The fuzzer's files are all short, so it cuts at every table.
const BATCH_BYTES: usize = if cfg!(any(fuzzing, test)) { 0 } else { 64 << 10 };

/// Tables in a row from the list that a top-level key holds.
pub struct Batch {
    pub key: String,
    pub span: Range<usize>,
    pub tables: usize,
    /// `{…}, {…},` and not `[[key]] …`.
    is_inline: bool,
}

impl Batch {
    /// A TOML document whose only value is this batch, and where that would start in the source.
    pub fn document<'a>(&self, source: &'a Source) -> (Cow<'a, str>, usize) {
        // No key is shorter, so this always has room before the batch.
        const OPENING: &str = "a=[";
        let text = &source.text[self.span.clone()];
        if self.is_inline {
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

/// The batches, in order. It fails if one of them, or what is left without them, is too much to parse.
pub fn find(source: &Source) -> Result<Vec<Batch>> {
    let mut cutter = Cutter::new(&source.text);
    for token in cutter.text.lex() {
        cutter.take(token);
        limits::TOML_TOKENS.check(cutter.kept_tokens + cutter.open_tokens).map_err(|error| {
            let start = cutter.statement.first().unwrap_or(&token).span().start();
            error
                .help("if it is not meant to be so long, look here for a bracket that is not closed")
                .at(|| source.place(start..start))
        })?;
    }
    Ok(cutter.batches)
}

struct Cutter<'a> {
    text: toml_parser::Source<'a>,
    /// The first few tokens of the header or assignment in progress, less spaces and comments.
    statement: Vec<Token>,
    previous: TokenKind,
    depth: usize,
    is_under_a_header: bool,
    /// The batch that is being filled.
    open: Option<Batch>,
    open_tokens: usize,
    kept_tokens: usize,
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
            open: None,
            open_tokens: 0,
            kept_tokens: 0,
            batches: Vec::new(),
        }
    }

    fn take(&mut self, token: Token) {
        const TELLING_TOKENS: usize = 5;
        self.open_tokens += 1;
        match token.kind() {
            Newline if self.depth == 0 => return self.end_statement(),
            Newline | Whitespace | Comment => return,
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
        let kind = |index: usize| self.statement.get(index).map(Token::kind);
        let is_header = kind(0) == Some(LeftSquareBracket);
        let key_index = if kind(1) == Some(LeftSquareBracket) { 2 } else { 1 };
        let key = self.statement.get(key_index).copied().filter(|_| is_header);
        match (key, kind(key_index + 1)) {
            (Some(key), Some(RightSquareBracket)) if key_index == 2 => {
                self.start_table(key, self.statement[0], false);
            }
            (Some(key), Some(Dot)) if self.is_filling(key, false) => {}
            _ if is_header || !self.is_under_a_header => self.keep_open_batch(),
            _ => {}
        }
        self.is_under_a_header |= is_header;
        self.statement.clear();
    }

    fn start_table(&mut self, key: Token, first: Token, is_inline: bool) {
        if !self.is_filling(key, is_inline) {
            self.keep_open_batch();
        }
        let start = first.span().start();
        if let Some(full) = self.open.take_if(|open| start - open.span.start > BATCH_BYTES) {
            self.batches.push(Batch { span: full.span.start..start, ..full });
            self.open_tokens = 0;
        }
        if self.open.is_none() {
            self.open =
                self.name(key).map(|key| Batch { key: key.into(), span: start..start, tables: 0, is_inline });
        }
        self.open.iter_mut().for_each(|open| open.tables += 1);
    }

    fn keep_open_batch(&mut self) {
        self.open = None;
        self.kept_tokens += std::mem::take(&mut self.open_tokens);
    }

    fn is_filling(&self, key: Token, is_inline: bool) -> bool {
        self.open.as_ref().is_some_and(|open| {
            open.is_inline == is_inline && self.name(key).is_some_and(|key| key == open.key)
        })
    }

    fn name(&self, key: Token) -> Option<Cow<'a, str>> {
        let mut name = Cow::default();
        self.text.get(key)?.decode_key(&mut name, &mut ());
        matches!(key.kind(), Atom | BasicString | LiteralString).then_some(name)
    }
}
