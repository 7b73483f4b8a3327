//! Takes the tags out of a subtitle. Anything that only looks like one, as in `a < b` or `Vec<T>`, is text.

/// The tags of SRT and WebVTT, and those of HTML that get into them.
const TAGS: [&str; 16] =
    ["b", "i", "u", "s", "c", "v", "font", "lang", "ruby", "rt", "rp", "br", "em", "strong", "span", "p"];
const LONGEST_TAG: usize = 256;

/// Its lines are trimmed, and none is empty.
pub fn plain_text(marked: &str) -> String {
    let (mut text, mut rest, mut is_a_reading) = (String::new(), marked, false);
    while let Some(letter) = rest.chars().next() {
        let (name, length) = tag(rest).unwrap_or(("", 0));
        match name.to_ascii_lowercase().as_str() {
            "br" => text.push('\n'),
            // Ruby's small readings have no place in a line of one size.
            "rt" | "rp" => is_a_reading = true,
            "/rt" | "/rp" | "/ruby" => is_a_reading = false,
            _ if length == 0 && !is_a_reading => text.push(letter),
            _ => {}
        }
        rest = &rest[length.max(letter.len_utf8())..];
    }
    // SubStation's break and hard space outlive a conversion.
    let text = if text.contains(":\\") { text } else { text.replace("\\N", "\n").replace("\\h", "\u{a0}") };
    let text = html_escape::decode_html_entities(&text);
    Vec::from_iter(text.lines().map(str::trim).filter(|line| !line.is_empty())).join("\n")
}

/// The name and the length of the tag that `text` starts with.
fn tag(text: &str) -> Option<(&str, usize)> {
    let inside = |close: u8| {
        let end = text.bytes().take(LONGEST_TAG).position(|byte| byte == close || byte == b'\n')?;
        (text.as_bytes()[end] == close).then(|| &text[1..end])
    };
    match text.as_bytes() {
        [b'<', ..] => {
            let inside = inside(b'>')?;
            let name = inside.split([' ', '\t', '.']).next()?.trim_end_matches('/');
            let is_a_time =
                inside.contains(':') && inside.bytes().all(|byte| b"0123456789:.,".contains(&byte));
            let is_known = TAGS.iter().any(|tag| name.trim_start_matches('/').eq_ignore_ascii_case(tag));
            (is_known || is_a_time).then_some((name, inside.len() + 2))
        }
        // SubStation's overrides, such as {\an8}, and old SRT's {i}.
        [b'{', b'\\', ..]
        | [b'{', b'b' | b'i' | b'u', b'}', ..]
        | [b'{', b'/', b'b' | b'i' | b'u', b'}', ..] => Some(("", inside(b'}')?.len() + 2)),
        _ => None,
    }
}
