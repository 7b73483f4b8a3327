//! Which format an output is in, by its options and its name.

use std::path::Path;

use super::options::Settings;
use crate::error::{Error, Result, error};
use crate::formats::{Encoder, Format, ImageFormat};
use crate::paths::is_folder;

/// A flag wins, then the file's name. Where that leaves a choice, the other settings may settle it.
pub fn choose_format(out: &Path, run: &Settings, chosen: &Settings) -> Result<Format> {
    let mut hints = run.atlas.map(|_| Format::SHEET).into_iter().chain(hints(chosen));
    if is_folder(out) {
        return Ok(run.format.or(hints.next()).unwrap_or(Format::PNG));
    }
    if ends_in(out, &["jpg", "jpeg", "tgs", "avif"]) {
        return Err(
            error!("botctl does not write the format of {}", out.display()).help("see `botctl list formats`")
        );
    }
    let named = formats_named(out);
    let suits = |format: &Format| !format.fills_a_folder() && (named.is_empty() || named.contains(format));
    match (run.format, named.as_slice()) {
        (Some(format), _) if suits(&format) => Ok(format),
        (Some(format), _) if format.as_image().is_some() => {
            let help = "end the path with a slash; or for one file, use `botctl still`, --format animated-svg or --format apng";
            Err(error!("a sequence goes in a folder, and {} is not one", out.display()).help(help))
        }
        (Some(format), _) if format.fills_a_folder() => {
            Err(error!("a {format} is a folder, and {} is not one", out.display())
                .help("end the path with a slash"))
        }
        (Some(format), _) => Err(misnamed(format, out)),
        // Too much else is JSON.
        (None, &[only]) if !ends_in(out, &["json"]) => Ok(only),
        (None, _) => hints.find(suits).or(chosen.preset.and(named.first().copied())).ok_or_else(|| {
            let choices: Vec<_> = Format::ALL.iter().copied().filter(suits).map(Format::id).collect();
            let help = format!(
                "add --format {}\nframes go in a folder, and `botctl still` writes one picture",
                choices.join(" or ")
            );
            error!("the name {} does not tell the format", out.display()).help(help)
        }),
    }
}

/// What `render` would put in a folder, given only these settings.
pub fn implied_format(settings: &Settings) -> Format {
    hints(settings).next().unwrap_or(Format::PNG)
}

/// The format of one picture. What is `asked` for and the path's extension must not disagree.
pub fn image_format(out: &Path, asked: Option<Format>, usual: Option<Format>) -> Result<ImageFormat> {
    let named = formats_named(out).into_iter().find(|format| format.as_image().is_some() && !is_folder(out));
    let format = match (asked, named) {
        (Some(asked), Some(named)) if asked != named && asked.as_image().is_some() => {
            return Err(misnamed(asked, out));
        }
        (Some(format), _) | (None, Some(format)) => format,
        (None, None) if is_folder(out) || out.extension().is_none() => {
            usual.filter(|usual| usual.as_image().is_some()).unwrap_or(Format::PNG)
        }
        (None, None) => {
            return Err(
                error!("cannot tell the format of {}", out.display()).help("end its name in .png or .svg")
            );
        }
    };
    format.as_image().ok_or_else(|| error!("one picture is written as png or svg"))
}

pub fn formats_named(path: &Path) -> Vec<Format> {
    Format::ALL
        .iter()
        .copied()
        .filter(|format| {
            !matches!(format.0.encoder, Encoder::Folder { .. }) && ends_in(path, format.0.extensions)
        })
        .collect()
}

fn hints(settings: &Settings) -> impl Iterator<Item = Format> {
    let of_preset = settings.preset.iter().flat_map(|preset| preset.formats.iter().copied());
    of_preset.chain(settings.format).chain(settings.atlas.map(|_| Format::SHEET))
}

fn ends_in(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|end| extensions.iter().any(|known| end.eq_ignore_ascii_case(known)))
}

fn misnamed(format: Format, out: &Path) -> Error {
    error!("the format is {format}, but {} is named as another", out.display())
}
