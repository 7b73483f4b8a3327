//! The player's state: the source on its transport, or a live performance in its place.

use std::time::Instant;

use super::clock::Clock;
use super::keys::Action;
use super::take::Take;
use crate::animation::{Animation, Clip, FrameSequence, Montage, Schedule, Shown, Style, View};
use crate::draw::{Picture, Size, pixels};
use crate::engine::{SampleTime, Skin, State};
use crate::error::Result;
use crate::playback::{Direction, Host, Speed, Status, Transport};
use crate::time::{Rate, Time};

const SEEK_STEP: Time = Time::from_millis(1000);
/// Unless it is being recorded, a performance stops this long after the last edit, and the player sleeps.
const LIVE_LINGERS: Time = Time::from_millis(4000);

#[derive(Clone, Copy, PartialEq)]
enum Showing {
    Source,
    /// The take's time is the clock's, less `origin`.
    Live {
        origin: Time,
        last_edit: Time,
    },
    /// The take, stopped.
    Frozen,
}

pub struct Session {
    pub transport: Transport<Clock>,
    /// The state that was last drawn.
    pub state: State,
    pub problem: Option<String>,
    pub shows_help: bool,
    pub is_recording: bool,
    sequence: FrameSequence,
    keyframes: Vec<SampleTime>,
    take: Take,
    take_time: Time,
    showing: Showing,
    /// Compiled when first drawn, and dropped when what they come from changes.
    source: Option<Animation>,
    performance: Option<Animation>,
}

impl Session {
    pub fn new(sequence: FrameSequence, is_recording: bool) -> Result<Self> {
        let mut session = Self {
            transport: Transport::new(Clock::start()),
            state: sequence.montage.first_state(),
            problem: None,
            shows_help: false,
            is_recording,
            keyframes: sequence.montage.keyframes()?,
            sequence,
            take: Take::new(),
            take_time: Time::ZERO,
            showing: Showing::Source,
            source: None,
            performance: None,
        };
        session.load_transport();
        session.transport.set_looping(session.sequence.style.looped);
        if let Schedule::Even { range, speed, .. } = session.sequence.schedule {
            session.set_range(range.from(), range.to());
            session.transport.set_speed(speed);
        }
        if is_recording {
            session.go_live()
        } else {
            session.transport.play()
        }
        Ok(session)
    }

    fn load_transport(&mut self) {
        self.transport.load(self.duration(), self.keyframes.iter().map(|instant| instant.time).collect());
    }

    fn set_range(&mut self, from: Time, to: Time) {
        // A refused range leaves the old one, which the bar goes on showing.
        let _ = self.transport.set_range(from, to);
    }

    pub fn duration(&self) -> Time {
        self.sequence.montage.duration()
    }

    /// Keeps the place, the range and whether it is playing. A file that is wrong leaves the last good one on.
    pub fn reload(&mut self, sequence: Result<FrameSequence>) {
        let loaded = sequence.and_then(|sequence| Ok((sequence.montage.keyframes()?, sequence)));
        self.problem = loaded.as_ref().err().map(ToString::to_string);
        let Ok(loaded) = loaded else { return };
        let (time, status, range, length) = (
            self.transport.playhead().time,
            self.transport.status(),
            self.transport.range(),
            self.duration(),
        );
        ((self.keyframes, self.sequence), self.source, self.performance) = (loaded, None, None);
        self.load_transport();
        if let Some(range) = range {
            self.set_range(
                range.from(),
                if range.to() == length { self.duration() } else { range.to().min(self.duration()) },
            );
        }
        self.transport.seek(time);
        if status != Status::Paused {
            self.transport.play();
        }
    }

    pub fn act(&mut self, action: Action) {
        let (time, duration, was_live) = (self.transport.playhead().time, self.duration(), self.live_time());
        let (from, to) = self.transport.range().map_or((time, time), |range| (range.from(), range.to()));
        if !matches!(
            action,
            Action::Edit(_) | Action::Camera(_) | Action::Help | Action::Loop | Action::Speed(_)
        ) {
            (self.take_time, self.showing) = (was_live.unwrap_or(self.take_time), Showing::Source);
        }
        match action {
            Action::PlayOrPause if self.transport.status() == Status::Paused => self.transport.play(),
            Action::PlayOrPause => self.transport.pause(),
            Action::Stop => self.transport.stop(),
            Action::Seek(Direction::Back) => self.transport.seek(time - SEEK_STEP),
            Action::Seek(Direction::Forward) => self.transport.seek(time + SEEK_STEP),
            Action::SeekTo(share) => {
                self.transport.seek(Time::from_nanos((duration.nanos() as f64 * share) as i64))
            }
            Action::StepFrame(direction) => {
                self.transport.seek(next_frame(time, self.sequence.schedule.fps(), direction))
            }
            Action::StepKeyframe(direction) => self.transport.step(direction),
            Action::Speed(direction) => {
                self.transport.set_speed(next_speed(self.transport.speed(), direction))
            }
            Action::Loop => self.transport.set_looping(!self.transport.is_looping()),
            Action::SetIn => self.set_range(time, to),
            Action::SetOut => self.set_range(from, time),
            Action::ClearRange => self.set_range(Time::ZERO, duration),
            Action::Help => self.shows_help = !self.shows_help,
            Action::Edit(edit) => {
                self.go_live();
                self.take.edit(edit, self.take_time);
            }
            Action::Camera(movement) => {
                self.take.move_camera(movement);
                if self.showing != Showing::Source {
                    self.go_live();
                    self.take.mark(self.take_time, 0);
                }
            }
        }
    }

    /// Cancels playback and runs the take's clock. A recording goes on where it stopped.
    fn go_live(&mut self) {
        self.transport.pause();
        self.take_time = self.live_time().unwrap_or(self.take_time);
        if !self.take.is_started() || self.showing == Showing::Source && !self.is_recording {
            self.take_time = Time::ZERO;
            self.take.restart(
                self.state,
                self.sequence.style.skin_at(&self.sequence.montage, self.transport.playhead().time),
            );
        }
        let now = self.transport.host.now();
        let origin =
            if let Showing::Live { origin, .. } = self.showing { origin } else { now - self.take_time };
        (self.showing, self.performance) = (Showing::Live { origin, last_edit: now }, None);
    }

    /// In whole milliseconds, which keeps the saved clip readable.
    pub fn live_time(&self) -> Option<Time> {
        let Showing::Live { origin, .. } = self.showing else { return None };
        Some(Time::from_millis((self.transport.host.now() - origin).nanos() / 1_000_000))
    }

    pub fn next_wake(&self) -> Option<Instant> {
        let clock = &self.transport.host;
        self.live_time().map(|_| clock.next_frame()).or(clock.next_due())
    }

    pub fn wake(&mut self) {
        if let Some(token) = self.transport.host.take_due() {
            self.transport.wake(token);
        }
        self.take_time = self.live_time().unwrap_or(self.take_time);
        if let Showing::Live { last_edit, .. } = self.showing
            && !self.is_recording
            && self.transport.host.now() - last_edit > LIVE_LINGERS
        {
            self.showing = Showing::Frozen;
        }
    }

    fn instant(&self) -> SampleTime {
        let playhead = self.transport.playhead();
        playhead.keyframe.and_then(|index| self.keyframes.get(index).copied()).unwrap_or(playhead.time.into())
    }

    pub fn keyframe_id(&self) -> Option<String> {
        self.transport
            .playhead()
            .keyframe
            .and(self.source.as_ref())
            .map(|source| source.keyframe_id(self.instant()))
    }

    pub fn picture(&mut self, size: Size) -> Picture {
        let (instant, take) = (self.instant(), &self.take);
        let mut sequence = self.sequence.clone();
        sequence.style.size = size;
        for compiled in [&mut self.source, &mut self.performance] {
            compiled.take_if(|animation| animation.size() != size);
        }
        if self.showing != Showing::Source && self.performance.is_none() {
            if sequence.style.view == View::Fit {
                sequence.style.view = View::HalfWidth(
                    self.source.get_or_insert_with(|| sequence.compile()).canvas.half_width as u32,
                );
            }
            self.performance = take.clip().ok().map(|clip| performed(clip.into(), &take.skin, &sequence));
        }
        let (animation, frame) = match self.performance.as_ref().filter(|_| self.showing != Showing::Source) {
            Some(performance) => (performance, performance.frame(self.take_time)),
            None => {
                let source = &*self.source.get_or_insert_with(|| sequence.compile());
                let mut frame = source.frame_at(instant);
                frame.camera = frame.camera.then(take.camera());
                (source, frame)
            }
        };
        self.state = frame.state;
        pixels::paint(&animation.scene_of(&frame))
    }

    /// The recording, if one was asked for.
    pub fn finish(&self) -> Option<String> {
        self.is_recording.then(|| self.take.to_toml(self.take_time))
    }
}

/// A take on the source's canvas, played once in the `skin` that the source had reached.
fn performed(take: Clip, skin: &Skin, source: &FrameSequence) -> Animation {
    let mut style = Style { looped: false, shown: Shown::Whole, ..source.style.clone() };
    (style.overrides.shape, style.overrides.expression) = (skin.shape.clone(), skin.expression);
    if let Some(paint) = skin.paint().filter(|_| skin.paint() != source.skin().paint()) {
        style.overrides.set_paint(paint);
    }
    Animation::compile(Montage::of_clip(take).with_skin(source.montage.skin.clone()), style)
}

/// The nearest time on the frame grid that lies in a direction.
fn next_frame(time: Time, fps: Rate, direction: Direction) -> Time {
    let near = (time.seconds() * fps.value()) as u32;
    let mut times = (near.saturating_sub(1)..=near + 2).map(|frame| fps.time_of(frame, Rate::ONE));
    let found = if direction == Direction::Forward {
        times.find(|&at| at > time)
    } else {
        times.rfind(|&at| at < time)
    };
    found.unwrap_or(time)
}

fn next_speed(speed: Speed, direction: Direction) -> Speed {
    let mut speeds =
        [1, 2, 4, 8, 12, 16, 32, 64].into_iter().filter_map(|eighths| Speed::new(Rate::new(eighths, 8)?));
    let found = if direction == Direction::Forward {
        speeds.find(|&next| next > speed)
    } else {
        speeds.rfind(|&next| next < speed)
    };
    found.unwrap_or(speed)
}
