//! What the user sees: results on stdout; progress, warnings and errors on stderr.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;
use std::sync::Mutex;

use annotate_snippets::{Level, Renderer};
use indicatif::{ProgressBar, ProgressStyle};

use crate::error::{Error, Result};
use crate::job::Progress;
use crate::lock::lock;

/// Writes a line to stdout. Unlike `println!`, it does not panic on a closed pipe.
pub fn print(text: impl Display) -> Result<()> {
    writeln!(io::stdout(), "{text}").map_err(|cause| Error::io("write to", Path::new("stdout"), &cause))
}

/// Writes a line to stderr, without colour where that is not wanted. If it fails there is nobody left to tell.
pub fn note(text: impl Display) {
    let _ = writeln!(anstream::stderr(), "{text}");
}

pub fn show_error(error: &Error) {
    note(error.render(&Level::ERROR, &Renderer::styled()));
}

pub fn show_warning(warning: &Error) {
    note(warning.render(&Level::WARNING, &Renderer::styled()));
}

pub fn show_waiting(folder: &Path) {
    note(format_args!("Waiting for another botctl to finish in {}", folder.display()));
}

/// `1 file`, `2 files`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Rows as left-aligned columns.
pub fn table(rows: &[Vec<String>]) -> String {
    let widths: Vec<usize> = (0..rows.first().map_or(0, Vec::len))
        .map(|column| {
            rows.iter().filter_map(|row| row.get(column)).map(|cell| cell.chars().count()).max().unwrap_or(0)
        })
        .collect();
    let line = |row: &Vec<String>| {
        let cells = row.iter().zip(&widths).map(|(cell, &width)| format!("{cell:0$}  ", width.min(60)));
        cells.collect::<String>().trim_end().to_owned()
    };
    rows.iter().map(line).collect::<Vec<_>>().join("\n")
}

/// A progress bar, drawn only on a terminal and cleared when dropped. It shows each warning once.
pub struct Meter {
    bar: ProgressBar,
    is_quiet: bool,
    shown: Mutex<Vec<Error>>,
}

impl Meter {
    pub fn new(frames: usize, is_quiet: bool) -> Self {
        let bar =
            if is_quiet || frames < 2 { ProgressBar::hidden() } else { ProgressBar::new(frames as u64) };
        if let Ok(style) = ProgressStyle::with_template("{wide_bar} {pos}/{len} frames, {eta} left") {
            bar.set_style(style);
        }
        Self { bar, is_quiet, shown: Mutex::default() }
    }
}

impl Progress for Meter {
    fn frame_done(&self) {
        self.bar.inc(1);
    }

    fn note(&self, text: &str) {
        if !self.is_quiet {
            self.bar.suspend(|| note(text));
        }
    }

    fn warn(&self, warning: Error) {
        let mut shown = lock(&self.shown);
        if !shown.contains(&warning) {
            self.bar.suspend(|| show_warning(&warning));
            shown.push(warning);
        }
    }
}

impl Drop for Meter {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}
