//! Any CSS paint as one that usvg reads. Only how opaque it is counts, and in a mask whether it is black.

use svgtypes::FuncIRI;

use crate::read::css_syntax::{call, split, words};

pub fn plain(property: &str, value: &str) -> Option<String> {
    let lower = value.to_ascii_lowercase();
    match call(value) {
        Some((name, target, fallback)) if name.eq_ignore_ascii_case("url") => {
            let link = format!("url({target})");
            FuncIRI::from_str(&link).ok()?;
            let fallback =
                if fallback.is_empty() { String::new() } else { color(&fallback.to_ascii_lowercase())? };
            Some(format!("{link} {fallback}").trim_end().into())
        }
        Some((name, both, "")) if name.eq_ignore_ascii_case("light-dark") => {
            color(&words(both).first()?.to_ascii_lowercase())
        }
        _ if property == "color" && lower == "currentcolor" => Some("inherit".into()),
        _ => color(&lower),
    }
}

fn color(text: &str) -> Option<String> {
    let parsed = |text: &str| {
        let [red, green, blue, alpha] = csscolorparser::parse(text).ok()?.clamp().to_rgba8();
        Some(format!("#{red:02x}{green:02x}{blue:02x}{alpha:02x}"))
    };
    match text {
        "currentcolor" => return Some("currentColor".into()),
        "none" | "context-fill" | "context-stroke" => return Some(text.into()),
        "canvastext" | "buttontext" | "linktext" => return Some("black".into()),
        // The parser takes bare hex, which CSS does not, and recurses into brackets.
        _ if text.bytes().all(|byte| byte.is_ascii_hexdigit()) || text.matches('(').count() > 8 => {
            return None;
        }
        _ => {}
    }
    parsed(text).or_else(|| {
        let (name, arguments, "") = call(text)? else { return None };
        let halves = split(arguments, |letter| letter == '/');
        let (channels, alpha) = (words(halves.first()?), halves.get(1).unwrap_or(&"1"));
        match (name, &channels[..]) {
            ("color-mix", _) if !arguments.contains("transparent") => Some("gray".into()),
            ("color", [_, "0", "0", "0"]) | ("lab" | "lch", ["0" | "0%", ..]) => {
                parsed(&format!("rgb(0 0 0 / {alpha})"))
            }
            ("color" | "lab" | "lch", _) | (_, ["from", ..]) => {
                parsed(&format!("rgb(128 128 128 / {alpha})"))
            }
            _ => None,
        }
    })
}
