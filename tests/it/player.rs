//! The player, driven through a pseudo-terminal and read through a terminal emulator.

use std::io::{Read, Write};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use base64::prelude::{BASE64_STANDARD, Engine};
use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};

use crate::support::images::decode;
use crate::support::{BOTCTL, Sandbox};

const COLUMNS: u16 = 100;
const ROWS: u16 = 26;

struct Terminal {
    pty: Box<dyn MasterPty + Send>,
    child: Box<dyn Child + Send + Sync>,
    keyboard: Box<dyn Write + Send>,
    output: Receiver<Vec<u8>>,
    emulator: vt100::Parser,
    raw: Vec<u8>,
}

impl Terminal {
    fn start(sandbox: &Sandbox, arguments: &str) -> Self {
        let pair = native_pty_system()
            .openpty(PtySize { rows: ROWS, cols: COLUMNS, pixel_width: 400, pixel_height: 208 })
            .unwrap();
        let mut command = CommandBuilder::new(BOTCTL);
        command.env_clear();
        command.args(["play"].into_iter().chain(arguments.split_whitespace()));
        command.cwd(sandbox.path(""));
        let child = pair.slave.spawn_command(command).unwrap();
        let (mut reader, (sender, output)) = (pair.master.try_clone_reader().unwrap(), mpsc::channel());
        std::thread::spawn(move || {
            let mut buffer = [0; 1 << 16];
            while let Ok(count @ 1..) = reader.read(&mut buffer) {
                let _ = sender.send(buffer[..count].to_vec());
            }
        });
        let keyboard = pair.master.take_writer().unwrap();
        Self {
            pty: pair.master,
            child,
            keyboard,
            output,
            emulator: vt100::Parser::new(ROWS.try_into().unwrap(), COLUMNS.try_into().unwrap(), 0),
            raw: Vec::new(),
        }
    }

    #[track_caller]
    fn wait_until(&mut self, what: &str, is_met: impl Fn(&Self) -> bool) {
        let give_up = std::time::Instant::now() + Duration::from_secs(30);
        while !is_met(self) {
            let bytes =
                self.output.recv_timeout(give_up.saturating_duration_since(std::time::Instant::now()));
            let bytes =
                bytes.unwrap_or_else(|_| panic!("no {what} in:\n{}", self.emulator.screen().contents()));
            self.emulator.process(&bytes);
            self.raw.extend(bytes);
        }
    }

    /// Types keys, and waits for a whole screen that has `text` on it.
    #[track_caller]
    fn press(&mut self, keys: &str, text: &str) {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
        self.wait_until(text, |terminal| {
            terminal.raw.ends_with(b"\x1b[?2026l") && terminal.emulator.screen().contents().contains(text)
        });
    }

    /// The picture's pixels, row by row.
    fn pixels(&self) -> Vec<[u8; 3]> {
        let pixel = |x: u16, y: u16| {
            let cell = self.emulator.screen().cell(y / 2, x).unwrap();
            let vt100::Color::Rgb(red, green, blue) = (if y.is_multiple_of(2) && cell.contents() == "▀" {
                cell.fgcolor()
            } else {
                cell.bgcolor()
            }) else {
                return [1, 2, 3];
            };
            [red, green, blue]
        };
        (0..2 * (ROWS - 2))
            .flat_map(|y| (0..COLUMNS).map(move |x| (x, y)))
            .map(|(x, y)| pixel(x, y))
            .collect()
    }

    #[track_caller]
    fn assert_ends_restored(mut self) {
        self.wait_until("main screen", |terminal| !terminal.emulator.screen().alternate_screen());
        assert!(self.child.wait().unwrap().success());
        let screen = self.emulator.screen();
        assert!(!screen.hide_cursor() && screen.mouse_protocol_mode() == vt100::MouseProtocolMode::None);
        assert!(format!("{:?}", self.pty.get_termios().unwrap().local_flags).contains("ICANON"));
    }
}

fn still(sandbox: &Sandbox, arguments: &str) -> Vec<[u8; 3]> {
    let png = sandbox
        .stdout(&format!("still {arguments} --size {COLUMNS}x{} --background #f9f9f9 -o -", 2 * (ROWS - 2)));
    decode(&png).pixels().map(|pixel| [pixel[0], pixel[1], pixel[2]]).collect()
}

#[test]
fn the_transport_keys_work_and_the_picture_is_the_frame() {
    let sandbox = Sandbox::new();
    let mut terminal = Terminal::start(&sandbox, "--graphics blocks");
    terminal.press("", "playing");
    terminal.press(" ", "paused");
    terminal.press("s\x1b[C\x1b[C\x1b[C\x1b[D", "2.00 s / 31.20 s  paused  idle");
    terminal.press("....,", "2.10 s");
    terminal.press("]]][", "5.00 s / 31.20 s  paused  wink  key block-3");
    terminal.press("\x1b[C", "6.00 s");
    assert!(terminal.pixels() == still(&sandbox, "--at 6"));
    terminal.press("i\x1b[Co+++ ", "7.00 s / 31.20 s  paused  wide  4×");
    terminal.press("s-l ", "playing  wink  2×  loop");
    terminal.press("zD?", "free gaze");
    terminal.press("?", "playing  wink");
    terminal.press("H", "live");
    terminal.press("xs", "0.00 s / 31.20 s  paused");
    terminal.keyboard.write_all(b"q").unwrap();
    terminal.assert_ends_restored();
}

#[test]
fn it_reloads_keeps_its_place_and_survives_a_parse_error() {
    let sandbox =
        Sandbox::with(&[("m.toml", "skin = 's.toml'\nblock.duration = 9"), ("s.toml", "color = 'red'")]);
    let mut terminal = Terminal::start(&sandbox, "m.toml --graphics blocks");
    terminal.press("", "playing");
    terminal.press("s\x1b[C", "1.00 s / 9.00 s  paused");
    sandbox.write("s.toml", "color = 'bleuu'");
    terminal.press("", "did you mean `blue`?");
    sandbox.write("new.toml", "color = 'blue'");
    std::fs::rename(sandbox.path("new.toml"), sandbox.path("s.toml")).unwrap();
    let expected = still(&sandbox, "m.toml --at 1");
    terminal.wait_until("blue body", |terminal| terminal.pixels() == expected);
    sandbox.write("m.toml", "block = [{ duration = 0.1 }, { duration = 3.9, color = '#00ff00' }]");
    terminal.press("", "1.00 s / 4.00 s  paused");
    terminal.press("H", "live");
    assert!(terminal.pixels().contains(&[0, 255, 0]));
    terminal.keyboard.write_all(b"\x03").unwrap();
    terminal.assert_ends_restored();
}

#[test]
fn a_take_renders_as_it_was_shown_and_survives_a_signal() {
    let sandbox = Sandbox::new();
    let mut terminal =
        Terminal::start(&sandbox, "--skin sunny --paper white --record take.toml --graphics blocks");
    terminal.press("", "recording 0.");
    terminal.press("nn\x1b[<0;30;8MzD", "wink");
    let mut shown = Vec::new();
    for _ in 0..4 {
        let before = terminal.raw.len();
        terminal.wait_until("another frame", |terminal| {
            terminal.raw.len() > before && terminal.raw.ends_with(b"\x1b[?2026l")
        });
        shown.push(terminal.pixels());
    }
    terminal.press("L", "wink");
    std::process::Command::new("kill")
        .arg(terminal.child.process_id().unwrap().to_string())
        .status()
        .unwrap();
    terminal.assert_ends_restored();

    let take = sandbox.text("take.toml");
    assert!(take.contains("camera.zoom = 1.25") && take.contains("look.mix = 1,"), "{take}");
    // The player's clock runs in whole milliseconds, so these are all the frames that it could have shown.
    let options = format!(
        "take.toml --paper white --fps 125 --speed 1/8 --size {COLUMNS}x{} --background #f9f9f9",
        2 * (ROWS - 2)
    );
    let frames = sandbox.sequence(&options);
    for picture in shown {
        assert!(frames.iter().any(|frame| {
            frame.pixels().map(|pixel| &pixel.0[..3]).eq(picture.iter().map(|pixel| &pixel[..]))
        }));
    }
    sandbox.refuses("play --record take.toml", &["must be a new file"]);
}

/// The first picture that the player sends after the terminal has given this answer to its questions.
fn first_picture(flags: &str, answer: &str, start: &str) -> String {
    let sandbox = Sandbox::new();
    let mut terminal = Terminal::start(&sandbox, flags);
    if !answer.is_empty() {
        terminal.wait_until("question", |terminal| terminal.raw.ends_with(b"\x1b[c"));
    }
    terminal.press(answer, "playing");
    terminal.child.kill().unwrap();
    let raw = String::from_utf8_lossy(&terminal.raw).into_owned();
    raw.split(start).nth(1).unwrap_or_else(|| panic!("no {start:?}")).into()
}

#[test]
fn it_uses_the_graphics_that_the_terminal_has() {
    let kitty = first_picture("", "\x1b_Gi=31;OK\x1b\\\x1b[?62;c", "\x1b_Ga=T");
    let iterm = first_picture("--graphics iterm2", "", "\x1b]1337;File=");
    for payload in [kitty.split([';', '\x1b']).nth(1), iterm.split([':', '\x07']).nth(1)] {
        assert_eq!(decode(&BASE64_STANDARD.decode(payload.unwrap()).unwrap()).dimensions(), (400, 192));
    }
    assert!(first_picture("", "\x1b[?62;4;22c", "\x1bP").starts_with("0;1q\"1;1;400;192#0;2;"));
    assert!(first_picture("", "\x1b[?62;22c", "\x1b[2J").contains('▀'));
}

#[test]
fn without_a_terminal_it_says_so() {
    Sandbox::new().refuses("play", &["needs a terminal"]);
}

#[test]
fn a_take_spares_a_file_that_appeared_meanwhile() {
    let sandbox = Sandbox::new();
    let mut terminal = Terminal::start(&sandbox, "--graphics blocks --record take.toml");
    terminal.press("", "recording");
    sandbox.write("take.toml", "mine");
    terminal.keyboard.write_all(b"q").unwrap();
    terminal.assert_ends_restored();
    assert_eq!(sandbox.text("take.toml"), "mine");
    sandbox.run("info take-2.toml");
}

#[test]
fn sixel_pictures_are_no_larger_than_xterm_shows() {
    let sandbox = Sandbox::new();
    let mut terminal = Terminal::start(&sandbox, "--graphics sixel");
    terminal.press("", "playing");
    terminal
        .pty
        .resize(PtySize { rows: ROWS, cols: COLUMNS, pixel_width: 2000, pixel_height: 1300 })
        .unwrap();
    terminal.wait_until("capped picture", |terminal| {
        String::from_utf8_lossy(&terminal.raw).contains("q\"1;1;1000;996#")
    });
    terminal.keyboard.write_all(b"q").unwrap();
    terminal.assert_ends_restored();
}
