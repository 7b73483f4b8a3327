//! What a clip is, and when it is valid.

use std::fmt;
use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::ease::{Ease, Easing};
use crate::time::Time;

/// One channel's value.
#[derive(Clone, Debug, PartialEq)]
#[allow(missing_docs)]
pub enum Value {
    Number(f64),
    Flag(bool),
    Text(Arc<str>),
}

/// One channel's values, one for each sample. A channel keeps one type.
#[derive(Clone, Debug, PartialEq)]
#[allow(missing_docs)]
pub enum Column {
    Numbers(Vec<f64>),
    Flags(Vec<bool>),
    Texts(Vec<Arc<str>>),
}

/// How a number gets from one sample to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    /// In a straight line.
    Linear,
    /// As degrees that only ever increase, wrapping at 360.
    Angle,
    /// As degrees, the nearer way round. Exactly half a turn goes the negative way.
    AngleShortest,
    /// It stays until the next sample.
    Hold,
}

/// A clip's data, by column.
#[derive(Clone, Debug, Default)]
pub struct Samples {
    /// They start at 0 and never decrease.
    pub times: Vec<Time>,
    /// Unique. Without them, a sample's id is its position, from "1".
    pub ids: Option<Vec<Box<str>>>,
    /// Each channel's name and values.
    pub channels: Vec<(Arc<str>, Column)>,
}

/// What only the readers of files can add to [`Samples`]: channels that skip some, and samples' own eases.
#[derive(Clone, Debug, Default)]
pub(crate) struct Keys {
    /// For each channel, the samples that its values belong to. With none, it has one for every sample.
    pub samples: Vec<Option<Vec<u32>>>,
    /// In the order of their samples.
    pub eases: Vec<(u32, Ease)>,
}

impl Keys {
    pub(super) fn of(&self, channel: usize) -> Option<&[u32]> {
        self.samples.get(channel)?.as_deref()
    }
}

/// Why samples, or a way of playing them, make no clip.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct InvalidClip {
    /// The index of the sample at fault, if one is.
    pub sample: Option<usize>,
    reason: String,
}

impl fmt::Display for InvalidClip {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.reason)
    }
}

impl std::error::Error for InvalidClip {}

fn invalid<T>(sample: Option<usize>, reason: impl Into<String>) -> Result<T, InvalidClip> {
    Err(InvalidClip { sample, reason: reason.into() })
}

/// A valid, immutable list of samples, and how to move between them. Cheap to clone.
#[derive(Clone, Debug)]
pub struct Clip {
    pub(super) samples: Arc<Samples>,
    pub(super) modes: Vec<Mode>,
    pub(super) keys: Arc<Keys>,
    pub(super) ease: Ease,
    pub(super) max_gap: Option<Time>,
}

impl Column {
    pub(crate) fn len(&self) -> usize {
        match self {
            Self::Numbers(values) => values.len(),
            Self::Flags(values) => values.len(),
            Self::Texts(values) => values.len(),
        }
    }
}

impl Samples {
    fn check_times(&self) -> Result<(), InvalidClip> {
        let times = &self.times;
        if let Some(at) = times.windows(2).position(|pair| pair[1] < pair[0]) {
            return invalid(Some(at + 1), format!("time goes back, from {} to {}", times[at], times[at + 1]));
        }
        match times[..] {
            [] | [_] => invalid(None, "a clip needs at least two samples"),
            [first, ..] if first != Time::ZERO => {
                invalid(Some(0), format!("the first sample must be at 0, not at {first}"))
            }
            [.., Time::ZERO] => invalid(Some(times.len() - 1), "the last sample must be after 0"),
            _ => Ok(()),
        }
    }

    fn check_channels(&self, keys: &Keys) -> Result<(), InvalidClip> {
        let mut names = FxHashSet::default();
        for (channel, (name, column)) in self.channels.iter().enumerate() {
            if !names.insert(name) {
                return invalid(None, format!("the channel `{name}` is given twice"));
            }
            if column.len() == 0 {
                return invalid(None, format!("`{name}` has no value in any sample"));
            }
            if column.len() != keys.of(channel).map_or(self.times.len(), <[_]>::len) {
                return invalid(None, format!("`{name}` must have one value for each sample"));
            }
            if let Column::Numbers(numbers) = column
                && let Some(at) = numbers.iter().position(|number| !number.is_finite())
            {
                return invalid(Some(at), format!("`{name}` is not a finite number"));
            }
        }
        if names.is_empty() { invalid(None, "a clip needs at least one channel") } else { Ok(()) }
    }

    fn check_ids(&self) -> Result<(), InvalidClip> {
        let Some(ids) = &self.ids else { return Ok(()) };
        let mut seen = FxHashSet::default();
        match ids.iter().position(|id| !seen.insert(id)) {
            Some(at) => invalid(Some(at), format!("the id `{}` is used twice", ids[at])),
            None if ids.len() != self.times.len() => invalid(None, "there must be one id for each sample"),
            None => Ok(()),
        }
    }
}

impl Clip {
    /// Numbers are linear, everything else holds, and there is no limit on gaps.
    pub fn new(samples: Samples) -> Result<Self, InvalidClip> {
        Self::with_keys(samples, Keys::default())
    }

    pub(crate) fn with_keys(samples: Samples, keys: Keys) -> Result<Self, InvalidClip> {
        samples
            .check_times()
            .and_then(|()| samples.check_channels(&keys))
            .and_then(|()| samples.check_ids())?;
        let mode = |(_, column): &(_, Column)| {
            if matches!(column, Column::Numbers(_)) { Mode::Linear } else { Mode::Hold }
        };
        Ok(Self {
            modes: samples.channels.iter().map(mode).collect(),
            samples: Arc::new(samples),
            keys: Arc::new(keys),
            ease: Ease::Linear,
            max_gap: None,
        })
    }

    /// The same samples, with another easing.
    pub fn with_easing(self, easing: Easing) -> Self {
        self.with_ease(easing.into())
    }

    /// For the samples that have none of their own.
    pub(crate) fn with_ease(self, ease: Ease) -> Self {
        Self { ease, ..self }
    }

    /// The same samples, where every channel holds across a segment longer than `max_gap`.
    pub fn with_max_gap(self, max_gap: Time) -> Result<Self, InvalidClip> {
        if max_gap > Time::ZERO {
            Ok(Self { max_gap: Some(max_gap), ..self })
        } else {
            invalid(None, "max_gap must be more than 0")
        }
    }

    /// The same samples, with another mode for one channel.
    pub fn with_mode(mut self, name: &str, mode: Mode) -> Result<Self, InvalidClip> {
        let Some(channel) = self.channel(name) else {
            return invalid(None, format!("the clip has no channel `{name}`"));
        };
        if mode != Mode::Hold && !matches!(self.samples.channels[channel].1, Column::Numbers(_)) {
            return invalid(None, format!("`{name}` is not a number, so it can only hold"));
        }
        self.modes[channel] = mode;
        Ok(self)
    }

    /// Its data.
    pub fn samples(&self) -> &Samples {
        &self.samples
    }

    /// The time of the last sample.
    pub fn duration(&self) -> Time {
        self.samples.times.last().copied().unwrap_or_default()
    }

    /// The index of a channel.
    pub fn channel(&self, name: &str) -> Option<usize> {
        self.samples.channels.iter().position(|(known, _)| **known == *name)
    }

    pub(crate) fn mode(&self, channel: usize) -> Mode {
        self.modes[channel]
    }

    /// The id of the sample at an index.
    pub fn id(&self, sample: usize) -> String {
        self.samples
            .ids
            .as_ref()
            .and_then(|ids| ids.get(sample))
            .map_or_else(|| sample.saturating_add(1).to_string(), |id| id.to_string())
    }
}
