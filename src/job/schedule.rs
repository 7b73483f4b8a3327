//! The time of each frame.

use std::sync::Arc;

use crate::engine::Cue;
use crate::error::{Result, error};
use crate::input::{Montage, Settings};
use crate::playback::{PlayRange, Speed};
use crate::time::{Rate, Time};

/// Never empty.
#[derive(Clone, Debug)]
pub enum Schedule {
    /// Frame n is at `from + n · speed / fps`, for each n that lands before `to`.
    Even { range: PlayRange, fps: Rate, speed: Speed, count: u32 },
    /// These times, shown at `fps` where a format needs a rate.
    Listed { cues: Arc<[Cue]>, fps: Rate, are_keyframes: bool },
}

impl Schedule {
    /// Listed times may lie up to `latest`, which a loop puts past its end.
    pub fn new(settings: &Settings, montage: &Montage, latest: Time) -> Result<Self> {
        let (fps, duration) = (settings.fps.unwrap_or(Rate::whole::<30>()), montage.duration());
        if let Some(times) = &settings.at {
            return match times.iter().find(|&&time| time > latest) {
                Some(late) => Err(error!("{late} is past the end, at {duration}")),
                None => Ok(Self::Listed {
                    cues: times.iter().map(|&time| time.into()).collect(),
                    fps,
                    are_keyframes: false,
                }),
            };
        }
        let range =
            PlayRange::new(settings.from.unwrap_or(Time::ZERO), settings.to.unwrap_or(duration), duration);
        let range = range.map_err(|invalid| error!("{invalid}"))?;
        if settings.keyframes == Some(true) {
            let cues: Arc<[Cue]> =
                montage.keyframes()?.into_iter().filter(|cue| range.contains(cue.time)).collect();
            let is_empty = cues.is_empty();
            return if is_empty {
                Err(error!("no keyframe lies between `from` and `to`"))
            } else {
                Ok(Self::Listed { cues, fps, are_keyframes: true })
            };
        }
        Ok(Self::Even { range, fps, speed: settings.speed.unwrap_or(Speed::NORMAL), count: 0 }.at_rate(fps))
    }

    /// The same stretch at another frame rate. Listed times have no other.
    pub fn at_rate(&self, fps: Rate) -> Self {
        let &Self::Even { range, speed, .. } = self else { return self.clone() };
        let count = Self::Even { range, fps, speed, count: u32::MAX }.frames_before(range.to());
        Self::Even { range, fps, speed, count }
    }

    pub fn fps(&self) -> Rate {
        let (Self::Even { fps, .. } | Self::Listed { fps, .. }) = self;
        *fps
    }

    pub fn count(&self) -> u32 {
        match self {
            Self::Even { count, .. } => *count,
            Self::Listed { cues, .. } => cues.len() as u32,
        }
    }

    pub fn cue(&self, frame: u32) -> Cue {
        match self {
            Self::Even { range, fps, speed, .. } => (range.from() + fps.time_of(frame, speed.rate())).into(),
            Self::Listed { cues, .. } => cues.get(frame as usize).copied().unwrap_or_default(),
        }
    }

    pub fn time(&self, frame: u32) -> Time {
        self.cue(frame).time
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
