//! Everything that can wake the player, in one queue: keys, the mouse, signals and changed files.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};
use std::{io, thread};

use crossterm::event::{self, Event};
use notify::{RecommendedWatcher, RecursiveMode, Watcher};

use super::keys;

/// An editor saves in several steps; the file is read once they have stopped for this long.
const SAVE_SETTLES: Duration = Duration::from_millis(40);

pub enum Message {
    Input(Event),
    Resized,
    FileChanged,
    Quit,
}

pub struct Inbox {
    sender: Sender<Message>,
    messages: Receiver<Message>,
    watcher: Option<RecommendedWatcher>,
    reload_at: Option<Instant>,
}

fn from_event(event: Event) -> Message {
    match event {
        Event::Resize(..) => Message::Resized,
        event if keys::is_quit(&event) => Message::Quit,
        event => Message::Input(event),
    }
}

impl Inbox {
    /// From here on, a signal to stop is a message, so that the terminal is restored and a take saved.
    pub fn new() -> io::Result<Self> {
        let (sender, messages) = mpsc::channel();
        #[cfg(unix)]
        {
            use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};
            let (mut signals, sender) =
                (signal_hook::iterator::Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM])?, sender.clone());
            thread::spawn(move || signals.forever().try_for_each(|_| sender.send(Message::Quit)));
        }
        Ok(Self { sender, messages, watcher: None, reload_at: None })
    }

    /// Starts reading the terminal, after the events that were already read.
    pub fn listen(&self, earlier: Vec<Event>) {
        let sender = self.sender.clone();
        thread::spawn(move || {
            let events = earlier.into_iter().chain(std::iter::from_fn(|| event::read().ok()));
            events.map(from_event).chain([Message::Quit]).try_for_each(|message| sender.send(message))
        });
    }

    /// Watches the files' folders, since many editors save by replacing a file. Where the system
    /// cannot watch, the player goes on without reloading.
    pub fn watch(&mut self, files: BTreeSet<PathBuf>) {
        let folders: BTreeSet<PathBuf> =
            files.iter().filter_map(|file| Some(file.parent()?.into())).collect();
        let sender = self.sender.clone();
        let on_event = move |event: notify::Result<notify::Event>| {
            if event.is_ok_and(|event| {
                !event.kind.is_access() && event.paths.iter().any(|path| files.contains(path))
            }) {
                let _ = sender.send(Message::FileChanged);
            }
        };
        let mut watcher = notify::recommended_watcher(on_event).ok();
        for folder in folders {
            let _ = watcher.as_mut().map(|watcher| watcher.watch(&folder, RecursiveMode::NonRecursive));
        }
        self.watcher = watcher;
    }

    /// All that has come, waiting for the first message, but not past `deadline`.
    pub fn wait(&mut self, deadline: Option<Instant>) -> Vec<Message> {
        let first = match deadline.into_iter().chain(self.reload_at).min() {
            Some(deadline) => {
                self.messages.recv_timeout(deadline.saturating_duration_since(Instant::now())).ok()
            }
            None => self.messages.recv().ok(),
        };
        let mut messages: Vec<_> = first.into_iter().chain(self.messages.try_iter()).collect();
        if messages.extract_if(.., |message| matches!(message, Message::FileChanged)).count() > 0 {
            self.reload_at = Some(Instant::now() + SAVE_SETTLES);
        }
        messages.extend(self.reload_at.take_if(|at| *at <= Instant::now()).map(|_| Message::FileChanged));
        messages
    }
}
