//! The catalogue side by side, frozen and labelled.

use std::path::Path;
use std::sync::Arc;

use super::{Export, formats};
use crate::draw::text::{EM, Font};
use crate::draw::{Canvas, Figure, Label, Scene};
use crate::error::Result;
use crate::job::Board;
use crate::math::{Affine, point};

impl Export<'_> {
    pub(super) fn board(&self, path: &Path, board: &Board) -> Result<()> {
        let animations: Vec<_> = board.cells.iter().map(|(_, reel)| self.compile(reel)).collect();
        // The `icon` view depends on the shape, and all cells share one scale.
        let Some(cell) = animations
            .iter()
            .map(|animation| animation.canvas)
            .max_by(|a, b| a.half_width.total_cmp(&b.half_width))
        else {
            return Ok(());
        };
        let units = |pixels: u32| f64::from(pixels) / cell.pixels_per_unit();
        let half_width = units(board.size.width().min(board.size.height())) / 2.0;
        let canvas = Canvas { size: board.size, half_width, ..cell };
        let (band, font) = (units(board.label_height), Font::default());
        let pitch = cell.corner() * 2.0 + point(0.0, band);

        let mut scene = Scene::new(canvas, Vec::new());
        for (index, ((name, reel), animation)) in (0..).zip(board.cells.iter().zip(&animations)) {
            let (column, row) = (f64::from(index % board.columns), f64::from(index / board.columns));
            let center = point(column * pitch.x, row * pitch.y) + cell.corner() - canvas.corner();
            let figure = Figure::new(&animation.frame(reel.schedule.time(0)));
            scene.figures.push(Figure { placement: Affine::IDENTITY.moved(center), ..figure });

            let (lettering, scale) = (font.letter(name).unwrap_or_default(), 0.55 * band / EM);
            let start = center + point(-lettering.width * scale / 2.0, cell.corner().y + 0.5 * band);
            scene.labels.push(Label {
                text: (*name).into(),
                contours: Arc::new(lettering.contours),
                placement: Affine::scale(scale, scale).moved(start),
                color: canvas.text_color(),
            });
            self.progress.frame_done();
        }
        self.sink.put(self.claim, path, &formats::encode(&scene, board.format), None)
    }
}
