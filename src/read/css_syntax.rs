//! Cuts CSS text into rules, declarations and arguments.

pub struct Declaration {
    /// In lower case, unless it is a variable's.
    pub name: String,
    pub value: String,
    pub is_important: bool,
}

pub fn without_comments(text: &str) -> String {
    let (mut kept, mut rest) = (String::new(), text);
    while let Some((before, comment)) = rest.split_once("/*") {
        kept += before;
        rest = comment.split_once("*/").map_or("", |(_, after)| after);
    }
    (kept + rest).replace("<!--", "").replace("-->", "")
}

/// The characters outside strings and brackets, with the outermost brackets themselves.
pub fn top_level(text: &str) -> impl Iterator<Item = (usize, char)> {
    let (mut depth, mut quote, mut is_escaped) = (0_usize, None, false);
    text.char_indices().filter(move |&(_, letter)| {
        let was_inside = depth > 0;
        match letter {
            _ if is_escaped => is_escaped = false,
            '\\' => is_escaped = true,
            _ if quote.is_some() => quote = quote.filter(|&quote| quote != letter),
            '"' | '\'' => quote = Some(letter),
            '(' | '[' | '{' => {
                depth += 1;
                return !was_inside;
            }
            ')' | ']' | '}' => {
                depth = depth.saturating_sub(1);
                return depth == 0;
            }
            _ => return !was_inside,
        }
        false
    })
}

/// The pieces between top-level separators, trimmed and never empty.
pub fn split(text: &str, is_separator: impl Fn(char) -> bool) -> Vec<&str> {
    let separators = top_level(text).filter(|&(_, letter)| is_separator(letter));
    let mut start = 0;
    let pieces = separators
        .chain([(text.len(), ' ')])
        .map(|(at, letter)| text[std::mem::replace(&mut start, at + letter.len_utf8())..at].trim());
    pieces.filter(|piece| !piece.is_empty()).collect()
}

/// The arguments of a function, or the words of a value.
pub fn words(text: &str) -> Vec<&str> {
    split(text, |letter| letter == ',' || letter.is_whitespace())
}

/// What is inside the brackets that `text` starts with, and what follows them.
pub fn bracketed(text: &str) -> Option<(&str, &str)> {
    let (end, _) = top_level(text).nth(1).filter(|_| text.starts_with(['(', '[']))?;
    Some((&text[1..end], &text[end + 1..]))
}

/// The name, the arguments and the rest in `name(arguments) rest`.
pub fn call(text: &str) -> Option<(&str, &str, &str)> {
    let (name, rest) = text.split_at(text.find('(')?);
    bracketed(rest).map(|(arguments, rest)| (name.trim(), arguments, rest.trim()))
}

/// Each rule's head and the inside of its block, which is empty for one such as `@import`.
pub fn rules(sheet: &str) -> Vec<(&str, &str)> {
    let (mut rules, mut start, mut opening) = (Vec::new(), 0, None);
    for (at, letter) in top_level(sheet).chain([(sheet.len(), '}')]) {
        match letter {
            '{' => opening = Some(at),
            '}' | ';' => {
                let (head, block) = opening.take().map_or((at, ""), |brace| (brace, &sheet[brace + 1..at]));
                rules.push((sheet[start..head].trim(), block));
                start = at + 1;
            }
            _ => {}
        }
    }
    rules.retain(|(head, _)| !head.is_empty());
    rules
}

pub fn declarations(block: &str) -> Vec<Declaration> {
    let declaration = |(text, _): (&str, &str)| {
        let (name, value) = text.split_once(':')?;
        let marked = value.rsplit_once('!').filter(|(_, mark)| mark.trim().eq_ignore_ascii_case("important"));
        let name = name.trim();
        Some(Declaration {
            name: if name.starts_with("--") { name.into() } else { name.to_ascii_lowercase() },
            value: marked.map_or(value, |(value, _)| value).trim().into(),
            is_important: marked.is_some(),
        })
    };
    rules(block).into_iter().filter(|(_, nested)| nested.is_empty()).filter_map(declaration).collect()
}
