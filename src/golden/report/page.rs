//! `index.html`: what its script is told, and the pictures that it holds.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::Serialize;
use serde_json::json;

use super::gallery::{Gallery, Shot};
use crate::error::{Error, Result};
use crate::golden::summary::{Group, frame_number};
use crate::golden::verdict::{Failure, Verdict};
use crate::paths::{file_name, folder_of};

/// Past this, the page links to the pictures beside it instead of holding them, so that it still opens quickly.
const MOST_EMBEDDED_BYTES: usize = 48 << 20;

/// A row of the list: a file, or the frames of one folder.
#[derive(Serialize)]
struct Item {
    name: String,
    messages: Vec<String>,
    moments: Vec<Moment>,
}

#[derive(Serialize)]
struct Moment {
    /// A frame that is left over has none.
    seconds: Option<f64>,
    label: String,
    differs: bool,
    files: [Option<String>; 3],
}

pub fn write(verdict: &Verdict, gallery: &Gallery) -> Result<String> {
    let target = |group: &Group| Ok((gallery.name(group.target.as_ref()), items(group, gallery)?));
    let targets = verdict.groups().iter().map(target).collect::<Result<Vec<_>>>()?;
    let data = json!({
        "headline": verdict.headline(),
        "note": verdict.other_release.as_ref().map(ToString::to_string),
        "embedded": embedded(targets.iter().flat_map(|(_, items)| items), gallery)?,
        "targets": targets,
    });
    // With no `<` in it, no file name can close the script element.
    let data = data.to_string().replace('<', "\\u003c");
    Ok(include_str!("page.html")
        .replace("/* script */", include_str!("page.js"))
        .replace("/* data */", &data))
}

fn items(group: &Group, gallery: &Gallery) -> Result<Vec<Item>> {
    let mut by_item = BTreeMap::<_, Vec<&Failure>>::new();
    for failure in &group.failures {
        let is_a_frame = frame_number(&failure.path).is_some();
        by_item
            .entry((!is_a_frame, if is_a_frame { folder_of(&failure.path) } else { &failure.path }))
            .or_default()
            .push(failure);
    }
    let item = |((is_a_file, path), failures): ((bool, &Path), Vec<&Failure>)| {
        if is_a_file { Ok(file(failures[0], gallery)) } else { sequence(path, failures, gallery) }
    };
    by_item.into_iter().map(item).collect()
}

fn file(failure: &Failure, gallery: &Gallery) -> Item {
    let moment = |Shot { seconds, differs, files }| Moment {
        seconds: Some(seconds),
        label: String::new(),
        differs,
        files,
    };
    let moments = gallery.shots(&failure.path).into_iter().map(moment).collect();
    Item { name: gallery.name(&failure.path), messages: vec![failure.difference.to_string()], moments }
}

fn sequence(folder: &Path, failures: Vec<&Failure>, gallery: &Gallery) -> Result<Item> {
    let mut moments = BTreeMap::new();
    for (path, origin, copy) in gallery.copy_matches(folder)? {
        let (label, files) = (
            format!("{} ({}): the same", file_name(&path), origin.state),
            [Some(copy.clone()), Some(copy), None],
        );
        moments.insert(
            (frame_number(&path), path),
            Moment { seconds: Some(origin.time.seconds()), label, differs: false, files },
        );
    }
    let messages = Group::of(&folder.to_string_lossy(), &failures).lines(|path| gallery.name(path));
    for Failure { path, origin, difference, .. } in failures {
        let state = origin.map(|origin| format!(" ({})", origin.state)).unwrap_or_default();
        let (seconds, label) =
            (origin.map(|origin| origin.time.seconds()), format!("{}{state}: {difference}", file_name(path)));
        let files = gallery.shots(path).pop().map(|shot| shot.files).unwrap_or_default();
        moments.insert((frame_number(path), path.clone()), Moment { seconds, label, differs: true, files });
    }
    Ok(Item { name: gallery.name(folder), messages, moments: moments.into_values().collect() })
}

/// Data URLs, by file. Each item's first difference has the first claim to the room.
fn embedded<'a>(
    items: impl Iterator<Item = &'a Item> + Clone,
    gallery: &Gallery,
) -> Result<BTreeMap<String, String>> {
    let firsts = items.clone().filter_map(|item| item.moments.iter().find(|moment| moment.differs));
    let (mut room, mut urls) = (MOST_EMBEDDED_BYTES, BTreeMap::new());
    for file in
        firsts.chain(items.flat_map(|item| &item.moments)).flat_map(|moment| moment.files.iter().flatten())
    {
        if room > 0 && !urls.contains_key(file) {
            let (path, kind) = (gallery.path(file), if file.ends_with(".svg") { "svg+xml" } else { "png" });
            let encoded =
                BASE64_STANDARD.encode(fs::read(&path).map_err(|cause| Error::io("read", &path, &cause))?);
            room = room.saturating_sub(encoded.len());
            urls.insert(file.clone(), format!("data:image/{kind};base64,{encoded}"));
        }
    }
    Ok(urls)
}
