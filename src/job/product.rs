//! One checked output: where it goes and what it is.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::schedule::Schedule;
use super::stage::Stage;
use crate::engine::State;
use crate::error::{Result, error};
use crate::input::{Format, ImageFormat, Montage, STDIO, Settings};
use crate::time::Time;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    Render,
    Still,
}

#[derive(Debug)]
pub struct Job {
    pub out: PathBuf,
    pub product: Product,
}

#[derive(Debug)]
pub enum Product {
    /// A folder of frames, with its manifest.
    Sequence(Reel, ImageFormat),
    /// The reel has one frame.
    Still(Reel, ImageFormat),
}

/// An animation and the times at which to draw it.
#[derive(Clone, Debug)]
pub struct Reel {
    pub stage: Stage,
    pub schedule: Schedule,
}

impl Reel {
    /// With no `file`, the source is the state that the settings name, else the default cycle.
    pub fn new(file: Option<Arc<Montage>>, given: &Settings) -> Result<Self> {
        let sets_a_rate =
            given.fps.is_some() || given.from.is_some() || given.to.is_some() || given.speed.is_some();
        if given.at.is_some() && sets_a_rate {
            return Err(error!(
                "`at` gives exact times, so it cannot go with `fps`, `from`, `to` or `speed`"
            ));
        }
        let montage = source(file, given)?;
        let mut settings = given.clone().or(&montage.output);
        if sets_a_rate {
            settings.at = None;
        }
        let schedule = Schedule::new(&settings, montage.duration()).map_err(|error| match given.states {
            Some(_) if settings.at.is_none() => error.help("`duration` makes a state run for longer"),
            _ => error,
        })?;
        Ok(Self { stage: Stage::new(montage, &settings), schedule })
    }
}

fn source(file: Option<Arc<Montage>>, given: &Settings) -> Result<Arc<Montage>> {
    match (file, given.states.as_deref()) {
        (Some(_), Some(_)) => Err(error!("give a file or a `state`, not both")),
        (_, None) if given.duration.is_some() => {
            Err(error!("`duration` is the length of a lone `state`").help("`to` ends a montage early"))
        }
        (file, None) => Ok(file.unwrap_or_else(|| Arc::new(Montage::default_cycle()))),
        (None, Some(&[state])) => {
            let latest = given.at.iter().flatten().copied().fold(state.hold(), Time::max);
            Ok(Arc::new(Montage::of_state(state, given.duration.unwrap_or(latest))))
        }
        (None, Some(states)) => Err(error!("there are {} states, and this output takes one", states.len())
            .help("put {state} in the output's path to make an output for each")),
    }
}

/// A path is a folder if it ends in a slash, is one already, or is new and has no extension.
pub fn is_folder(path: &Path) -> bool {
    let ends_in_slash = path.to_string_lossy().ends_with(std::path::is_separator);
    path != STDIO && (ends_in_slash || path.is_dir() || path.extension().is_none() && !path.exists())
}

impl Job {
    pub fn new(command: Command, out: PathBuf, file: Option<Arc<Montage>>, given: Settings) -> Result<Self> {
        match command {
            Command::Render => render(out, file, &given),
            Command::Still => still(out, file, given),
        }
    }

    pub fn reels(&self) -> &[Reel] {
        match &self.product {
            Product::Sequence(reel, _) | Product::Still(reel, _) => std::slice::from_ref(reel),
        }
    }

    pub fn frame_count(&self) -> usize {
        self.reels().iter().map(|reel| reel.schedule.count() as usize).sum()
    }
}

fn render(out: PathBuf, file: Option<Arc<Montage>>, given: &Settings) -> Result<Job> {
    let format = given.format.or(file.as_ref().and_then(|montage| montage.output.format));
    let Format::Image(format) = format.unwrap_or(Format::Image(ImageFormat::Png));
    if !is_folder(&out) {
        let error = error!("a sequence goes in a folder, and {} is not one", out.display());
        return Err(error.help("end the path with a slash, or use `botctl still` for one picture"));
    }
    Ok(Job { out, product: Product::Sequence(Reel::new(file, given)?, format) })
}

fn still(out: PathBuf, file: Option<Arc<Montage>>, mut given: Settings) -> Result<Job> {
    if file.is_none() && given.at.is_none() {
        given.states.get_or_insert(vec![State::Idle]);
    }
    let montage = source(file.clone(), &given)?;
    let poster = montage.first_state().poster().min(montage.duration());
    let &mut [time] = given.at.get_or_insert(vec![poster]).as_mut_slice() else {
        let help = "put {at} in the output's path to make one for each, or use `botctl render`";
        return Err(error!("a still has one time").help(help));
    };
    let format = image_format(&out, given.format, ImageFormat::Png)?;
    let stem = match (given.states.as_deref(), given.file.as_deref().filter(|&path| path != STDIO)) {
        (Some([state]), _) => state.id().into(),
        (_, Some(path)) => path.file_stem().unwrap_or_default().to_string_lossy(),
        _ => "cycle".into(),
    };
    let out = if is_folder(&out) { out.join(format!("{stem}-{time}.{}", format.extension())) } else { out };
    Ok(Job { out, product: Product::Still(Reel::new(file, &given)?, format) })
}

/// The format of one picture, by `format` or by the path's extension. They must not disagree.
fn image_format(out: &Path, format: Option<Format>, default: ImageFormat) -> Result<ImageFormat> {
    let as_image = |Format::Image(image)| Some(image);
    let by_name = Format::for_path(out).find_map(as_image).filter(|_| !is_folder(out));
    match (format.map(as_image), by_name) {
        (Some(None), _) => Err(error!("one picture is written as png or svg")),
        (Some(Some(asked)), Some(named)) if asked != named => {
            Err(error!("the format is {}, but {} is named as another", asked.extension(), out.display()))
        }
        (Some(Some(format)), _) | (None, Some(format)) => Ok(format),
        (None, None) if is_folder(out) || out.extension().is_none() => Ok(default),
        (None, None) => {
            Err(error!("cannot tell the format of {}", out.display()).help("end its name in .png or .svg"))
        }
    }
}
