//! What can be asked for.

use crate::error::Result;
use crate::read::names;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    Render,
    Still,
    Board,
    Favicon,
    Sample,
    Play,
}

/// The commands that write files, which a suite's target or `check` can name.
pub const WRITERS: &[(&str, Command)] = &[
    ("render", Command::Render),
    ("still", Command::Still),
    ("board", Command::Board),
    ("favicon", Command::Favicon),
];

impl Command {
    pub fn parse(typed: &str) -> Result<Self> {
        names::choose("command", typed, WRITERS)
    }

    pub fn id(self) -> String {
        format!("{self:?}").to_lowercase()
    }

    pub fn draws_one_frame(self) -> bool {
        matches!(self, Self::Still | Self::Board | Self::Favicon)
    }
}

/// A place where options are given.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Use {
    Command(Command),
    /// A suite's target, or `check`: any option of a command that writes files.
    Suite,
    /// A montage's `[output]` table.
    Output,
}

/// What a board shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BoardKind {
    States,
    Statuses,
    Shapes,
    Expressions,
    Colors,
}

pub const BOARD_KINDS: &[(&str, BoardKind)] = &[
    ("states", BoardKind::States),
    ("statuses", BoardKind::Statuses),
    ("shapes", BoardKind::Shapes),
    ("expressions", BoardKind::Expressions),
    ("colors", BoardKind::Colors),
];
