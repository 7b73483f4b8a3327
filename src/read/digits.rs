//! Decimal and thousands marks, which differ from country to country.

use std::borrow::Cow;

use crate::error::{Result, error};

/// Trims a number, and turns its thousands, a decimal comma and a typographic minus into what Rust parses.
pub fn plain_digits(typed: &str) -> Result<Cow<'_, str>> {
    let text = typed.trim();
    if is_plain(text) {
        return Ok(text.into());
    }
    let text = text.replace(['−', '–'], "-");
    if let Some((whole, decimals)) = ungrouped(&text) {
        return Ok(format!("{whole}.{decimals}").into());
    }
    if could_group_thousands(&text, ',') {
        let error = error!("`{text}` is ambiguous: its comma could mark decimals or thousands");
        return Err(error.help(format!("write {} or {}", text.replace(',', "."), text.replace(',', ""))));
    }
    Ok(text.replacen(',', ".", 1).into())
}

/// The whole part and the decimals of a number whose thousands are marked in a way that has one
/// meaning: `1,200.5`, `1.200.000` or `1 200`.
pub fn ungrouped(text: &str) -> Option<(String, &str)> {
    const MARKS: [char; 7] = [',', '.', ' ', '\u{a0}', '\u{202f}', '\'', '’'];
    let mark = text.chars().find(|letter| MARKS.contains(letter))?;
    let point = |letter| letter != mark && matches!(letter, ',' | '.');
    let (whole, decimals) = text.split_once(point).unwrap_or((text, ""));
    let (first, groups) = whole.split_once(mark)?;
    let is_grouped = is_first_group(first)
        && groups.split(mark).all(|group| group.len() == 3 && is_digits(group))
        && is_digits(decimals);
    let is_ambiguous = matches!(mark, ',' | '.') && could_group_thousands(text, mark);
    (is_grouped && !is_ambiguous).then(|| (whole.replace(mark, ""), decimals))
}

/// Whether this is a number that only those who mark decimals with a comma write: `0,5` or `1.200.000`.
pub fn shows_decimal_commas(typed: &str) -> bool {
    if is_plain(typed) {
        return false;
    }
    let has_their_marks = match typed.split_once(',') {
        Some((_, rest)) => !rest.contains([',', '.']),
        None => typed.matches('.').nth(1).is_some(),
    };
    has_their_marks && plain_digits(typed).is_ok_and(|text| text.parse().is_ok_and(f64::is_finite))
}

/// Whether its point can only mark decimals, as in `0.5`.
pub fn shows_decimal_points(typed: &str) -> bool {
    typed.contains('.') && !could_group_thousands(typed, '.') && !shows_decimal_commas(typed)
}

/// No mark but one point, at most. Nearly every number is so, and a recording has millions.
fn is_plain(text: &str) -> bool {
    let mut has_a_point = false;
    text.bytes().all(|byte| {
        byte.is_ascii_alphanumeric()
            || byte == b'-'
            || byte == b'.' && !std::mem::replace(&mut has_a_point, true)
    })
}

fn is_digits(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_digit())
}

fn is_first_group(text: &str) -> bool {
    let digits = text.trim_start_matches(['-', '+', '−', '–']);
    (1..=3).contains(&digits.len()) && !digits.starts_with('0') && is_digits(digits)
}

/// Whether `mark` stands where a thousands separator would, as in `1,200`.
pub fn could_group_thousands(typed: &str, mark: char) -> bool {
    let parts = typed.trim().split_once(mark);
    parts.is_some_and(|(first, rest)| is_first_group(first) && rest.len() == 3 && is_digits(rest))
}
