//! Looks up ids, forgivingly, and suggests the nearest when there is none.

use super::keys::Takes;
use crate::animation::{Anchor, View};
use crate::color::{Rgb, Rgba};
use crate::engine::catalog::{COLORS, EXPRESSIONS, Entry, SHAPES};
use crate::engine::{Face, Name, Paper, Pivot, Shape, State};
use crate::error::{Error, Result, error};
use crate::limits;
use crate::playback::Mode;

pub const STATE: Takes = Takes::Ids(|| State::ALL.map(State::id).into());
pub const SHAPE: Takes = Takes::Ids(|| SHAPES.iter().map(|entry| entry.id).collect());
pub const EXPRESSION: Takes = Takes::Ids(|| EXPRESSIONS.iter().map(|entry| entry.id).collect());
pub const COLOR: Takes =
    Takes::Either(&[Takes::Ids(|| COLORS.iter().map(|entry| entry.id).collect()), Takes::Quantity]);
pub const ANY_COLOR: Takes = Takes::Either(&[Takes::Ids(|| vec!["transparent", "white", "black"]), COLOR]);

pub const VIEWS: &[(&str, View)] =
    &[("stage", View::Stage), ("avatar", View::Avatar), ("icon", View::Icon), ("fit", View::Fit)];
pub const ANCHORS: &[(&str, Anchor)] = &[
    ("center", Anchor::Center),
    ("left", Anchor::Left),
    ("right", Anchor::Right),
    ("top", Anchor::Top),
    ("bottom", Anchor::Bottom),
    ("top-left", Anchor::TopLeft),
    ("top-right", Anchor::TopRight),
    ("bottom-left", Anchor::BottomLeft),
    ("bottom-right", Anchor::BottomRight),
];
pub const PIVOTS: &[(&str, Pivot)] = &[("center", Pivot::Center), ("ground", Pivot::Ground)];
pub const MODES: &[(&str, Mode)] = &[
    ("linear", Mode::Linear),
    ("angle", Mode::Angle),
    ("angle-shortest", Mode::AngleShortest),
    ("hold", Mode::Hold),
];

/// Keys ignore letter case, surrounding spaces, the difference between `-` and `_`, and British spelling.
pub fn same_key(typed: &str, key: &str) -> bool {
    let fold = |byte: u8| if byte == b'_' { b'-' } else { byte.to_ascii_lowercase() };
    let typed = typed.trim();
    typed.bytes().map(fold).eq(key.bytes().map(fold))
        || [("color", "colour"), ("center", "centre"), ("caption-color", "caption-colour")]
            .iter()
            .any(|&(ours, british)| key == ours && typed.eq_ignore_ascii_case(british))
}

/// Help for a name that is none of `known`.
pub fn suggest(typed: &str, known: &[&str]) -> String {
    const FEW_ENOUGH_TO_LIST: usize = 30;
    let typed: String = typed.trim().chars().take(64).collect::<String>().to_lowercase();
    let likeness = |name: &str| {
        let name = &name.to_lowercase();
        let shares_a_stem = typed.len() > 2 && (name.starts_with(&typed) || typed.starts_with(name));
        strsim::normalized_damerau_levenshtein(&typed, name) + if shares_a_stem { 0.3 } else { 0.0 }
    };
    let nearest = known.iter().rev().max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
    match nearest {
        Some(name) if likeness(name) >= 0.5 || known.len() > FEW_ENOUGH_TO_LIST => {
            format!("did you mean `{name}`?")
        }
        _ => format!("expected one of: {}", known.join(", ")),
    }
}

pub fn unknown(kind: &str, typed: &str, known: &[&str]) -> Error {
    error!("unknown {kind} `{}`", typed.trim()).help(suggest(typed, known))
}

/// The one of `choices` that `typed` names.
pub fn choose<T: Copy>(kind: &str, typed: &str, choices: &[(&str, T)]) -> Result<T> {
    let found = choices.iter().find(|(id, _)| same_key(typed, id)).map(|&(_, value)| value);
    found.ok_or_else(|| unknown(kind, typed, &choices.iter().map(|&(id, _)| id).collect::<Vec<_>>()))
}

/// As [`choose`], among plurals that may be typed in the singular.
pub fn choose_plural<T: Copy>(kind: &str, typed: &str, choices: &[(&str, T)]) -> Result<T> {
    let spelt = typed.trim().to_lowercase().replace("colour", "color");
    let found = ["", "s", "es"]
        .into_iter()
        .find_map(|ending| choose(kind, &format!("{spelt}{ending}"), choices).ok());
    found.map_or_else(|| choose(kind, typed, choices), Ok)
}

fn look_up<T: Clone>(kind: &str, typed: &str, entries: &[Entry<T>]) -> Result<T> {
    // The aliases are French words without their accents.
    let plain =
        typed.to_lowercase().replace(['é', 'è', 'ê'], "e").replace(['\u{300}', '\u{301}', '\u{302}'], "");
    let answers = |entry: &&Entry<T>| same_key(&plain, entry.id) || entry.aliases.contains(&plain.trim());
    let found = entries.iter().find(answers).map(|entry| entry.value.clone());
    found.ok_or_else(|| unknown(kind, typed, &entries.iter().map(|entry| entry.id).collect::<Vec<_>>()))
}

pub fn state(typed: &str) -> Result<State> {
    choose("state", typed, &State::ALL.map(|state| (state.id(), state)))
}

pub fn shape(typed: &str) -> Result<Shape> {
    look_up("shape", typed, &SHAPES)
}

pub fn expression(typed: &str) -> Result<Face> {
    look_up("expression", typed, EXPRESSIONS)
}

/// A palette id, else any CSS colour. Six hex digits need no `#`, which a shell would take for a comment.
pub fn any_color(typed: &str) -> Result<Rgba> {
    let text = typed.trim().to_lowercase();
    let unknown = match look_up("colour", typed, COLORS) {
        Ok(color) => return Ok(color.into()),
        Err(unknown) => unknown,
    };
    let css = match text.as_str() {
        gradient if gradient.contains("-gradient(") => {
            return Err(error!("only the body's `color` can be a gradient"));
        }
        "none" => "transparent".into(),
        number if number.starts_with("0x") => match &number[2..] {
            digits if digits.len() == 6 => digits.into(),
            // Programs disagree on where the alpha goes, and on whether fewer digits are doubled or padded.
            _ => {
                return Err(error!("`{number}` is ambiguous as a colour")
                    .help("write six digits, or CSS's #rrggbbaa"));
            }
        },
        function if function.contains('(') => function.into(),
        name => name.replace([' ', '-'], ""),
    };
    // The parser would also take shorter bare hex, and so read a slip such as `bed` as a colour.
    let is_short_hex = css.len() != 6 && css.bytes().all(|byte| byte.is_ascii_hexdigit());
    let parsed = csscolorparser::parse(&css).ok().filter(|_| !is_short_hex);
    let color = parsed.map(|color| Rgba(color.clamp().to_rgba8())).ok_or_else(|| {
        let names: Vec<_> =
            COLORS.iter().map(|entry| entry.id).chain(["white", "black", "transparent"]).collect();
        unknown.help(format!(
            "{}\nCSS colours work too, such as #3b93f0 or rgb(59, 147, 240)",
            suggest(typed, &names)
        ))
    })?;
    Ok(if color.alpha() == 0 { Rgba::TRANSPARENT } else { color })
}

pub fn color(typed: &str) -> Result<Rgb> {
    any_color(typed)?
        .opaque()
        .ok_or_else(|| error!("`{}` is see-through, and this colour must be opaque", typed.trim()))
}

pub fn paper(typed: &str) -> Result<Paper> {
    if any_color(typed)? == Rgba::TRANSPARENT {
        Ok(Paper::Transparent)
    } else {
        color(typed).map(Paper::Color)
    }
}

pub fn anchor(typed: &str) -> Result<Anchor> {
    choose("place", &typed.trim().to_lowercase().replace(' ', "-"), ANCHORS)
}

pub fn name(typed: &str) -> Result<Name> {
    limits::NAME.check(typed.chars().count())?;
    Name::new(typed).ok_or_else(|| error!("a name cannot be empty"))
}
