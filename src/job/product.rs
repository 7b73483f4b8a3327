//! One checked output: where it goes and what it is.

use std::path::{Path, PathBuf};

use super::board::board;
use super::command::Command;
use super::favicon::Favicon;
use super::format_choice::image_format;
use super::resolve::{Draft, Given, MontageFile, Resolved, draft};
use super::set::share_out;
use crate::animation::FrameSequence;
use crate::error::{Error, Result, error};
use crate::formats::{Board, Encoder, Export, Format, ICON_SET, Icon, ImageFormat};
use crate::limits;
use crate::output::{Claim, Owner, manifest};
use crate::paths::{STDIO, file_name, folder_of, is_folder};

#[derive(Debug)]
pub struct Job {
    /// A file, or the folder of frames or icons.
    pub out: PathBuf,
    pub product: Product,
    pub claim: Claim,
}

#[derive(Debug)]
pub enum Product {
    Export(Format, Export),
    /// The sequence has one frame.
    Still(FrameSequence, ImageFormat),
    Board(Board, ImageFormat),
    Favicon(Favicon),
}

impl Product {
    /// Also gives the name that it takes in a folder, if it is one file.
    fn new(
        command: Command,
        out: &Path,
        given: &Given,
        Resolved { format, mut export }: Resolved,
        warn: &dyn Fn(Error),
    ) -> Result<(Self, Option<String>)> {
        let run = given.flags.clone().or(&given.target);
        export.sequences.iter().try_for_each(FrameSequence::check)?;
        let stem = match (run.files.as_deref(), run.states.as_deref()) {
            (Some([path]), _) if path != STDIO => path.file_stem().unwrap_or_default().to_string_lossy(),
            (None, Some([state])) => state.id().into(),
            (None, None) if run.narration().duration().is_some() => "speaking".into(),
            (None, None) if command == Command::Still && run.at.is_none() => "idle".into(),
            (None, None) if !format.is_always_a_set() => "cycle".into(),
            _ => "avatar".into(),
        };
        Ok(match command {
            Command::Still => {
                let (image, sequence) =
                    (image_format(out, run.format, Some(format))?, export.sequences.remove(0));
                let name = format!("{stem}-{}.{}", sequence.schedule.time(0), image.extension);
                (Self::Still(sequence, image), Some(name))
            }
            Command::Favicon => {
                let favicon = Favicon::new(out, export.sequences.remove(0), &run, warn)?;
                let name = favicon.only.map(|_| "favicon.svg".into());
                (Self::Favicon(favicon), name)
            }
            _ if out == STDIO
                && matches!(format.0.encoder, Encoder::Files { .. } | Encoder::Folder { .. }) =>
            {
                return Err(error!("a {format} is several files, so it cannot go to stdout"));
            }
            _ => (
                Self::Export(format, export),
                (!format.fills_a_folder()).then(|| format!("{stem}.{}", format.extension())),
            ),
        })
    }

    pub fn frame_count(&self) -> usize {
        if let Self::Export(_, export) = self { export.frame_count() } else { 1 }
    }

    fn claim(&self, named: &Path, file: &Path) -> Claim {
        match self {
            Self::Export(format, export) => match format.0.encoder {
                Encoder::Picture(image) => {
                    let frames = image.frame_names(export.first().schedule.count());
                    Claim::in_folder(named, Owner::frames(), frames.chain([manifest::FILE_NAME.into()]))
                }
                Encoder::Files { names, .. } => Claim::of_file(named, file, names(export, &file_name(file))),
                Encoder::Folder { names, .. } => {
                    Claim::in_folder(named, Owner::Folder(format.id().into()), names)
                }
                _ => Claim::of_file(named, file, None),
            },
            Self::Favicon(Favicon { only: None, .. }) => {
                let optional = ICON_SET
                    .iter()
                    .find(|(_, icon)| *icon == Icon::WebManifest)
                    .map(|(name, _)| named.join(name));
                Claim {
                    optional,
                    ..Claim::in_folder(named, Owner::Folder("icons".into()), ICON_SET.map(|(name, _)| name))
                }
            }
            _ => Claim::of_file(named, file, None),
        }
    }
}

impl Job {
    /// One, or one for each `{label}`. `frames` counts the run's.
    pub fn all(
        command: Command,
        out: &Path,
        given: &Given,
        files: &[&MontageFile],
        warn: &dyn Fn(Error),
        frames: &mut usize,
    ) -> Result<Vec<Self>> {
        if command == Command::Board {
            let image = image_format(out, given.flags.format.or(given.target.format), None)?;
            return Ok(vec![Self::new(
                out,
                true,
                Product::Board(board(given)?, image),
                Some(format!("board.{}", image.extension)),
            )]);
        }
        let job = |(path, draft): (PathBuf, Draft)| {
            let (product, name) = Product::new(command, &path, given, draft.finish(command, warn)?, warn)?;
            *frames +=
                if let Product::Export(format, export) = &product { format.frames_drawn(export) } else { 1 };
            limits::FRAMES.check(*frames)?;
            Ok(Self::new(&path, path == out && !given.path_is_from_a_file, product, name))
        };
        share_out(out, draft(command, out, given, files, warn)?).into_iter().map(job).collect()
    }

    /// A product that is one file takes `name` if `out` is a folder.
    fn new(out: &Path, is_typed: bool, product: Product, name: Option<String>) -> Self {
        let is_a_file = name.is_some() && !is_folder(out);
        let path = name.filter(|_| !is_a_file).map_or_else(|| out.into(), |name| out.join(name));
        // A path that came out of a file was not named, so what lies there may be someone's.
        let named = if is_a_file && !is_typed { folder_of(out) } else { out };
        Self { claim: product.claim(named, &path), out: path, product }
    }

    pub fn is_external(&self) -> bool {
        matches!(self.product, Product::Export(format, _) if format.is_external())
    }

    /// Enough of the files that it writes to tell whether another job writes them too.
    pub fn known_files(&self) -> Vec<PathBuf> {
        match &self.product {
            Product::Export(format, _) if format.as_image().is_some() => {
                vec![self.out.join(manifest::FILE_NAME)]
            }
            Product::Export(format, _) if format.fills_a_folder() => self.claim.chosen.clone(),
            Product::Favicon(Favicon { only: None, .. }) => self.claim.chosen.clone(),
            _ => [&self.out]
                .into_iter()
                .chain(self.claim.chosen.iter().find(|&path| *path != self.out))
                .cloned()
                .collect(),
        }
    }
}
