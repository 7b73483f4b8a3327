//! The time of each frame.

use crate::error::{Result, error};
use crate::input::{Settings, limits};
use crate::time::{Rate, Time};

/// Never empty.
#[derive(Clone, Debug)]
pub enum Schedule {
    /// Frame n is at `from + n · speed / fps`, for each n that lands before `to`.
    Even {
        from: Time,
        to: Time,
        fps: Rate,
        speed: Rate,
        count: u32,
    },
    Listed(Vec<Time>),
}

impl Schedule {
    pub const DEFAULT_FPS: Rate = Rate::whole::<30>();

    pub fn new(settings: &Settings, duration: Time) -> Result<Self> {
        if let Some(times) = &settings.at {
            return match times.iter().find(|&&time| time > duration) {
                Some(late) => Err(error!("{late} is past the end, at {duration}")),
                None => Ok(Self::Listed(times.clone())),
            };
        }
        let (from, to) = (settings.from.unwrap_or(Time::ZERO), settings.to.unwrap_or(duration));
        if to > duration {
            return Err(error!("`to` is {to}, which is past the end, at {duration}"));
        }
        if from >= to {
            return Err(error!("`from` is {from}, which is not before the end, at {to}"));
        }
        let (fps, speed) = (settings.fps.unwrap_or(Self::DEFAULT_FPS), settings.speed.unwrap_or(Rate::ONE));
        let estimate = (to - from).seconds() * fps.value() / speed.value();
        let near = (estimate as u32).saturating_sub(1).min(limits::FRAMES.most as u32);
        let count =
            (near..=near + 3).find(|&frame| from + fps.time_of(frame, speed) >= to).unwrap_or(u32::MAX);
        limits::FRAMES.check(count as usize)?;
        Ok(Self::Even { from, to, fps, speed, count })
    }

    pub fn count(&self) -> u32 {
        match self {
            Self::Even { count, .. } => *count,
            Self::Listed(times) => times.len() as u32,
        }
    }

    pub fn time(&self, frame: u32) -> Time {
        match self {
            Self::Even { from, fps, speed, .. } => *from + fps.time_of(frame, *speed),
            Self::Listed(times) => times.get(frame as usize).copied().unwrap_or_default(),
        }
    }

    pub fn times(&self) -> impl Iterator<Item = Time> {
        (0..self.count()).map(|frame| self.time(frame))
    }
}
