//! What each cell of a board shows.

use super::command::{BoardKind, Command};
use super::options::Settings;
use super::resolve::{Given, resolve};
use crate::engine::State;
use crate::engine::catalog::{COLORS, EXPRESSIONS, SHAPES};
use crate::error::{Result, error};
use crate::formats::Board;

pub fn board(given: &Given) -> Result<Board> {
    let run = given.flags.clone().or(&given.target);
    let cell = |id, flags: Settings| {
        let given = Given { flags: flags.or(&given.flags), target: given.target.clone(), ..Given::default() };
        Ok((id, resolve(Command::Board, "".as_ref(), &given, None, &drop)?.export.sequences.remove(0)))
    };
    let none = Settings::default;
    let of_state = |state: State| cell(state.id(), Settings { states: Some(vec![state]), ..none() });
    let (varied, is_given, cells): (_, _, Result<_>) = match run.kind.unwrap_or(BoardKind::States) {
        BoardKind::States => ("state", false, State::cycle().map(of_state).collect()),
        BoardKind::Statuses => ("state", false, State::statuses().map(of_state).collect()),
        BoardKind::Shapes => (
            "shape",
            run.shape.is_some(),
            SHAPES
                .iter()
                .map(|shape| cell(shape.id, Settings { shape: Some(shape.value.clone()), ..none() }))
                .collect(),
        ),
        BoardKind::Expressions => (
            "expression",
            run.expression.is_some(),
            EXPRESSIONS
                .iter()
                .map(|face| cell(face.id, Settings { expression: Some(face.value), ..none() }))
                .collect(),
        ),
        BoardKind::Colors => (
            "color",
            run.color.is_some(),
            COLORS
                .iter()
                .map(|color| cell(color.id, Settings { color: Some(color.value), ..none() }))
                .collect(),
        ),
    };
    if is_given {
        return Err(error!("this board shows every {varied}, so `{varied}` cannot be set"));
    }
    Board::new(cells?, run.columns)
}
