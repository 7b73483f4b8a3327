//! The catalogue side by side, frozen and labelled.

use std::num::NonZeroU32;
use std::sync::Arc;

use crate::animation::FrameSequence;
use crate::draw::scene::{Figure, Label, Scene};
use crate::draw::text::{EM, Typesetter};
use crate::draw::{Canvas, Size};
use crate::error::{Error, ErrorKind, Result, error};
use crate::math::{Affine, point};

#[derive(Debug)]
pub struct Board {
    /// Each one's label, and its one frame. Never empty.
    cells: Vec<(&'static str, FrameSequence)>,
    columns: u32,
    /// The band under each cell, in pixels.
    label_height: u32,
    pub size: Size,
}

impl Board {
    /// Without `columns`, it has two rows.
    pub fn new(cells: Vec<(&'static str, FrameSequence)>, columns: Option<NonZeroU32>) -> Result<Self> {
        let (count, cell) = (cells.len() as u32, cells[0].1.style.size);
        let columns = columns.map_or(count.div_ceil(2), u32::from).min(count);
        let label_height = cell.width().min(cell.height()).div_ceil(5);
        let (width, height) =
            (cell.width() * columns, (cell.height() + label_height) * count.div_ceil(columns));
        let size = Size::new(width, height).ok_or_else(|| {
            let error = error!(
                "the board would be {width}x{height}, over the limit of {} px a side",
                Size::LONGEST_SIDE
            );
            error.of_kind(ErrorKind::Limit).help("`size` is that of one cell")
        })?;
        Ok(Self { cells, columns, label_height, size })
    }

    pub fn scene(&self, warn: impl Fn(Error)) -> Scene {
        let animations: Vec<_> =
            self.cells.iter().map(|(_, sequence)| sequence.compile_and_warn(&warn)).collect();
        // The `icon` view depends on the shape, and all cells share one scale.
        let half_width = animations.iter().map(|animation| animation.canvas.half_width).fold(0.0, f64::max);
        let cell = Canvas { half_width, ..animations[0].canvas };
        let units = |pixels: u32| f64::from(pixels) / cell.pixels_per_unit();
        let half_width = units(self.size.width().min(self.size.height())) / 2.0;
        let canvas = Canvas { size: self.size, half_width, ..cell };
        let (band, mut typesetter) = (units(self.label_height), Typesetter::new(&[]));
        let pitch = cell.corner() * 2.0 + point(0.0, band);

        let mut scene = Scene::new(canvas, Vec::new());
        for (index, ((name, sequence), animation)) in (0..).zip(self.cells.iter().zip(&animations)) {
            let (column, row) = (f64::from(index % self.columns), f64::from(index / self.columns));
            let center = point(column * pitch.x, row * pitch.y) + cell.corner() - canvas.corner();
            let figure = Figure::new(&animation.frame(sequence.schedule.time(0)));
            scene.figures.push(Figure { placement: figure.placement.moved(center), ..figure });

            let lettering = typesetter.set(name, f64::INFINITY).pop().unwrap_or_default();
            let scale = 0.55 * band / EM;
            let start = center + point(-lettering.width * scale / 2.0, cell.corner().y + 0.5 * band);
            scene.labels.push(Label {
                text: (*name).into(),
                contours: Arc::new(lettering.contours),
                placement: Affine::scale(scale, scale).moved(start),
                color: canvas.text_color(),
            });
        }
        scene
    }
}
