//! Parses TOML, and explains the slips that people make in it.

use std::ops::Range;

use toml::de::DeTable;

use super::batches::{self, Batch};
use crate::error::{Error, Problems, Result, error};
use crate::source_text::SourceText;

/// `text` is the part of `source` that starts at `offset`.
pub fn parse<'a>(source: &SourceText, text: &'a str, offset: usize) -> Result<DeTable<'a>> {
    match DeTable::parse(text) {
        Ok(table) => Ok(table.into_inner()),
        Err(first) => Err(all_errors(source, text.into(), offset, first)),
    }
}

/// Parses a file without its batches. If that fails, their slips are reported too.
pub fn parse_rest<'a>(source: &SourceText, rest: &'a str, batches: &[Batch]) -> Result<DeTable<'a>> {
    let check = |batch: &Batch| {
        let (text, offset) = batch.document(source);
        parse(source, &text, offset).map(drop)
    };
    parse(source, rest, 0).map_err(|error| {
        Problems::collect(batches.iter().map(check)).err().into_iter().fold(error, Error::and)
    })
}

/// A stray bracket or quote ends the batches, and makes all that follows seem one huge table. Such a slip
/// lies soon after the last batch and, unlike an end that was cut off, stays put when more is read.
pub fn slip_after(source: &SourceText, batches: &[Batch]) -> Option<Error> {
    let end_of_batches = batches.last().map_or(0, |batch| batch.span.end);
    let [(near, in_near), (_, in_far)] = [256 << 10, 512 << 10].map(|more| {
        let text =
            batches::without(&source.text[..source.text.floor_char_boundary(end_of_batches + more)], batches);
        let cause = DeTable::parse(&text).err();
        (text, cause)
    });
    let slip = in_near.filter(|cause| Some(cause.span()) == in_far.map(|cause| cause.span()));
    slip.map(|cause| explain(source, &near, 0, &cause).0)
}

/// Blanks out each line that is wrong and tries again.
fn all_errors(source: &SourceText, mut text: String, offset: usize, first: toml::de::Error) -> Error {
    const WORTH_MORE_PASSES: usize = 1 << 20;
    let (mut problems, mut next) = (Problems::default(), Some(first));
    while let Some(cause) = next.take().filter(|_| !problems.is_full()) {
        let (error, line) = explain(source, &text, offset, &cause);
        problems.add(error);
        if let Some(line) = line.filter(|_| text.len() < WORTH_MORE_PASSES) {
            text.replace_range(line.clone(), &" ".repeat(line.len()));
            next = DeTable::parse(&text).err();
        }
    }
    problems.or(()).err().unwrap_or_else(|| error!("this is not valid TOML"))
}

/// Also gives the slip's line, if the file can be judged without it. After a slip in a header, a bracket
/// or a quote it cannot, so that is only for slips that we can name.
fn explain(
    source: &SourceText,
    text: &str,
    offset: usize,
    cause: &toml::de::Error,
) -> (Error, Option<Range<usize>>) {
    let span = cause.span().unwrap_or(0..0);
    let start = text.get(..span.start).and_then(|before| before.rfind('\n')).map_or(0, |at| at + 1);
    let line = text[start..].lines().next().unwrap_or_default();
    let advice = advice(line, cause.message());
    let can_go = advice.is_some() && !line.contains(['[', '\0']);
    let error = advice.into_iter().fold(error!("this is not valid TOML: {}", cause.message()), Error::help);
    (
        error.at(|| source.place(offset + span.start..offset + span.end)),
        can_go.then_some(start..start + line.len()),
    )
}

fn advice(line: &str, message: &str) -> Option<String> {
    let (key, value) =
        line.split_once(['=', ':']).map_or(("", ""), |(key, value)| (key.trim(), value.trim()));
    let value = value.split(" #").next().unwrap_or(value).trim();
    Some(match () {
        () if line.trim_matches(' ').is_empty() => return None,
        () if line.contains('\0') => "it looks like UTF-16 with no byte order mark: save it as UTF-8".into(),
        () if line.contains('\r') => "its lines end in a bare carriage return: save it with LF or CRLF line endings".into(),
        () if line.trim_start().starts_with("```") => "remove the Markdown fence".into(),
        () if line.trim_start().starts_with("//") => "a comment starts with #".into(),
        () if line.trim_start().starts_with('<') => "this looks like XML or HTML; an SVG shape goes to --shape".into(),
        () if message.contains("duplicate") && line.trim_start().starts_with('[') => "a table that repeats needs double brackets: [[block]]".into(),
        () if message.contains("duplicate") => return None,
        () if value.starts_with(['“', '”', '‘', '’', '„', '«']) || value.ends_with(['”', '’']) => "use straight quotes (\"), not curly ones".into(),
        () if line.contains(|letter: char| letter.is_whitespace() && !letter.is_ascii() || matches!(letter, '\u{200b}' | '\u{feff}')) => {
            "this line has a no-break or invisible space, as text copied from a web page often does: retype its spaces".into()
        }
        () if value.starts_with('"') && value.contains('\\') => "write a path with forward slashes, or in 'single quotes'".into(),
        () if value.is_empty() || value.len() > 80 || key.contains(['"', '[', ' ']) || value.contains(['\'', '[', '{', '=']) => return None,
        () if !line.contains('=') || !value.contains('"') => format!("write it as: {} = \"{}\"", key.escape_debug(), value.trim_matches('"').escape_debug()),
        () => return None,
    })
}
