//! The playhead: its time, range, speed and loop.

use std::fmt;

use crate::time::{Rate, Time};

/// The clock and the scheduler. They are the caller's, so a test needs no sleeping.
pub trait Host {
    /// A clock that never goes back.
    fn now(&self) -> Time;
    /// Asks for [`Transport::wake`] to be called with `token`: after `delay`, or for the next frame if that is 0.
    fn schedule(&mut self, delay: Time, token: Token);
}

/// Marks a callback. Once playback is cancelled, earlier tokens do nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Token(u64);

/// In and out points with `0 ≤ in < out ≤ duration`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PlayRange {
    from: Time,
    to: Time,
}

/// Why two points make no [`PlayRange`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct InvalidRange(String);

impl fmt::Display for InvalidRange {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for InvalidRange {}

impl PlayRange {
    /// The range, if it lies within `duration` and is not empty.
    pub fn new(from: Time, to: Time, duration: Time) -> Result<Self, InvalidRange> {
        Err(InvalidRange(match () {
            () if from < Time::ZERO => format!("`from` is {from}, which is before the start"),
            () if to > duration => format!("`to` is {to}, which is past the end, at {duration}"),
            () if from >= duration => format!("`from` is {from}, which is not before the end, at {duration}"),
            () if from >= to => format!("`from` is {from}, which is not before `to`, at {to}"),
            () => return Ok(Self { from, to }),
        }))
    }

    /// The in point.
    pub fn from(self) -> Time {
        self.from
    }

    /// The out point.
    pub fn to(self) -> Time {
        self.to
    }

    /// Whether a time is on or between its ends.
    pub fn contains(self, time: Time) -> bool {
        (self.from..=self.to).contains(&time)
    }
}

/// A playback speed: more than 0, and at most 8.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Speed(Rate);

impl Speed {
    /// Real time.
    pub const NORMAL: Self = Self(Rate::ONE);
    /// Eight times real time.
    pub const FASTEST: Self = Self(Rate::whole::<8>());

    /// The speed, if it is not too fast.
    pub fn new(rate: Rate) -> Option<Self> {
        Some(Self(rate)).filter(|&speed| speed <= Self::FASTEST)
    }

    /// As a ratio.
    pub fn rate(self) -> Rate {
        self.0
    }
}

/// What to show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Playhead {
    /// Within the range.
    pub time: Time,
    /// The index of the keyframe that stepping stopped on.
    pub keyframe: Option<usize>,
}

/// What the transport is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// Standing still.
    Paused,
    /// It will play when the clock reaches this.
    Waiting(Time),
    /// The clock's reading when the playhead was last anchored.
    Playing(Time),
}

/// Which keyframe to step to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Direction {
    Back,
    Forward,
}

/// Owns the playhead. Time is computed from an anchor, never added up frame by frame.
#[derive(Debug)]
pub struct Transport<H> {
    /// The clock and scheduler that it was given.
    pub host: H,
    duration: Time,
    keyframes: Vec<Time>,
    /// `None` while nothing is loaded.
    range: Option<PlayRange>,
    speed: Speed,
    is_looping: bool,
    anchor: Playhead,
    status: Status,
    token: Token,
}

impl<H: Host> Transport<H> {
    /// With nothing loaded.
    pub fn new(host: H) -> Self {
        let anchor = Playhead { time: Time::ZERO, keyframe: None };
        let (speed, status) = (Speed::NORMAL, Status::Paused);
        Self {
            host,
            duration: Time::ZERO,
            keyframes: Vec::new(),
            range: None,
            speed,
            is_looping: false,
            anchor,
            status,
            token: Token(0),
        }
    }

    /// Cancels whatever ran, and pauses at 0 with the whole as the range. `keyframes` are in time order.
    pub fn load(&mut self, duration: Time, keyframes: Vec<Time>) {
        (self.duration, self.keyframes) = (duration, keyframes);
        self.reset();
    }

    /// Pauses at 0 with the whole as the range.
    pub fn reset(&mut self) {
        self.range = PlayRange::new(Time::ZERO, self.duration, self.duration).ok();
        self.stop();
    }

    /// Unloads. Call it before disposing of a transport whose callbacks may still come.
    pub fn clear(&mut self) {
        self.load(Time::ZERO, Vec::new());
    }

    /// Runs from the current time, or from the in point if that is the out point.
    pub fn play(&mut self) {
        let Some(range) = self.range else { return };
        let time = self.playhead().time;
        self.seek(if time >= range.to { range.from } else { time });
        self.status = Status::Playing(self.host.now());
        self.host.schedule(Time::ZERO, self.token);
    }

    /// Plays later, unless something cancels the wait.
    pub fn play_after(&mut self, delay: Time) {
        self.pause();
        self.status = Status::Waiting(self.host.now() + delay);
        self.host.schedule(delay, self.token);
    }

    /// Stops at the exact time of the call. A manual edit of the pose calls this; moving a camera does not.
    pub fn pause(&mut self) {
        self.rest_at(self.playhead());
    }

    /// Pauses at the in point.
    pub fn stop(&mut self) {
        self.seek(Time::ZERO);
    }

    /// Pauses at a time, clamped to the range.
    pub fn seek(&mut self, time: Time) {
        let time = self.range.map_or(Time::ZERO, |range| time.clamp(range.from, range.to));
        self.rest_at(Playhead { time, keyframe: None });
    }

    /// Pauses on the next or previous keyframe inside the range, if there is one. It goes by
    /// index, so it visits each of several keyframes at one time.
    pub fn step(&mut self, direction: Direction) {
        let here = self.playhead();
        let after = self.keyframes.partition_point(|&time| time <= here.time);
        let on = here.keyframe.or(after.checked_sub(1).filter(|&last| self.keyframes[last] == here.time));
        let index = match direction {
            Direction::Forward => Some(on.map_or(after, |index| index + 1)),
            Direction::Back => on.unwrap_or(after).checked_sub(1),
        };
        let there = index
            .and_then(|index| Some(Playhead { time: *self.keyframes.get(index)?, keyframe: Some(index) }));
        self.rest_at(
            there.filter(|there| self.range.is_some_and(|range| range.contains(there.time))).unwrap_or(here),
        );
    }

    /// Pauses and clamps the time. A range that is refused changes nothing.
    pub fn set_range(&mut self, from: Time, to: Time) -> Result<(), InvalidRange> {
        let time = self.playhead().time;
        self.range = Some(PlayRange::new(from, to, self.duration)?);
        self.seek(time);
        Ok(())
    }

    /// Keeps the current time, and whether it is playing.
    pub fn set_speed(&mut self, speed: Speed) {
        self.anchor_here();
        self.speed = speed;
    }

    /// Keeps the current time, and whether it is playing.
    pub fn set_looping(&mut self, is_looping: bool) {
        self.anchor_here();
        self.is_looping = is_looping;
    }

    /// The scheduled callback. It gives what to show, or nothing if the callback is stale or early.
    pub fn wake(&mut self, token: Token) -> Option<Playhead> {
        match self.status {
            _ if token != self.token => return None,
            Status::Paused => return None,
            Status::Waiting(until) if until > self.host.now() => {
                self.host.schedule(until - self.host.now(), token);
                return None;
            }
            Status::Waiting(_) => self.play(),
            Status::Playing(_) if Some(self.playhead().time) == self.range.map(PlayRange::to) => self.pause(),
            Status::Playing(_) => self.host.schedule(Time::ZERO, token),
        }
        Some(self.playhead())
    }

    /// Where it is now.
    pub fn playhead(&self) -> Playhead {
        let (Status::Playing(since), Some(PlayRange { from, to })) = (self.status, self.range) else {
            return self.anchor;
        };
        let time = self.anchor.time + self.speed.0.time_played_in((self.host.now() - since).max(Time::ZERO));
        let time = if self.is_looping {
            from + Time::from_nanos((time - from).nanos() % (to - from).nanos())
        } else {
            time.min(to)
        };
        Playhead { time, keyframe: None }
    }

    /// Whether it is paused, waiting or playing.
    pub fn status(&self) -> Status {
        self.status
    }

    /// `None` while nothing is loaded.
    pub fn range(&self) -> Option<PlayRange> {
        self.range
    }

    /// The speed at which it plays, or will.
    pub fn speed(&self) -> Speed {
        self.speed
    }

    /// Whether it wraps at the out point.
    pub fn is_looping(&self) -> bool {
        self.is_looping
    }

    fn anchor_here(&mut self) {
        if let Status::Playing(_) = self.status {
            (self.anchor, self.status) = (self.playhead(), Status::Playing(self.host.now()));
        }
    }

    fn rest_at(&mut self, playhead: Playhead) {
        (self.anchor, self.status, self.token) = (playhead, Status::Paused, Token(self.token.0 + 1));
    }
}
