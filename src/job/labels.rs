//! What a value becomes in an output's path.

use twox_hash::XxHash64;
use unicode_normalization::char::is_combining_mark;

/// A value as part of a file name: a file by its stem, a colour without its `#`.
pub fn label(typed: &str) -> String {
    let text = typed.trim();
    let file_name = text.rsplit(['/', '\\']).next().unwrap_or(text);
    let text = match file_name.rsplit_once('.') {
        Some((stem, extension)) if is_an_extension(extension) => stem,
        _ => &text.to_lowercase(),
    };
    let words = text.split(|letter: char| !letter.is_alphanumeric() && !"._-".contains(letter));
    let label = Vec::from_iter(words.filter(|word| !word.is_empty())).join("-");
    if is_reserved_on_windows(&label) { text_label(&label) } else { label }
}

/// Unlike the end of `1.5ms`.
fn is_an_extension(text: &str) -> bool {
    text.len() > 2
        && text.starts_with(|letter: char| letter.is_ascii_alphabetic())
        && text.bytes().all(|byte| byte.is_ascii_alphanumeric())
}

/// Any text as a file's name, on any system. If that changes it, a hash keeps it apart from all others.
pub fn text_label(text: &str) -> String {
    const MOST_BYTES: usize = 80;
    let is_safe =
        |letter: char| letter.is_alphanumeric() || is_combining_mark(letter) || " ._-@+".contains(letter);
    let words =
        Vec::from_iter(text.split(|letter| !is_safe(letter)).filter(|word| !word.is_empty())).join("-");
    let safe = words[..words.floor_char_boundary(MOST_BYTES)].trim_matches(['.', '-', ' ']);
    let is_a_device = is_reserved_on_windows(safe);
    if safe == text && !is_a_device {
        return safe.into();
    }
    let hash = format!("{:010x}", XxHash64::oneshot(0, text.as_bytes()) >> 24);
    if safe.is_empty() {
        hash
    } else if is_a_device {
        format!("{hash}-{safe}")
    } else {
        format!("{safe}-{hash}")
    }
}

/// With any extension too.
pub fn is_reserved_on_windows(name: &str) -> bool {
    let stem = name.split('.').next().unwrap_or(name).trim_end().to_lowercase();
    let port = stem.strip_prefix("com").or(stem.strip_prefix("lpt"));
    ["con", "prn", "aux", "nul"].contains(&&*stem)
        || port.is_some_and(|number| number.chars().count() == 1 && "0123456789¹²³".contains(number))
}
