//! What `render` makes of its settings: the format, that format's defaults, and the product.

use std::path::Path;
use std::sync::Arc;

use super::movie::Movie;
use super::product::Product;
use super::reel::Reel;
use super::sheet::Sheet;
use super::vector::Vector;
use crate::color::Rgb;
use crate::draw::Size;
use crate::error::{Error, Result, error};
use crate::input::{Format, ImageFormat, Montage, STDIO, Settings, View};
use crate::paths::is_folder;
use crate::time::Rate;

pub fn product(
    out: &Path,
    file: Option<&Arc<Montage>>,
    given: &Settings,
    warn: &dyn Fn(Error),
) -> Result<(Product, Format)> {
    let own = file.map(|montage| montage.output.clone()).unwrap_or_default();
    let preset = given.preset.or(own.preset);
    let of_preset = Settings {
        size: preset.map(|preset| preset.size),
        max_bytes: preset.map(|preset| preset.max_bytes),
        looped: preset.map(|_| true),
        ..Settings::default()
    };
    let chosen = given.clone().or(&of_preset);
    let format = choose_format(out, given, &chosen.clone().or(&own))?;
    if let Some(preset) = preset.filter(|preset| !preset.formats.contains(&format)) {
        let formats: Vec<_> = preset.formats.iter().map(|format| format.id()).collect();
        return Err(error!("{}: the format must be {}", preset.id, formats.join(" or ")));
    }
    let defaults = Settings { view: preset.map(|_| View::Fit), ..defaults(format) };
    let reel = |given: &Settings| {
        let mut reel = Reel::new(file.cloned(), given, &defaults)?;
        if format == Format::MP4 && given.background.or(own.background).is_none() {
            reel.stage.make_opaque(Rgb::hex(0xffffff));
        }
        reel.stage.matte = given.matte.or(own.matte).filter(|_| format == Format::GIF);
        Ok::<_, Error>(reel)
    };
    let settings = chosen.clone().or(&own);
    unused_options(given, &settings, format)
        .for_each(|name| warn(error!("`{name}` does nothing for {format}")));

    let product = match format {
        Format::Movie(format) => Product::Movie(Movie::new(reel(&chosen)?, format, &settings)?),

        _ if given.max_bytes.is_some() => {
            return Err(error!("{format} cannot aim for a size").help("gif, apng, webp, mp4 and webm can"));
        }
        Format::Image(format) => Product::Sequence(reel(&chosen)?, format),
        Format::Vector(format) => Product::Vector(Vector::new(reel(&chosen)?, format, &settings)?),
        Format::Rgba => Product::Raw(reel(&chosen)?),
        Format::Sheet if out == STDIO => {
            return Err(error!("a sheet is several files, so it cannot go to stdout"));
        }
        Format::Sheet => {
            let of_state = |&state| reel(&Settings { states: Some(vec![state]), ..chosen.clone() });
            let reels = chosen
                .states
                .as_ref()
                .map_or_else(|| vec![reel(&chosen)], |states| states.iter().map(of_state).collect());
            Product::Sheet(Sheet::new(reels.into_iter().collect::<Result<_>>()?, &settings)?)
        }
    };
    if matches!(&product, Product::Movie(movie) if !format.is_video() && movie.reel.schedule.fps() > Rate::whole::<90>())
    {
        warn(error!(
            "browsers slow down frames of 10 ms or less, so above 90 fps this will not play at its true speed"
        ));
    }
    Ok((product, format))
}

/// A flag wins, then the file's name. Where that leaves a choice, the other settings may settle it.
pub fn choose_format(out: &Path, given: &Settings, settings: &Settings) -> Result<Format> {
    let of_preset = settings.preset.iter().flat_map(|preset| preset.formats.iter().copied());
    let mut hints = given
        .atlas
        .map(|_| Format::Sheet)
        .into_iter()
        .chain(of_preset)
        .chain(settings.format)
        .chain(settings.atlas.map(|_| Format::Sheet));
    if is_folder(out) {
        return Ok(given.format.or(hints.next()).unwrap_or(Format::Image(ImageFormat::Png)));
    }
    if out.extension().is_some_and(|end| {
        ["lottie", "jpg", "jpeg", "tgs", "avif"].iter().any(|other| end.eq_ignore_ascii_case(other))
    }) {
        return Err(error!("botctl does not write the format of {}", out.display())
            .help("see `botctl list formats`; Lottie is written as .json"));
    }
    let named: Vec<_> = Format::for_path(out).collect();
    let suits = |format: &Format| format.as_image().is_none() && (named.is_empty() || named.contains(format));
    match (given.format, named.as_slice()) {
        (Some(format), _) if suits(&format) => Ok(format),
        (Some(Format::Image(_)), _) => {
            Err(error!("a sequence goes in a folder, and {} is not one", out.display())
                .help("end the path with a slash; or for one file, use `botctl still`, --format animated-svg or --format apng"))
        }
        (Some(format), _) => Err(error!("the format is {format}, but {} is named as another", out.display())),
        (None, &[only])
            if out
                .extension()
                .is_some_and(|end| !["svg", "json"].iter().any(|vague| end.eq_ignore_ascii_case(vague))) =>
        {
            Ok(only)
        }
        (None, _) => hints.find(suits).or(settings.preset.and(named.first().copied())).ok_or_else(|| {
            let choices: Vec<_> = Format::all().filter(suits).map(Format::id).collect();
            let help = format!(
                "add --format {}\nframes go in a folder, and `botctl still` writes one picture",
                choices.join(" or ")
            );
            error!("the name {} does not tell the format", out.display()).help(help)
        }),
    }
}

fn defaults(format: Format) -> Settings {
    Settings {
        size: (format == Format::Sheet).then_some(Size::square::<256>()),
        fps: (format == Format::GIF).then_some(Rate::whole::<25>()),

        looped: Some(!format.is_video() && !matches!(format, Format::Image(_) | Format::Rgba)),
        ..Settings::default()
    }
}

/// A montage's `[output]` may hold settings for several formats, but a size that is not kept to must not pass unseen.
fn unused_options(
    given: &Settings,
    settings: &Settings,
    format: Format,
) -> impl Iterator<Item = &'static str> + use<> {
    let options = [
        ("matte", given.matte.is_some(), format == Format::GIF),
        ("tolerance", given.tolerance.is_some(), matches!(format, Format::Vector(_))),
        ("max-bytes", settings.max_bytes.is_some(), matches!(format, Format::Movie(_))),
        ("atlas", given.atlas.is_some(), format == Format::Sheet),
        ("grid", given.grid.is_some(), format == Format::Sheet),
        ("columns", given.columns.is_some(), format == Format::Sheet),
        ("page-size", given.page_size.is_some(), format == Format::Sheet),
    ];
    options.into_iter().filter(|&(_, is_given, is_used)| is_given && !is_used).map(|(name, ..)| name)
}
