//! The real clock, with frames on a steady 60 Hz grid.

use std::time::{Duration, Instant};

use crate::playback::{Host, Token};
use crate::time::Time;

const FRAME: Duration = Duration::from_nanos(1_000_000_000 / 60);

pub struct Clock {
    epoch: Instant,
    pending: Option<(Instant, Token)>,
}

impl Clock {
    pub fn start() -> Self {
        Self { epoch: Instant::now(), pending: None }
    }

    pub fn next_due(&self) -> Option<Instant> {
        self.pending.map(|(at, _)| at)
    }

    pub fn take_due(&mut self) -> Option<Token> {
        self.pending.take_if(|(at, _)| *at <= Instant::now()).map(|(_, token)| token)
    }

    pub fn next_frame(&self) -> Instant {
        self.epoch + FRAME * ((self.epoch.elapsed().as_nanos() / FRAME.as_nanos()) as u32).saturating_add(1)
    }
}

impl Host for Clock {
    fn now(&self) -> Time {
        Time::from_nanos(self.epoch.elapsed().as_nanos() as i64)
    }

    fn schedule(&mut self, delay: Time, token: Token) {
        self.pending = Some((self.next_frame() + Duration::from_nanos(delay.nanos().unsigned_abs()), token));
    }
}
