//! Parses TOML, and explains the slips that people make in it.

use toml::de::DeTable;
use toml_parser::lexer::TokenKind;

use super::limits;
use super::reader::Source;
use crate::error::{Error, Problems, Result, error};

pub fn parse(source: &Source) -> Result<DeTable<'_>> {
    check_counts(&source.text).map_err(|error| error.about(&source.name))?;
    match DeTable::parse(&source.text) {
        Ok(table) => Ok(table.into_inner()),
        Err(first) => Err(all_errors(source, first)),
    }
}

/// Counts blocks, samples and targets as the text streams by. A parsed file takes tens of times
/// its size in memory, so one that is over a limit must be refused before that.
fn check_counts(text: &str) -> Result<()> {
    let counted = [("block", &limits::BLOCKS), ("sample", &limits::SAMPLES), ("target", &limits::TARGETS)];
    let (mut counts, mut depth, mut key, mut words) = ([0; 3], 0_usize, None, 0);
    let mut statement_start = 0;
    for (total, token) in toml_parser::Source::new(text).lex().enumerate() {
        let is_item = match token.kind() {
            TokenKind::Newline if depth == 0 => {
                (key, words, statement_start) = (None, 0, total);
                false
            }
            TokenKind::Atom => {
                words += 1;
                if words == 1 {
                    let word = text.get(token.span().start()..token.span().end()).unwrap_or_default();
                    key = counted.iter().position(|(name, _)| word.eq_ignore_ascii_case(name));
                }
                words == 1 && depth == 2
            }
            opening @ (TokenKind::LeftSquareBracket | TokenKind::LeftCurlyBracket) => {
                depth += 1;
                opening == TokenKind::LeftCurlyBracket && depth == 2 && words > 0
            }
            TokenKind::RightSquareBracket | TokenKind::RightCurlyBracket => {
                depth = depth.saturating_sub(1);
                false
            }
            _ => false,
        };
        if let Some(key) = key.filter(|_| is_item) {
            counts[key] += 1;
            counted[key].1.check(counts[key])?;
        }
        limits::TOML_TOKENS.check(total)?;
        if key.is_none() {
            limits::VALUE_TOKENS.check(total - statement_start)?;
        }
    }
    Ok(())
}

/// Blanks out each line that is wrong and tries again. After a slip in a header, a bracket or a
/// quote, what follows cannot be judged, so only slips that we can name are gone past.
fn all_errors(source: &Source, first: toml::de::Error) -> Error {
    const WORTH_MORE_PASSES: usize = 1 << 20;
    let (mut problems, mut text, mut next) = (Problems::default(), source.text.clone(), Some(first));
    while let Some(cause) = next.take().filter(|_| !problems.is_full()) {
        let span = cause.span().unwrap_or(0..0);
        let start = text.get(..span.start).and_then(|before| before.rfind('\n')).map_or(0, |at| at + 1);
        let line = text[start..].lines().next().unwrap_or_default();
        let advice = advice(line, cause.message());
        let goes_on = advice.is_some() && !line.contains(['[', '\0']) && text.len() < WORTH_MORE_PASSES;
        problems.add(
            advice
                .into_iter()
                .fold(error!("this is not valid TOML: {}", cause.message()), Error::help)
                .at(|| source.place(span.clone())),
        );
        if goes_on {
            text.replace_range(start..start + line.len(), &" ".repeat(line.len()));
            next = DeTable::parse(&text).err();
        }
    }
    problems.or(()).err().unwrap_or_else(|| error!("this is not valid TOML"))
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
