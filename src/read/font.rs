//! Font files, and picking a face from a collection.

use std::path::PathBuf;

use super::names;
use super::toml::Input;
use crate::draw::text::Font;
use crate::error::{Error, Result, error};
use crate::limits;

/// `FILE`, or `FILE#FACE`.
pub fn read(value: Input) -> Result<Font> {
    let typed = value.path()?;
    let (path, face) = match typed.to_str().and_then(|text| text.rsplit_once('#')) {
        Some((file, face)) if !typed.exists() => (PathBuf::from(file), Some(face)),
        _ => (typed.clone(), None),
    };
    let bytes = value.reader.bytes(&path, &limits::FILE_BYTES).map_err(|error| value.blame(error))?;
    let blame = |error: Error| value.blame(error.about(path.display()));
    let faces = Font::faces(&bytes).map_err(blame)?;
    let index = face.map_or(Ok(0), |face| pick(face, &faces)).map_err(blame)?;
    if face.is_none() && faces.len() > 1 {
        let warning = error!("of its {} faces, the first is used: {}", faces.len(), faces[0]);
        value.reader.warn(blame(warning.help(how_to_pick(&faces))));
    }
    Font::new(bytes, index).map_err(blame)
}

/// The face with the shortest name that has every word of `typed`.
fn pick(typed: &str, faces: &[String]) -> Result<usize> {
    let has_them = |name: &str| {
        typed
            .split_whitespace()
            .all(|wanted| name.split([' ', '-']).any(|word| names::same_key(word, wanted)))
    };
    let found =
        (0..faces.len()).filter(|&index| has_them(&faces[index]) || names::same_key(typed, &faces[index]));
    found
        .min_by_key(|&index| faces[index].len())
        .ok_or_else(|| error!("it has no face named `{typed}`").help(how_to_pick(faces)))
}

fn how_to_pick(faces: &[String]) -> String {
    format!("end the path with # and a face's name, or a word of it: {}", faces.join(", "))
}
