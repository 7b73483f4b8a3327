//! Starts the player, and serves its events until it ends.

use std::collections::BTreeSet;
use std::io;
use std::path::{Path, PathBuf};

use super::graphics::Graphics;
use super::inbox::{Inbox, Message};
use super::screen::Screen;
use super::session::Session;
use super::terminal::Terminal;
use super::{keys, probe};
use crate::animation::FrameSequence;
use crate::error::{Error, Result};

/// What reading the source gave, and the files that it read or tried to.
pub struct Loaded {
    pub sequence: Result<FrameSequence>,
    pub inputs: BTreeSet<PathBuf>,
}

pub struct Player<'a> {
    /// Called at the start, and whenever one of the files changes.
    pub load: &'a dyn Fn() -> Loaded,
    /// `None` asks the terminal.
    pub graphics: Option<Graphics>,
    pub is_recording: bool,
}

/// How a session ended.
pub struct Ending {
    /// What was performed, as a clip in TOML. It is kept even if the terminal went away.
    pub take: Option<String>,
    pub outcome: Result<()>,
}

impl Player<'_> {
    pub fn run(&self) -> Result<Ending> {
        let failed = |cause| Error::io("use", Path::new("the terminal"), &cause);
        let Loaded { sequence, inputs } = (self.load)();
        let mut session = Session::new(sequence?, self.is_recording)?;
        let mut inbox = Inbox::new().map_err(failed)?;
        let _terminal = Terminal::enter()?;
        let (graphics, typed_meanwhile) =
            self.graphics.map_or_else(probe::graphics, |chosen| (chosen, Vec::new()));
        inbox.listen(typed_meanwhile);
        inbox.watch(inputs);
        let outcome = self.serve(&mut session, &mut inbox, &mut Screen::new(graphics)).map_err(failed);
        Ok(Ending { take: session.finish(), outcome })
    }

    /// Sleeps until there is input or a frame is due, so that a paused player does nothing at all.
    fn serve(&self, session: &mut Session, inbox: &mut Inbox, screen: &mut Screen) -> io::Result<()> {
        loop {
            screen.show(session)?;
            for message in inbox.wait(session.next_wake()) {
                match message {
                    Message::Quit => return Ok(()),
                    Message::Resized => screen.forget(),
                    Message::Input(event) => {
                        keys::action(&event, screen).into_iter().for_each(|action| session.act(action))
                    }
                    Message::FileChanged => {
                        let Loaded { sequence, inputs } = (self.load)();
                        inbox.watch(inputs);
                        session.reload(sequence);
                    }
                }
            }
            session.wake();
        }
    }
}
