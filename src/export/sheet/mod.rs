//! Sprite sheets: PNG pages and the atlas that a game engine or a stylesheet reads.

mod atlas;
mod css;
mod layout;
mod survey;

use std::path::Path;

use rayon::prelude::*;

use self::layout::Page;
use self::survey::Survey;
use super::Export;
use crate::color::Rgba;
use crate::draw::Picture;
use crate::error::Result;
use crate::input::Atlas;
use crate::job::Sheet;

impl Export<'_> {
    /// It sees every frame once to lay the pages out, then makes them one at a time.
    pub(super) fn sheet(&self, path: &Path, sheet: &Sheet) -> Result<()> {
        let mut animations: Vec<_> = sheet.reels.iter().map(|reel| self.compile(reel)).collect();
        // The avatar must keep its size from one animation to the next.
        let half_width = animations.iter().map(|animation| animation.canvas.half_width).fold(0.0, f64::max);
        animations.iter_mut().for_each(|animation| animation.set_half_width(half_width));
        let survey = Survey::new(sheet, &animations, self.progress)?;
        let layout = layout::arrange(sheet, &survey)?;
        let files = atlas::Files { sheet, survey: &survey, layout: &layout, first_page: path };

        for batch in (0..).zip(&layout.pages).collect::<Vec<_>>().chunks(rayon::current_num_threads()) {
            batch.par_iter().try_for_each(|(index, page)| {
                self.sink.put(self.claim, &files.page(*index, "png"), &compose(page, &survey).to_png(), None)
            })?;
        }
        let mut texts = if sheet.atlas == Atlas::Pixi { files.pixi() } else { vec![files.phaser()] };
        match sheet.atlas {
            Atlas::Pixi => {}
            Atlas::Phaser => texts.push(files.phaser_animations()),
            Atlas::Css => texts.push(css::stylesheet(&files)),
        }
        // Each of these refers to those after it, which must therefore be there first.
        texts.iter().rev().try_for_each(|(path, text)| self.sink.put(self.claim, path, text.as_bytes(), None))
    }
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
