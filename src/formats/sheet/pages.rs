//! Draws a sheet's pages, and hands them over with their atlas.

use rayon::prelude::*;

use super::bleed::bled;
use super::layout::{self, Page};
use super::plan::Sheet;
use super::survey::Survey;
use super::{atlas, css};
use crate::color::Rgba;
use crate::draw::{Picture, Size};
use crate::error::Result;
use crate::formats::format::{Defaults, Encoder, Facts, Holds, PutFile};
use crate::formats::frames::Frames;
use crate::formats::options::Atlas;

pub const SHEET: Facts = Facts {
    id: "sheet",
    extensions: &["png"],
    summary: "a sprite sheet with an atlas for PixiJS, Phaser or CSS, or in Aseprite's form",
    defaults: Defaults { size: Size::square::<256>(), holds: Holds::OneOrASet, ..Defaults::LOOPED },
    options: &["atlas", "grid", "columns", "padding", "page-size"],
    check: |export, _| Sheet::new(export).check(),
    encoder: Encoder::Files {
        names: |export, first_page| Sheet::new(export).possible_files(first_page),
        write,
    },
};

/// It sees every frame once to lay the pages out, then makes them one at a time.
fn write(frames: &Frames, first_page: &str, put: PutFile) -> Result<()> {
    let sheet = &Sheet::new(frames.export);
    let survey = Survey::new(sheet, frames.animations, frames.frame_done)?;
    let layout = layout::arrange(sheet, &survey)?;
    let files = atlas::SheetFiles { sheet, survey: &survey, layout: &layout, first_page };

    for batch in (0..).zip(&layout.pages).collect::<Vec<_>>().chunks(rayon::current_num_threads()) {
        batch.par_iter().try_for_each(|(index, page)| {
            put(&files.page_name(*index, "png"), &bled(&compose(page, &survey)).to_png())
        })?;
    }
    let texts = match sheet.atlas {
        Atlas::Pixi => files.pixi(),
        Atlas::Phaser => vec![files.phaser(), files.phaser_animations()],
        Atlas::Aseprite => vec![files.aseprite()],
        Atlas::Css => vec![files.phaser(), css::stylesheet(&files)],
    };
    // Each of these refers to those after it, which must therefore be there first.
    texts.iter().rev().try_for_each(|(name, text)| put(name, text.as_bytes()))
}

fn compose(page: &Page, survey: &Survey) -> Picture {
    let mut picture = Picture::new(page.width);
    let add_blank_rows = |picture: &mut Picture, up_to| {
        for _ in picture.height()..up_to {
            picture.push(page.width, Rgba::TRANSPARENT);
            picture.end_row();
        }
    };
    for shelf in page.cells.chunk_by(|a, b| a.y == b.y) {
        let sprites: Vec<_> = shelf.par_iter().map(|cell| survey.sprite(cell.frame)).collect();
        let mut rows: Vec<_> = sprites.iter().map(|sprite| sprite.rows()).collect();
        add_blank_rows(&mut picture, shelf[0].y);
        for _ in 0..sprites.iter().map(|sprite| sprite.height()).max().unwrap_or(0) {
            let mut x = 0;
            for ((cell, sprite), row) in shelf.iter().zip(&sprites).zip(rows.iter_mut().map(Iterator::next)) {
                let Some(row) = row else { continue };
                picture.push(cell.x - x, Rgba::TRANSPARENT);
                row.iter().for_each(|run| picture.push(run.length, run.color));
                x = cell.x + sprite.width();
            }
            picture.push(page.width - x, Rgba::TRANSPARENT);
            picture.end_row();
        }
    }
    add_blank_rows(&mut picture, page.height);
    picture
}
