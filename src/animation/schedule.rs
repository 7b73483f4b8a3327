//! The time of each frame.

use std::sync::Arc;

use super::montage::Montage;
use crate::engine::SampleTime;
use crate::error::{Result, error};
use crate::playback::{PlayRange, Speed};
use crate::time::{Rate, Time};

/// Never empty.
#[derive(Clone, Debug)]
pub enum Schedule {
    /// Frame n is at `from + n · speed / fps`, for each n that lands before `to`.
    Even { range: PlayRange, fps: Rate, speed: Speed, count: u32 },
    /// These times, shown at `fps` where a format needs a rate.
    Listed { instants: Arc<[SampleTime]>, fps: Rate, are_keyframes: bool },
}

impl Schedule {
    pub fn even(range: PlayRange, fps: Rate, speed: Speed) -> Self {
        let count = Self::Even { range, fps, speed, count: u32::MAX }.frames_before(range.to());
        Self::Even { range, fps, speed, count }
    }

    pub fn at(times: &[Time], fps: Rate) -> Self {
        Self::Listed { instants: times.iter().map(|&time| time.into()).collect(), fps, are_keyframes: false }
    }

    pub fn of_keyframes(montage: &Montage, range: PlayRange, fps: Rate) -> Result<Self> {
        let instants: Arc<[_]> =
            montage.keyframes()?.into_iter().filter(|instant| range.contains(instant.time)).collect();
        if instants.is_empty() {
            return Err(error!("no keyframe lies between `from` and `to`"));
        }
        Ok(Self::Listed { instants, fps, are_keyframes: true })
    }

    /// The same stretch at another frame rate. Listed times have no other.
    pub fn at_rate(&self, fps: Rate) -> Self {
        let &Self::Even { range, speed, .. } = self else { return self.clone() };
        Self::even(range, fps, speed)
    }

    pub fn fps(&self) -> Rate {
        let (Self::Even { fps, .. } | Self::Listed { fps, .. }) = self;
        *fps
    }

    pub fn count(&self) -> u32 {
        match self {
            Self::Even { count, .. } => *count,
            Self::Listed { instants, .. } => instants.len() as u32,
        }
    }

    pub fn instant(&self, frame: u32) -> SampleTime {
        match self {
            Self::Even { range, fps, speed, .. } => (range.from() + fps.time_of(frame, speed.rate())).into(),
            Self::Listed { instants, .. } => instants.get(frame as usize).copied().unwrap_or_default(),
        }
    }

    pub fn time(&self, frame: u32) -> Time {
        self.instant(frame).time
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
            Self::Even { range, speed, .. } => speed.rate().time_to_play(range.to() - range.from()),
            Self::Listed { fps, .. } => fps.time_of(self.count(), Rate::ONE),
        }
    }

    /// When a frame comes on, in the nearest whole tick of the output's own clock; past the last frame, its end.
    pub fn tick(&self, frame: u32, ticks_a_second: u32) -> u64 {
        self.fps().time_of(frame, Rate::ONE).min(self.length()).in_ticks(ticks_a_second)
    }
}
