//! One checked output: where it goes and what it is.

use std::path::PathBuf;
use std::sync::Arc;

use super::board::Board;
use super::favicon::Favicon;
use super::paths::{image_format, is_folder};
use super::reel::Reel;
use crate::error::{Result, error};
use crate::input::{Command, Format, ImageFormat, Montage, STDIO, Settings, manifest};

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
    Board(Board),
    Favicon(Favicon),
}

impl Job {
    pub fn new(command: Command, out: PathBuf, file: Option<Arc<Montage>>, given: Settings) -> Result<Self> {
        match command {
            Command::Render => render(out, file, &given),
            Command::Still => still(out, file, given),
            Command::Board => {
                let format = image_format(&out, given.format)?;
                let out =
                    if is_folder(&out) { out.join(format!("board.{}", format.extension())) } else { out };
                Ok(Self { out, product: Product::Board(Board::new(given, format)?) })
            }
            Command::Favicon => Ok(Self { product: Product::Favicon(Favicon::new(&out, file, given)?), out }),
        }
    }

    pub fn frame_count(&self) -> usize {
        match &self.product {
            Product::Sequence(reel, _) => reel.schedule.count() as usize,
            Product::Board(board) => board.cells.len(),
            Product::Still(..) | Product::Favicon(_) => 1,
        }
    }

    /// Enough of the files that it writes to tell whether another job writes them too.
    pub fn known_files(&self) -> Vec<PathBuf> {
        match &self.product {
            Product::Sequence(..) => vec![self.out.join(manifest::FILE_NAME)],
            Product::Favicon(favicon) => favicon.files(&self.out).into_iter().map(|(path, _)| path).collect(),
            Product::Still(..) | Product::Board(_) => vec![self.out.clone()],
        }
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

fn still(out: PathBuf, file: Option<Arc<Montage>>, given: Settings) -> Result<Job> {
    let (format, path) = (image_format(&out, given.format)?, given.file.clone());
    let reel = Reel::of_one_frame(file, given)?;
    let stem = match (&path, reel.stage.montage.blocks.len()) {
        (Some(path), _) if path != STDIO => path.file_stem().unwrap_or_default().to_string_lossy(),
        (_, 1) => reel.stage.montage.first_state().id().into(),
        _ => "cycle".into(),
    };
    let name = format!("{stem}-{}.{}", reel.schedule.time(0), format.extension());
    Ok(Job { out: if is_folder(&out) { out.join(name) } else { out }, product: Product::Still(reel, format) })
}
