//! Finds out which graphics a terminal can show.

use std::env;

use crossterm::event::{Event, KeyCode};

use super::graphics::Graphics;

/// kitty's test of a one-pixel image. Terminals that lack its protocol ignore this.
const KITTY_QUERY: &str = "\x1b_Gi=31,s=1,v=1,a=q,t=d,f=24;AAAA\x1b\\";
/// Primary device attributes, which every terminal answers, last. Attribute 4 is sixel.
const ATTRIBUTES_QUERY: &str = "\x1b[c";

/// Also gives the keys that were typed while it listened. The terminal must be in raw mode.
pub fn graphics() -> (Graphics, Vec<Event>) {
    let is_set_to = |name, values: &[&str]| {
        env::var(name).is_ok_and(|value| values.iter().any(|known| value.starts_with(known)))
    };
    // A multiplexer answers for itself, whatever the terminal round it can show.
    if is_set_to("TERM", &["tmux", "screen"]) || env::var_os("TMUX").is_some() {
        return (Graphics::HalfBlocks, Vec::new());
    }
    if is_set_to("TERM_PROGRAM", &["iTerm", "WezTerm", "mintty"]) || is_set_to("LC_TERMINAL", &["iTerm"]) {
        return (Graphics::Iterm2, Vec::new());
    }
    let heard = ask(&format!("{KITTY_QUERY}{ATTRIBUTES_QUERY}")).unwrap_or_default();
    let graphics = match attributes(&heard) {
        _ if heard.contains("_Gi=31;OK") => Graphics::Kitty,
        Some((list, _)) if list.split(';').skip(1).any(|attribute| attribute == "4") => Graphics::Sixel,
        _ => Graphics::HalfBlocks,
    };
    let typed = heard.split('\x1b').next().unwrap_or_default().to_owned()
        + attributes(&heard).map_or("", |(_, after)| after);
    let key = |letter| Event::Key(if letter == '\x03' { KeyCode::Esc } else { KeyCode::Char(letter) }.into());
    (graphics, typed.chars().take_while(|&letter| letter != '\x1b').map(key).collect())
}

/// The list in a whole answer to [`ATTRIBUTES_QUERY`], and what follows it.
fn attributes(heard: &str) -> Option<(&str, &str)> {
    heard.split_once("\x1b[?")?.1.split_once('c')
}

#[cfg(unix)]
fn ask(query: &str) -> std::io::Result<String> {
    use std::io::{Read, Write};

    use rustix::termios::{OptionalActions, SpecialCodeIndex, tcgetattr, tcsetattr};

    /// In tenths of a second.
    const PATIENCE: u8 = 3;
    let mut tty = std::fs::File::options().read(true).write(true).open("/dev/tty")?;
    tty.write_all(query.as_bytes())?;
    // On macOS `poll` does not work on /dev/tty, so the terminal itself ends a read that takes too long.
    let usual = tcgetattr(&tty)?;
    let mut timed = usual.clone();
    (timed.special_codes[SpecialCodeIndex::VMIN], timed.special_codes[SpecialCodeIndex::VTIME]) =
        (0, PATIENCE);
    tcsetattr(&tty, OptionalActions::Now, &timed)?;
    let (mut heard, mut buffer) = (String::new(), [0; 256]);
    while attributes(&heard).is_none()
        && let Ok(count @ 1..) = tty.read(&mut buffer)
    {
        heard += &String::from_utf8_lossy(&buffer[..count]);
        // With no answer begun, this was a key: the user is waiting for us.
        if !heard.contains('\x1b') {
            break;
        }
    }
    tcsetattr(&tty, OptionalActions::Now, &usual)?;
    Ok(heard)
}

#[cfg(not(unix))]
fn ask(_: &str) -> std::io::Result<String> {
    Ok(String::new())
}
