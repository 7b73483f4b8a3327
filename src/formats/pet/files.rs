//! Draws a pet's sheet and describes it.

use rayon::prelude::*;
use serde_json::json;

use super::rows;
use crate::animation::{Animation, FrameSequence, View};
use crate::color::Rgba;
use crate::draw::{Picture, Size};
use crate::error::{Error, Result, error};
use crate::formats::export::Export;
use crate::formats::format::{Defaults, Encoder, Facts, Holds, PutFile};
use crate::formats::frames::Frames;
use crate::formats::movie::libwebp;

const CELL: Size = Size::fixed::<192, 208>();
const COLUMNS: u32 = 8;
const SHEET: &str = "spritesheet.webp";
const DESCRIPTION: &str = "pet.json";

pub const PET: Facts = Facts {
    id: "pet",
    extensions: &["webp"],
    summary: "a Codex pet: a folder with a sprite sheet and pet.json",
    defaults: Defaults {
        size: CELL,
        view: View::Fit,
        holds: Holds::ASet(rows::complete),
        ..Defaults::LOOPED
    },
    options: &[],
    check,
    encoder: Encoder::Folder { names: &[SHEET, DESCRIPTION], write },
};

fn check(export: &Export, _: &dyn Fn(Error)) -> Result<()> {
    let style = &export.first().style;
    match () {
        () if export.sequences.len() == 1 => {
            Err(error!("it holds a whole set, so its path cannot have {{label}}"))
        }
        () if style.size != CELL => Err(error!("the size must be {CELL}, not {}", style.size)),
        () if style.background.alpha() > 0 => Err(error!("its background must be transparent")),
        () => Ok(()),
    }
}

fn write(frames: &Frames, id: &str, put: PutFile) -> Result<()> {
    let draw_row = |(sequence, animation): (&FrameSequence, &Animation)| {
        Vec::from_iter(
            sequence.schedule.times().map(|time| animation.picture(time)).inspect(|_| frames.frame_done()),
        )
    };
    let mut sheet = Picture::new(COLUMNS * CELL.width());
    for cells in frames.export.sequences.par_iter().zip(frames.animations).map(draw_row).collect::<Vec<_>>() {
        let mut lines = Vec::from_iter(cells.iter().map(Picture::rows));
        for _ in 0..CELL.height() {
            lines
                .iter_mut()
                .filter_map(Iterator::next)
                .flatten()
                .for_each(|run| sheet.push(run.length, run.color));
            sheet.push((COLUMNS - cells.len() as u32) * CELL.width(), Rgba::TRANSPARENT);
            sheet.end_row();
        }
    }
    put(SHEET, &libwebp::compress_exactly(&sheet).map_err(|cause| Error::caused("cannot encode", &cause))?)?;
    let description = json!({
        "id": id,
        "displayName": id,
        "description": "A blob with two eyes, drawn by botctl.",
        "spritesheetPath": SHEET,
    });
    put(DESCRIPTION, format!("{description:#}\n").as_bytes())
}
