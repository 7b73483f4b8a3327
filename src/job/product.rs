//! One checked output: where it goes and what it is.

use std::path::PathBuf;
use std::sync::Arc;

use super::board::Board;
use super::favicon::Favicon;
use super::movie::Movie;
use super::paths::{image_format, is_folder};
use super::reel::Reel;
use super::render;
use super::sheet::Sheet;
use super::vector::Vector;
use crate::error::{Error, Result};
use crate::input::{Command, ImageFormat, Montage, MovieFormat, STDIO, Settings, manifest};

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
    Sheet(Sheet),
    Movie(Movie),
    Vector(Vector),
    /// Raw RGBA frames.
    Raw(Reel),
    Board(Board),
    Favicon(Favicon),
}

impl Job {
    /// A product that is one file gets a name of its own if `out` is a folder.
    pub fn new(
        command: Command,
        out: PathBuf,
        file: Option<Arc<Montage>>,
        given: Settings,
        warn: &dyn Fn(Error),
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
            Command::Favicon => (Product::Favicon(Favicon::new(&out, file, given)?), None),
        };
        Ok(Self { out: name.filter(|_| is_folder(&out)).map(|name| out.join(name)).unwrap_or(out), product })
    }

    /// ffmpeg's bytes depend on its version and its threads, so they cannot be goldens.
    pub fn is_video(&self) -> bool {
        matches!(self.product, Product::Movie(Movie { format: MovieFormat::Video(_), .. }))
    }

    pub fn frame_count(&self) -> usize {
        match &self.product {
            Product::Sequence(reel, _) | Product::Raw(reel) | Product::Movie(Movie { reel, .. }) => {
                reel.schedule.count() as usize
            }
            Product::Sheet(sheet) => sheet.reels.iter().map(|reel| reel.schedule.count() as usize).sum(),
            Product::Board(board) => board.cells.len(),
            Product::Still(..) | Product::Favicon(_) | Product::Vector(_) => 1,
        }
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
