//! Takes the terminal over, and gives it back however the player ends.

use std::io::{self, IsTerminal};
use std::panic;
use std::path::Path;

use crossterm::event::{DisableMouseCapture, EnableMouseCapture};
use crossterm::terminal::{
    self, DisableLineWrap, EnableLineWrap, EnterAlternateScreen, LeaveAlternateScreen,
};
use crossterm::{cursor, execute, style};

use crate::error::{Error, Result, error};

pub struct Terminal(());

impl Terminal {
    pub fn enter() -> Result<Self> {
        if !io::stdout().is_terminal() {
            return Err(error!("the player needs a terminal, and stdout is not one")
                .help("`botctl render` writes files"));
        }
        let failed = |cause| Error::io("set up", Path::new("the terminal"), &cause);
        terminal::enable_raw_mode().map_err(failed)?;
        let (guard, report) = (Self(()), panic::take_hook());
        // A release build drops nothing when it panics.
        panic::set_hook(Box::new(move |info| {
            restore();
            report(info);
        }));
        execute!(io::stdout(), EnterAlternateScreen, DisableLineWrap, cursor::Hide, EnableMouseCapture)
            .map_err(failed)?;
        Ok(guard)
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        restore();
    }
}

/// If this fails the terminal is gone, and needs no restoring.
fn restore() {
    let _ = execute!(
        io::stdout(),
        style::ResetColor,
        DisableMouseCapture,
        cursor::Show,
        EnableLineWrap,
        LeaveAlternateScreen
    );
    let _ = terminal::disable_raw_mode();
}
