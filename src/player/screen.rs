//! Lays out the terminal: the picture, and the status lines under it.

use std::io::{self, Write};

use crossterm::terminal;

use super::graphics::{self, Graphics};
use super::half_blocks::HalfBlocks;
use super::session::Session;
use super::{sixel, status};
use crate::draw::{Picture, Size};
use crate::math::{Point, point};

/// The bar and the help line.
const STATUS_ROWS: u16 = 2;
/// Terminals scale kitty's and iTerm2's pictures, and a larger one only costs frames.
const MOST_SCALED_PIXELS: f64 = 900.0;

/// By default xterm shows no sixel picture with a longer side.
const MOST_SIXELS: f64 = 1000.0;

pub struct Screen {
    graphics: Graphics,
    /// Columns and rows; `None` when the screen must be drawn afresh.
    cells: Option<[u16; 2]>,
    pixels_a_cell: Point,
    blocks: HalfBlocks,
    picture: Option<Picture>,
    lines: Vec<String>,
}

impl Screen {
    pub fn new(graphics: Graphics) -> Self {
        Self {
            graphics,
            cells: None,
            pixels_a_cell: point(10.0, 20.0),
            blocks: HalfBlocks::default(),
            picture: None,
            lines: Vec::new(),
        }
    }

    pub fn forget(&mut self) {
        *self = Self::new(self.graphics);
    }

    /// Where a cell is from the picture's centre, as a share of the way to its nearer edge.
    pub fn position(&self, column: u16, row: u16) -> Point {
        let [columns, rows] = self.cells.unwrap_or([80, 24]);
        let half = point(f64::from(columns) / 2.0, f64::from(rows.saturating_sub(STATUS_ROWS)));
        (point(f64::from(column) + 0.5, 2.0 * f64::from(row) + 1.0) - half)
            * (1.0 / half.x.min(half.y).max(1.0))
    }

    /// How far along the timeline bar a cell is, if it is on the bar.
    pub fn on_bar(&self, column: u16, row: u16) -> Option<f64> {
        let [columns, rows] = self.cells?;
        (row + STATUS_ROWS == rows).then(|| status::fraction_at(column, columns))
    }

    pub fn show(&mut self, session: &mut Session) -> io::Result<()> {
        let [columns, rows] = self.cells.unwrap_or_else(|| self.measure());
        let lines = status::lines(session, columns.into(), usize::from(rows / 2).max(STATUS_ROWS.into()));
        let mut out = String::new();
        if self.cells.replace([columns, rows]).is_none() || lines.len() != self.lines.len() {
            (self.blocks, self.picture, self.lines) = Default::default();
            out += "\x1b[0m\x1b[2J";
        }
        let area = [columns, rows.saturating_sub(lines.len() as u16)];
        if let Some(picture) = self
            .size_for(area)
            .map(|size| session.picture(size))
            .filter(|picture| self.picture.as_ref() != Some(picture))
        {
            out += "\x1b[H";
            match self.graphics {
                Graphics::Kitty => graphics::kitty(&picture, area, &mut out),
                Graphics::Iterm2 => graphics::iterm2(&picture, area, &mut out),
                Graphics::Sixel => {
                    let margin = |cells: u16, pixels: u32, a_cell: f64| {
                        ((f64::from(cells) - f64::from(pixels) / a_cell) / 2.0) as u16
                    };
                    let (column, row) = (
                        margin(area[0], picture.width(), self.pixels_a_cell.x),
                        margin(area[1], picture.height(), self.pixels_a_cell.y),
                    );
                    if column + row > 0 {
                        out += &format!("\x1b[{};{}H", row + 1, column + 1);
                    }
                    sixel::write(&picture, &mut out);
                }
                Graphics::HalfBlocks => self.blocks.write(&picture, &mut out),
            }
            self.picture = Some(picture);
        }
        for (index, line) in
            lines.iter().enumerate().filter(|&(index, line)| self.lines.get(index) != Some(line))
        {
            out += &format!("\x1b[{};1H\x1b[0m\x1b[2K{line}", usize::from(area[1]) + index + 1);
        }
        self.lines = lines;
        if out.is_empty() {
            return Ok(());
        }
        // Between these marks, a terminal that knows them shows nothing half drawn.
        let mut stdout = io::stdout().lock();
        stdout.write_all(format!("\x1b[?2026h{out}\x1b[?2026l").as_bytes()).and_then(|()| stdout.flush())
    }

    fn measure(&mut self) -> [u16; 2] {
        let (columns, rows) =
            terminal::size().ok().filter(|&(columns, rows)| columns > 0 && rows > 0).unwrap_or((80, 24));
        if let Some(window) =
            terminal::window_size().ok().filter(|window| window.width >= columns && window.height >= rows)
        {
            self.pixels_a_cell = point((window.width / columns).into(), (window.height / rows).into());
        }
        [columns, rows]
    }

    fn size_for(&self, [columns, rows]: [u16; 2]) -> Option<Size> {
        let full = point(f64::from(columns) * self.pixels_a_cell.x, f64::from(rows) * self.pixels_a_cell.y);
        let pixels = match self.graphics {
            Graphics::HalfBlocks => point(columns.into(), 2.0 * f64::from(rows)),
            Graphics::Sixel => point(full.x.min(MOST_SIXELS), (full.y.min(MOST_SIXELS) / 6.0).floor() * 6.0),
            Graphics::Kitty | Graphics::Iterm2 => full * (MOST_SCALED_PIXELS / full.x.min(full.y)).min(1.0),
        };
        Size::new(pixels.x as u32, pixels.y as u32)
    }
}
