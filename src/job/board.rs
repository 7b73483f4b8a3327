//! What a board shows, and its grid.

use super::reel::Reel;
use crate::draw::Size;
use crate::engine::State;
use crate::engine::catalog::{COLORS, EXPRESSIONS, SHAPES};
use crate::error::{Result, error};
use crate::input::{BoardKind, ImageFormat, Settings, View};

#[derive(Debug)]
pub struct Board {
    /// Each one's label, and its one frame.
    pub cells: Vec<(&'static str, Reel)>,
    pub columns: u32,
    /// The band under each cell, in pixels.
    pub label_height: u32,
    pub size: Size,
    pub format: ImageFormat,
}

impl Board {
    pub fn new(mut given: Settings, format: ImageFormat) -> Result<Self> {
        let kind = given.kind.unwrap_or(BoardKind::States);
        let (varied, is_given) = match kind {
            BoardKind::States => ("state", false),
            BoardKind::Shapes => ("shape", given.shape.is_some()),
            BoardKind::Expressions => ("expression", given.expression.is_some()),
            BoardKind::Colors => ("color", given.color.is_some()),
        };
        if is_given {
            return Err(error!("this board shows every {varied}, so `{varied}` cannot be set"));
        }
        let cell = *given.size.get_or_insert(Size::square::<256>());
        given.view.get_or_insert(if kind == BoardKind::States { View::Stage } else { View::Avatar });

        let with = |id, change: &dyn Fn(&mut Settings)| {
            let mut settings = Settings { states: Some(vec![State::Idle]), ..given.clone() };
            change(&mut settings);
            Ok((id, Reel::of_one_frame(None, settings)?))
        };
        let cells: Vec<_> = match kind {
            BoardKind::States => State::cycle()
                .map(|state| with(state.id(), &|cell| cell.states = Some(vec![state])))
                .collect(),
            BoardKind::Shapes => SHAPES
                .iter()
                .map(|shape| with(shape.id, &|cell| cell.shape = Some(shape.value.clone())))
                .collect(),
            BoardKind::Expressions => EXPRESSIONS
                .iter()
                .map(|face| with(face.id, &|cell| cell.expression = Some(face.value)))
                .collect(),
            BoardKind::Colors => {
                COLORS.iter().map(|color| with(color.id, &|cell| cell.color = Some(color.value))).collect()
            }
        };
        let cells = cells.into_iter().collect::<Result<Vec<_>>>()?;

        let count = cells.len() as u32;
        let columns = given.columns.unwrap_or(count / 2).min(count);
        let label_height = cell.width().min(cell.height()).div_ceil(5);
        let (width, height) =
            (cell.width() * columns, (cell.height() + label_height) * count.div_ceil(columns));
        let size = Size::new(width, height).ok_or_else(|| {
            let error = error!(
                "the board would be {width}x{height}, over the limit of {} px a side",
                Size::LONGEST_SIDE
            );
            error.help("`size` is that of one cell")
        })?;
        Ok(Self { cells, columns, label_height, size, format })
    }
}
