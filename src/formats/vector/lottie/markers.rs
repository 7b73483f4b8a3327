//! Markers, under names that every player can find.

use std::collections::{BTreeMap, BTreeSet};

use serde::de::IgnoredAny;

use super::document::Marker;
use super::keys::Clock;
use crate::formats::vector::reel::Reel;

/// Names are settled over the whole montage, so that cutting a part from it changes none.
pub fn of(reel: &Reel, clock: Clock) -> Vec<Marker> {
    let chapters = Vec::from_iter(reel.takes.iter().flat_map(|take| {
        take.vector.sequence.montage.chapters().into_iter().map(move |chapter| (take, chapter))
    }));
    let names = names(&chapters.iter().map(|(_, chapter)| chapter.name.as_str()).collect::<Vec<_>>());
    let markers = chapters.iter().zip(names).filter_map(|((take, chapter), name)| {
        let [start, end] =
            [chapter.start, chapter.end].map(|time| take.start + take.vector.output_time(time));
        (start < end).then(|| Marker { name, start: clock.frame(start), duration: clock.frame(end - start) })
    });
    markers.collect()
}

/// Labels that can stay as they are get first pick.
pub fn names(labels: &[&str]) -> Vec<String> {
    let mut taken = BTreeSet::new();
    let stays: Vec<_> =
        labels.iter().map(|&label| playable(label) == label && taken.insert(without_case(label))).collect();
    let mut numbers = BTreeMap::new();
    let name = |(&label, stays): (&&str, bool)| {
        if stays {
            return label.to_owned();
        }
        let stem = playable(label);
        (numbers.entry(without_case(&stem)).or_insert(1_u64..))
            .map(|number| if number == 1 { stem.clone() } else { playable(&format!("{stem}-{number}")) })
            .find(|name| taken.insert(without_case(name)))
            .unwrap_or_default()
    };
    labels.iter().zip(stays).map(name).collect()
}

/// lottie-web reads a name as JSON or as lines of `key: value` if it can, and takes a number for a frame.
fn playable(label: &str) -> String {
    let has_field = label.split("\r\n").any(|line| line.matches(':').count() == 1);
    let name = if has_field { label.replace(": ", "-").replace(':', "-") } else { label.to_owned() };
    let is_data = serde_json::from_str::<IgnoredAny>(&name).is_ok() || is_javascript_number(&name);
    if is_data { format!("marker-{name}") } else { name }
}

fn is_javascript_number(name: &str) -> bool {
    let name = name.trim_matches(|letter: char| letter.is_whitespace() || letter == '\u{feff}');
    let is_in_base = |(prefix, base): (&str, u32)| {
        name.split_at_checked(2).is_some_and(|(start, digits)| {
            start.eq_ignore_ascii_case(prefix)
                && !digits.is_empty()
                && digits.chars().all(|digit| digit.is_digit(base))
        })
    };
    // Rust also reads `inf` and `nan`.
    let is_decimal = name.parse::<f64>().is_ok()
        && (name.contains(|letter: char| letter.is_ascii_digit()) || name.ends_with("Infinity"));
    name.is_empty() || is_decimal || [("0x", 16), ("0o", 8), ("0b", 2)].into_iter().any(is_in_base)
}

/// Equal for any two names that Android or Flutter takes for the same.
fn without_case(name: &str) -> String {
    name.chars().filter_map(|letter| letter.to_lowercase().next()).flat_map(char::to_uppercase).collect()
}
