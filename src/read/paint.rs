//! CSS's `linear-gradient()` and `radial-gradient()`, and the colours of rings.

use std::str::FromStr;

use super::css_syntax::split;
use super::{names, scalar};
use crate::color::Rgb;
use crate::engine::Rings;
use crate::error::{Error, Result, error};
use crate::gradient::{Geometry, Gradient, Paint, color_at};
use crate::limits;
use crate::math::{Point, point, round_to};

impl FromStr for Paint {
    type Err = Error;

    fn from_str(typed: &str) -> Result<Self> {
        let text = typed.trim().trim_end_matches(';').to_lowercase();
        // Generators give the whole declaration.
        let value = text.strip_prefix("background").and_then(|rest| Some(rest.split_once(':')?.1.trim()));
        let Some((kind, inside)) = value.unwrap_or(&text).split_once("-gradient(") else {
            return names::color(typed).map(Into::into);
        };
        let inside =
            inside.trim_end().strip_suffix(')').ok_or_else(|| error!("a gradient must end with `)`"))?;
        let usual = match kind {
            "linear" => "to bottom",
            "radial" => "circle",
            _ => {
                return Err(error!("`{kind}-gradient` is not supported")
                    .help("write linear-gradient(…) or radial-gradient(…)"));
            }
        };
        let parts = Vec::from_iter(
            split(inside, |letter| letter == ',').into_iter().map(|part| split(part, char::is_whitespace)),
        );
        limits::STOPS.check(parts.len().saturating_sub(1))?;
        if parts.first().is_some_and(|first| first.contains(&"in")) {
            return Err(error!("colours blend in sRGB here")
                .help("leave out `in` and the space after it, and add colours between if you need them"));
        }
        let (layout, stops) = match parts.split_first() {
            Some((first, stops)) if is_a_layout(first[0]) => (first.join(" "), stops),
            _ => (usual.into(), &parts[..]),
        };
        let stops = read_stops(stops)?;
        let listed = String::from_iter(
            stops.iter().map(|(offset, color)| format!(", {color} {}%", round_to(100.0 * offset, 4))),
        );
        let words = Vec::from_iter(layout.split(' '));
        let geometry = if kind == "linear" { linear(&words) } else { radial(&words) }?;
        Ok(Gradient::new(geometry, stops, format!("{kind}-gradient({layout}{listed})")).into())
    }
}

impl FromStr for Rings {
    type Err = Error;

    fn from_str(typed: &str) -> Result<Self> {
        match typed.trim().to_lowercase().as_str() {
            "rainbow" => return Ok(Self::Rainbow),
            "body" => return Ok(Self::Body),
            _ => {}
        }
        let colors =
            split(typed, |letter| letter == ',').into_iter().map(names::color).collect::<Result<Vec<_>>>();
        let colors =
            colors.and_then(
                |colors| if colors.is_empty() { Err(error!("this list is empty")) } else { Ok(colors) },
            );
        colors
            .map(|colors| Self::Colors(colors.into()))
            .map_err(|error| error.help("rings are `rainbow`, `body`, or a list of colours"))
    }
}

fn is_a_layout(word: &str) -> bool {
    word.starts_with(['-', '+', '.'])
        || word.starts_with(|letter: char| letter.is_ascii_digit()) && names::color(word).is_err()
        || ["to", "at", "circle", "ellipse"].contains(&word)
        || word.starts_with("closest-")
        || word.starts_with("farthest-")
}

/// As a share of 1.
fn percentage(word: &str) -> Result<f64> {
    let number = word.strip_suffix('%').or((word == "0").then_some(word));
    let number = number
        .ok_or_else(|| error!("`{word}` is not a percentage, and the body has no size in other units"))?;
    scalar::number_in(number, -1000.0..=1000.0).map(|percent| percent / 100.0)
}

fn read_stops(parts: &[Vec<&str>]) -> Result<Vec<(f64, Rgb)>> {
    let mut given = Vec::new();
    for words in parts {
        if words.len() > 3 || words[0].ends_with('%') {
            return Err(error!("`{}` is not a colour and up to two places", words.join(" ")));
        }
        let color = names::color(words[0])?;
        given.extend((words.len() == 1).then_some((None, color)));
        for word in &words[1..] {
            given.push((Some(percentage(word)?), color));
        }
    }
    let [first, .., last] = &mut given[..] else {
        return Err(error!("a gradient needs at least two colours"));
    };
    (first.0, last.0) = (first.0.or(Some(0.0)), last.0.or(Some(1.0)));
    // Those with no place are spread evenly up to the next that has one, and none goes back.
    let mut stops: Vec<(f64, Rgb)> = Vec::new();
    for (index, &(_, color)) in given.iter().enumerate() {
        let (steps, next) = (1..)
            .zip(&given[index..])
            .find_map(|(steps, stop)| Some((f64::from(steps), stop.0?)))
            .unwrap_or((1.0, 1.0));
        stops.push((
            stops.last().map_or(next, |&(before, _)| before + (next.max(before) - before) / steps),
            color,
        ));
    }
    let ends = [0.0, 1.0].map(|offset| (offset, color_at(&stops, offset)));
    let within = stops.into_iter().filter(|(offset, _)| (0.0..=1.0).contains(offset));
    let mut stops = Vec::from_iter([ends[0]].into_iter().chain(within).chain([ends[1]]));
    stops.dedup();
    Ok(stops)
}

fn side(word: &str) -> Option<Point> {
    [("left", -1.0, 0.0), ("right", 1.0, 0.0), ("top", 0.0, -1.0), ("bottom", 0.0, 1.0), ("center", 0.0, 0.0)]
        .into_iter()
        .find_map(|(name, x, y)| (name == word).then_some(point(x, y)))
}

fn sides(words: &[&str]) -> Option<Point> {
    words
        .iter()
        .try_fold(Point::ORIGIN, |sum, word| Some(sum + side(word)?))
        .filter(|p| p.x.abs().max(p.y.abs()) <= 1.0)
}

fn linear(words: &[&str]) -> Result<Geometry> {
    let degrees = |word: &str| {
        let units = [("deg", 1.0), ("grad", 0.9), ("rad", 1_f64.to_degrees()), ("turn", 360.0), ("", 0.0)];
        let (number, unit) =
            units.into_iter().find_map(|(name, unit)| Some((word.strip_suffix(name)?, unit)))?;
        number
            .parse::<f64>()
            .ok()
            .filter(|&number| number.abs() < 1e6 && (unit > 0.0 || number == 0.0))
            .map(|number| number * unit)
    };
    let direction = match words {
        ["to", rest @ ..] => sides(rest).filter(|&p| p != Point::ORIGIN).map(|p| p * (1.0 / p.length())),
        [angle] => degrees(angle).map(|degrees| Point::toward(degrees - 90.0)),
        _ => None,
    };
    let direction = direction.ok_or_else(|| {
        error!("`{}` is not a direction", words.join(" "))
            .help("write one such as `135deg` or `to bottom right`")
    })?;
    let to = direction * (100.0 * (direction.x.abs() + direction.y.abs()));
    Ok(Geometry::Linear { from: to * -1.0, to })
}

fn radial(words: &[&str]) -> Result<Geometry> {
    let (form, place) = words.split_at(words.iter().position(|&word| word == "at").unwrap_or(words.len()));
    let along = |word: &str| {
        side(word).map_or_else(|| percentage(word).map(|share| 2.0 * share - 1.0), |p| Ok(p.x + p.y))
    };
    let center = match (place, place.get(1..).and_then(sides)) {
        ([], _) => Point::ORIGIN,
        ([_, _, ..], Some(center)) => center,
        ([_, x], _) => point(along(x)?, 0.0),
        ([_, x, y], _) if !["top", "bottom"].contains(x) && !["left", "right"].contains(y) => {
            point(along(x)?, along(y)?)
        }
        _ => {
            return Err(error!("`{}` is not a place", place.join(" ")).help("write one such as `at 30% 25%`"));
        }
    };
    let [near, far] = [-1.0, 1.0]
        .map(|sign| point((1.0 + sign * center.x.abs()).abs(), (1.0 + sign * center.y.abs()).abs()));
    // Lottie has only circles, so an ellipse becomes the circle of its area.
    let round = |radii: Point| (radii.x * radii.y).sqrt();
    let is_a_circle = form.contains(&"circle");
    let corner = |p: Point| if is_a_circle { p.length() } else { round(p) * 2_f64.sqrt() };
    let radius =
        match Vec::from_iter(form.iter().copied().filter(|word| !["circle", "ellipse"].contains(word)))[..] {
            [] | ["farthest-corner"] => corner(far),
            ["closest-corner"] => corner(near),
            ["farthest-side"] => {
                if is_a_circle {
                    far.x.max(far.y)
                } else {
                    round(far)
                }
            }
            ["closest-side"] => {
                if is_a_circle {
                    near.x.min(near.y)
                } else {
                    round(near)
                }
            }
            [x, y] if x.ends_with('%') => 2.0 * round(point(percentage(x)?.abs(), percentage(y)?.abs())),
            _ => {
                return Err(error!("`{}` is not a size", form.join(" "))
                    .help("write one such as `closest-side` or `80% 80%`"));
            }
        };
    Ok(Geometry::Radial { center: center * 100.0, radius: (radius * 100.0).max(0.1) })
}
