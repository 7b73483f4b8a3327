//! Eases, as CSS writes them.

use super::keys::{Takes, ids};
use super::{names, scalar};
use crate::error::{Result, error};
use crate::playback::Ease;

pub const TAKES: Takes = Takes::Either(&[Takes::Ids(|| ids(NAMED)), Takes::Quantity]);

const NAMED: &[(&str, Ease)] = &[
    ("linear", Ease::Linear),
    ("cubic", Ease::Cubic),
    ("smooth", Ease::Smooth),
    ("hold", Ease::Hold),
    ("step-end", Ease::Hold),
    ("ease", Ease::Bezier([0.25, 0.1, 0.25, 1.0])),
    ("ease-in", Ease::Bezier([0.42, 0.0, 1.0, 1.0])),
    ("ease-out", Ease::Bezier([0.0, 0.0, 0.58, 1.0])),
    ("ease-in-out", Ease::Bezier([0.42, 0.0, 0.58, 1.0])),
    ("step-start", Ease::Jump),
];

pub fn parse(typed: &str) -> Result<Ease> {
    let text = typed.trim().trim_end_matches(';').trim_end();
    let Some((function, rest)) =
        text.split_once('(').filter(|(function, _)| names::same_key(function, "cubic-bezier"))
    else {
        let is_named =
            |name: &str| name.replace('-', "").eq_ignore_ascii_case(&text.replace([' ', '-', '_'], ""));
        let named = NAMED.iter().find(|(name, _)| is_named(name)).map(|&(_, ease)| ease);
        return named
            .ok_or_else(|| names::unknown("ease", text, &[&ids(NAMED)[..], &["cubic-bezier(…)"]].concat()));
    };
    let numbers: Option<Vec<_>> = rest
        .strip_suffix(')')
        .and_then(|list| list.split(',').map(|number| scalar::number(number).ok()).collect());
    let ease = numbers.and_then(|numbers| numbers.try_into().ok()).map(Ease::Bezier);
    ease.filter(|ease| ease.is_valid())
        .ok_or_else(|| error!("{}", Ease::RULE).help(format!("for example {function}(0.34, 1.56, 0.64, 1)")))
}
