//! A stylesheet that plays a sheet with no script.

use std::ops::Range;

use super::atlas::{Files, Text};
use crate::math::round_to;

/// `.bot` plays the whole montage, or the first of several states, and `.bot-label` plays one animation.
pub fn stylesheet(files: &Files) -> Text {
    let (stem, groups) = (files.stem(), &files.survey.groups);
    let whole = (identifier(&stem), 0..files.sheet.reels[0].schedule.count() as usize);
    let parts =
        groups.iter().map(|group| (identifier(&format!("{stem}-{}", group.name)), group.frames.clone()));
    let rules = [whole].into_iter().chain(parts).map(|(class, frames)| rule(files, &class, frames));
    (files.page(0, "css"), rules.collect::<Vec<_>>().join("\n"))
}

/// Every page that it needs is a layer from the start, so that none is still loading when its turn comes.
fn rule(files: &Files, class: &str, frames: Range<usize>) -> String {
    let (places, size) = (&files.layout.places[frames], files.sheet.reels[0].stage.size);
    let pages = places[0].page..=places[places.len() - 1].page;
    let position = |frame: usize| {
        let place = places[frame];
        let layer = |page| {
            if page == place.page {
                format!("-{}px -{}px", place.x, place.y)
            } else {
                format!("0 {}px", size.height())
            }
        };
        pages.clone().map(layer).collect::<Vec<_>>().join(", ")
    };
    let images: Vec<_> =
        pages.clone().map(|page| format!("url({})", url(&files.page_name(page, "png")))).collect();
    let seconds = round_to(places.len() as f64 / files.fps(), 6);
    let repeat = if files.is_looped() { "infinite" } else { "forwards" };
    let keyframe = |percent: f64, frame| {
        format!("  {}% {{ background-position: {} }}\n", round_to(percent, 6), position(frame))
    };
    let keyframes: String =
        (0..places.len()).map(|frame| keyframe(100.0 * frame as f64 / places.len() as f64, frame)).collect();
    format!(
        ".{class} {{
  display: inline-block;
  width: {width}px;
  height: {height}px;
  background-image: {images};
  background-repeat: no-repeat;
  background-position: {first};
  animation: {class}-frames {seconds}s step-end {repeat};
}}
@media (prefers-reduced-motion: reduce) {{ .{class} {{ animation: none }} }}
@keyframes {class}-frames {{
{keyframes}{last}}}
",
        width = size.width(),
        height = size.height(),
        images = images.join(", "),
        first = position(0),
        last = keyframe(100.0, places.len() - 1),
    )
}

/// A class cannot hold a space, so that becomes a hyphen. Anything else that CSS could misread is escaped.
fn identifier(name: &str) -> String {
    let escape = |(at, letter): (usize, char)| match letter {
        'a'..='z' | 'A'..='Z' | '_' => letter.into(),
        '0'..='9' | '-' if at > 0 => letter.into(),
        ' ' if at > 0 => "-".into(),
        _ => format!("\\{:x} ", u32::from(letter)),
    };
    name.chars().enumerate().map(escape).collect::<Vec<String>>().concat()
}

fn url(file_name: &str) -> String {
    let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || b"-_.".contains(&byte);
    file_name
        .bytes()
        .map(|byte| if is_plain(byte) { char::from(byte).into() } else { format!("%{byte:02X}") })
        .collect::<Vec<String>>()
        .concat()
}
