//! A stylesheet that plays a sheet with no script.

use std::collections::BTreeSet;
use std::ops::Range;

use super::atlas::{SheetFiles, Text};
use crate::math::round_to;
use crate::paths::url_encoded;

/// `.bot` plays the whole montage, or the first of a set, and `.bot-label` plays one animation.
pub fn stylesheet(files: &SheetFiles) -> Text {
    let (stem, groups) = (files.stem(), &files.survey.groups);
    let first = &files.sheet.sequences[0];
    let whole = (identifier(stem), 0..first.schedule.count() as usize, first.style.looped);
    let class = |name: &str| identifier(&format!("{stem}-{name}"));
    // A name with no space keeps its class, and one with a space that would share it gets a number.
    let mut taken: BTreeSet<_> =
        groups.iter().filter(|group| !group.name.contains(' ')).map(|group| class(&group.name)).collect();
    let parts = groups.iter().map(|group| {
        let mut names = [class(&group.name)]
            .into_iter()
            .chain((2..).map(|number| class(&format!("{}-{number}", group.name))));
        let name = names.find(|name| !group.name.contains(' ') || taken.insert(name.clone()));
        (name.unwrap_or_default(), group.frames.clone(), group.repeats)
    });
    let rules =
        [whole].into_iter().chain(parts).map(|(class, frames, repeats)| rule(files, &class, frames, repeats));
    (files.page_name(0, "css"), rules.collect::<Vec<_>>().join("\n"))
}

fn rule(files: &SheetFiles, class: &str, frames: Range<usize>, repeats: bool) -> String {
    let (places, size) = (&files.layout.places[frames], files.sheet.sequences[0].style.size);
    let pages = places[0].page..=places[places.len() - 1].page;
    let position = |frame: usize| format!("-{}px -{}px", places[frame].x, places[frame].y);
    let image = |page| format!("url({})", url_encoded(&files.page_name(page, "png")));
    let has_several = pages.start() < pages.end();
    // Every page is asked for at the start, so that none is still loading when its turn comes.
    let preload = if has_several {
        let images = pages.map(image).collect::<Vec<_>>().join(", ");
        format!(
            ".{class}::after {{ content: \"\"; position: absolute; width: 0; height: 0; background-image: {images} }}\n"
        )
    } else {
        String::new()
    };
    let seconds = round_to(places.len() as f64 / files.fps(), 6);
    let repeat = if repeats { "infinite" } else { "forwards" };
    let keyframe = |percent: f64, frame: usize| {
        let turns_page = percent == 100.0 || frame == 0 || places[frame - 1].page != places[frame].page;
        let page = if has_several && turns_page {
            format!("; background-image: {}", image(places[frame].page))
        } else {
            String::new()
        };
        format!("  {}% {{ background-position: {}{page} }}\n", round_to(percent, 6), position(frame))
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
{preload}@media (prefers-reduced-motion: reduce) {{ .{class} {{ animation: none }} }}
@keyframes {class}-frames {{
{keyframes}{last}}}
",
        width = size.width(),
        height = size.height(),
        images = image(places[0].page),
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
