//! One checked output: where it goes and what it is.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::board::Board;
use super::favicon::{Favicon, Icon};
use super::movie::Movie;
use super::paths::image_format;
use super::reel::Reel;
use super::render;
use super::sheet::Sheet;
use super::vector::Vector;
use crate::error::{Error, Result};
use crate::input::{Command, ImageFormat, Montage, MovieFormat, STDIO, Settings};
use crate::limits;
use crate::output::{Claim, Owner, manifest};
use crate::paths::{folder_of, is_folder};

#[derive(Debug)]
pub struct Job {
    pub out: PathBuf,
    pub product: Product,
    pub claim: Claim,
}

#[derive(Debug)]
pub enum Product {
    /// A folder of frames, with its manifest.
    Sequence(Reel, ImageFormat),
    /// The reel has one frame.
    Still(Reel, ImageFormat),
    Sheet(Sheet),
    Movie(Movie),
    Vector(Vector),
    /// Raw RGBA frames.
    Raw(Reel),
    Board(Board),
    Favicon(Favicon),
}

impl Product {
    pub fn frame_count(&self) -> usize {
        match self {
            Self::Sequence(reel, _) | Self::Raw(reel) | Self::Movie(Movie { reel, .. }) => {
                reel.schedule.count() as usize
            }
            Self::Sheet(sheet) => sheet.reels.iter().map(|reel| reel.schedule.count() as usize).sum(),
            Self::Board(board) => board.cells.len(),
            Self::Still(..) | Self::Favicon(_) | Self::Vector(_) => 1,
        }
    }

    /// `chosen` is the file that it is written as, if the user `named` only a folder.
    fn claim(&self, named: &Path, chosen: Option<&Path>) -> Claim {
        match self {
            Self::Sequence(reel, format) => {
                let names = reel.frame_names(*format).chain([manifest::FILE_NAME.into()]);
                Claim::in_folder(named, Owner::frames(), names)
            }
            Self::Favicon(favicon @ Favicon { only: None, .. }) => {
                let files = favicon.files(Path::new(""));
                let optional = files
                    .iter()
                    .find(|(_, icon)| *icon == Icon::WebManifest)
                    .map(|(name, _)| named.join(name));
                let names = files.into_iter().map(|(name, _)| name);
                Claim { optional, ..Claim::in_folder(named, Owner::Folder("icons".into()), names) }
            }
            _ => {
                let file = chosen.unwrap_or(named);
                let name = file.file_name().unwrap_or_default().to_string_lossy().into();
                let beside =
                    if let Self::Sheet(sheet) = self { sheet.possible_files(file) } else { Vec::new() };
                Claim {
                    folder: folder_of(file).into(),
                    owner: if chosen.is_some() { Owner::Folder(name) } else { Owner::File(name) },
                    named: named.into(),
                    chosen: chosen.map(Into::into).into_iter().chain(beside).collect(),
                    optional: None,
                    is_golden: false,
                    formerly: Vec::new(),
                }
            }
        }
    }
}

impl Job {
    /// A product that is one file gets a name of its own if `out` is a folder. `frames` counts the run's.
    pub fn new(
        command: Command,
        out: PathBuf,
        file: Option<Arc<Montage>>,
        given: Settings,
        warn: &dyn Fn(Error),
        frames: &mut usize,
    ) -> Result<Self> {
        let stem = match (given.file.as_deref().filter(|&path| path != STDIO), given.states.as_deref()) {
            (Some(path), _) => path.file_stem().unwrap_or_default().to_string_lossy().into_owned(),
            (None, Some([state])) => state.id().into(),
            (None, None) if command == Command::Still && given.at.is_none() && file.is_none() => {
                "idle".into()
            }
            (None, None) if file.is_none() => "cycle".into(),
            (None, _) => "avatar".into(),
        };
        let (product, name) = match command {
            Command::Render => {
                let (product, format) = render::product(&out, file.as_ref(), &given, warn)?;
                (product, format.as_image().is_none().then(|| format!("{stem}.{}", format.extension())))
            }
            Command::Still => {
                let own = file
                    .as_ref()
                    .and_then(|montage| montage.output.format)
                    .filter(|format| format.as_image().is_some());
                let format = given.format.or(own.filter(|_| is_folder(&out) || out.extension().is_none()));
                let (format, reel) = (image_format(&out, format)?, Reel::of_one_frame(file, given)?);
                let name = format!("{stem}-{}.{}", reel.schedule.time(0), format.extension());
                (Product::Still(reel, format), Some(name))
            }
            Command::Board => {
                let format = image_format(&out, given.format)?;
                (Product::Board(Board::new(given, format)?), Some(format!("board.{}", format.extension())))
            }
            Command::Favicon if out.as_os_str().is_empty() => (
                Product::Favicon(Favicon::new("favicon.svg".as_ref(), file, given, warn)?),
                Some("favicon.svg".into()),
            ),
            Command::Favicon => (Product::Favicon(Favicon::new(&out, file, given, warn)?), None),
        };
        *frames += product.frame_count();
        limits::FRAMES.check(*frames)?;
        let chosen = name.filter(|_| is_folder(&out)).map(|name| out.join(name));
        let claim = product.claim(&out, chosen.as_deref());
        Ok(Self { out: chosen.unwrap_or(out), product, claim })
    }

    /// ffmpeg's bytes depend on its version and its threads, so they cannot be goldens.
    pub fn is_video(&self) -> bool {
        matches!(self.product, Product::Movie(Movie { format: MovieFormat::Video(_), .. }))
    }

    /// Enough of the files that it writes to tell whether another job writes them too.
    pub fn known_files(&self) -> Vec<PathBuf> {
        match &self.product {
            Product::Sequence(..) => vec![self.out.join(manifest::FILE_NAME)],
            Product::Favicon(favicon) => favicon.files(&self.out).into_iter().map(|(path, _)| path).collect(),
            Product::Sheet(_) => vec![self.out.clone(), self.out.with_extension("json")],
            _ => vec![self.out.clone()],
        }
    }
}
