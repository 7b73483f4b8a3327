//! The time of each frame.

use crate::error::{Result, error};
use crate::input::{Settings, limits};
use crate::time::{Rate, Time};

/// Never empty.
#[derive(Clone, Debug)]
pub enum Schedule {
    /// Frame n is at `from + n · speed / fps`, for each n that lands before `to`.
    Even { from: Time, to: Time, fps: Rate, speed: Rate, count: u32 },
    /// These times, shown at `fps` where a format needs a rate.
    Listed { times: Vec<Time>, fps: Rate },
}

impl Schedule {
    pub fn new(settings: &Settings, duration: Time) -> Result<Self> {
        let fps = settings.fps.unwrap_or(Rate::whole::<30>());
        if let Some(times) = &settings.at {
            return match times.iter().find(|&&time| time > duration) {
                Some(late) => Err(error!("{late} is past the end, at {duration}")),
                None => Ok(Self::Listed { times: times.clone(), fps }),
            };
        }
        let (from, to) = (settings.from.unwrap_or(Time::ZERO), settings.to.unwrap_or(duration));
        if to > duration {
            return Err(error!("`to` is {to}, which is past the end, at {duration}"));
        }
        if from >= to {
            return Err(error!(
                "`from` is {from}, which is not before {} at {to}",
                if to == duration { "the end," } else { "`to`," }
            ));
        }
        let schedule =
            Self::Even { from, to, fps, speed: settings.speed.unwrap_or(Rate::ONE), count: 0 }.at_rate(fps);
        limits::FRAMES.check(schedule.count() as usize).map(|()| schedule)
    }

    /// The same stretch at another frame rate. Listed times have no other.
    pub fn at_rate(&self, fps: Rate) -> Self {
        let &Self::Even { from, to, speed, .. } = self else { return self.clone() };
        let count = Self::Even { from, to, fps, speed, count: u32::MAX }.frames_before(to);
        Self::Even { from, to, fps, speed, count }
    }

    pub fn fps(&self) -> Rate {
        let (Self::Even { fps, .. } | Self::Listed { fps, .. }) = self;
        *fps
    }

    pub fn count(&self) -> u32 {
        match self {
            Self::Even { count, .. } => *count,
            Self::Listed { times, .. } => times.len() as u32,
        }
    }

    pub fn time(&self, frame: u32) -> Time {
        match self {
            Self::Even { from, fps, speed, .. } => *from + fps.time_of(frame, *speed),
            Self::Listed { times, .. } => times.get(frame as usize).copied().unwrap_or_default(),
        }
    }

    pub fn times(&self) -> impl Iterator<Item = Time> {
        (0..self.count()).map(|frame| self.time(frame))
    }

    /// The times must be in order.
    pub fn frames_before(&self, time: Time) -> u32 {
        let (mut low, mut high) = (0, self.count());
        while low < high {
            let middle = low.midpoint(high);
            if self.time(middle) < time { low = middle + 1 } else { high = middle }
        }
        low
    }

    /// How long the output plays. The last frame is cut short if it would run over.
    pub fn length(&self) -> Time {
        match self {
            Self::Even { from, to, speed, .. } => speed.time_to_play(*to - *from),
            Self::Listed { fps, .. } => fps.time_of(self.count(), Rate::ONE),
        }
    }

    /// When a frame comes on, in the nearest whole tick of the output's own clock; past the last frame, its end.
    pub fn tick(&self, frame: u32, ticks_a_second: u32) -> u64 {
        let nanos = self.fps().time_of(frame, Rate::ONE).min(self.length()).nanos();
        ((i128::from(nanos) * i128::from(ticks_a_second) + 500_000_000) / 1_000_000_000) as u64
    }
}
