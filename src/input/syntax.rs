//! Parses TOML, and explains the slips that people make in it.

use toml::de::DeTable;

use super::reader::Source;
use crate::error::{Error, Problems, Result, error};

/// `text` is the part of `source` that starts at `offset`.
pub fn parse<'a>(source: &Source, text: &'a str, offset: usize) -> Result<DeTable<'a>> {
    match DeTable::parse(text) {
        Ok(table) => Ok(table.into_inner()),
        Err(first) => Err(all_errors(source, text.into(), offset, first)),
    }
}

/// Blanks out each line that is wrong and tries again. After a slip in a header, a bracket or a
/// quote, what follows cannot be judged, so only slips that we can name are gone past.
fn all_errors(source: &Source, mut text: String, offset: usize, first: toml::de::Error) -> Error {
    const WORTH_MORE_PASSES: usize = 1 << 20;
    let (mut problems, mut next) = (Problems::default(), Some(first));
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
                .at(|| source.place(offset + span.start..offset + span.end)),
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
