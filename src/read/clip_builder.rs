//! Gathers a clip's samples from text, whatever kind of file they came from.

use std::sync::Arc;

use super::{names, scalar};
use crate::engine::{CHANNELS, Change, Channel, Drives, RiggedClip};
use crate::error::{Error, ErrorKind, Result, error};
use crate::limits;
use crate::playback::{Clip, Column, Ease, Field, Keys, Mode, Samples, Value};
use crate::time::Time;

#[derive(Default)]
pub struct ClipBuilder {
    samples: Samples,
    keys: Keys,
    /// For each channel of `samples`; `None` is a `meta.*` one.
    known: Vec<Option<&'static Channel>>,
    is_clamped: Vec<bool>,
    changes: Vec<(Time, &'static str, Change)>,
    latest_changes: Vec<Option<Change>>,
}

/// The proper spelling of a channel's name.
pub fn channel_name(typed: &str) -> Result<Arc<str>> {
    spelling(typed).ok_or_else(|| {
        let nearest = names::suggest(typed, &CHANNELS.iter().map(|channel| channel.name).collect::<Vec<_>>());
        error!("unknown channel `{}`", typed.trim())
            .help(format!("{nearest}\na channel named `meta.…` is passed on and not drawn"))
    })
}

pub fn is_a_channel(typed: &str) -> bool {
    spelling(typed).is_some()
}

fn spelling(typed: &str) -> Option<Arc<str>> {
    let known = CHANNELS.iter().find(|channel| names::same_key(typed, channel.name));
    let meta = || {
        let (group, name) = typed.trim().split_once('.')?;
        (names::same_key(group, "meta") && !name.is_empty()).then(|| format!("meta.{name}").into())
    };
    known.map(|channel| channel.name.into()).or_else(meta)
}

/// A channel's number, which may have a degree sign.
pub fn number(typed: &str) -> Result<f64> {
    scalar::number(typed.trim_end().trim_end_matches('°'))
}

/// `NAME=MODE`.
pub fn channel_mode(typed: &str) -> Result<(Arc<str>, Mode)> {
    let (name, mode) =
        typed.rsplit_once('=').ok_or_else(|| error!("expected NAME=MODE, such as body.rotation=angle"))?;
    Ok((channel_name(name)?, names::choose("mode", mode, names::MODES)?))
}

/// Refuses a large file by its last time, which is at byte `at`, before the rest is read. A small one is
/// read through, so that all its errors are shown.
pub fn check_last_time(time: Result<Time>, at: usize) -> Result<()> {
    const LARGE: usize = 1 << 20;
    match time {
        Err(error) if at > LARGE && error.kind() == ErrorKind::Limit => Err(error),
        _ => Ok(()),
    }
}

impl ClipBuilder {
    /// Gives its index. `meta_field` gives the type of a `meta.*` channel.
    pub fn add_channel(&mut self, typed: &str, meta_field: impl FnOnce() -> Field) -> Result<usize> {
        let name = channel_name(typed)?;
        limits::CHANNELS.check(self.known.len() + 1)?;
        if self.channel(&name).is_some() {
            return Err(error!("the channel `{name}` is given twice"));
        }
        let known = Channel::named(&name);
        let column = match known.map_or_else(meta_field, |channel| channel.field) {
            Field::Number(..) => Column::Numbers(Vec::new()),
            Field::Flag => Column::Flags(Vec::new()),
            Field::Text => Column::Texts(Vec::new()),
        };
        self.samples.channels.push((name, column));
        self.known.push(known);
        self.keys.samples.push(None);
        self.is_clamped.push(false);
        self.latest_changes.push(None);
        Ok(self.known.len() - 1)
    }

    pub fn channel(&self, name: &str) -> Option<usize> {
        self.names().position(|known| known == name)
    }

    fn names(&self) -> impl Iterator<Item = &str> {
        self.samples.channels.iter().map(|(name, _)| &**name)
    }

    pub fn sample_count(&self) -> usize {
        self.samples.times.len()
    }

    pub fn is_numeric(&self, channel: usize) -> bool {
        matches!(self.samples.channels[channel].1, Column::Numbers(_))
    }

    /// Whether empty text is one of its values, as it is for a caption.
    pub fn may_be_empty(&self, channel: usize) -> bool {
        matches!(self.samples.channels[channel].1, Column::Texts(_))
            && self.known[channel].is_none_or(|known| known.drives == Drives::Caption)
    }

    pub fn is_meta_text(&self, channel: usize) -> bool {
        self.known[channel].is_none() && matches!(self.samples.channels[channel].1, Column::Texts(_))
    }

    /// Starts a sample. Each channel then gets at most one value.
    pub fn add_sample(&mut self, time: Time, id: Option<&str>) {
        let Samples { times, ids, .. } = &mut self.samples;
        let by_position = |position: usize| position.to_string().into();
        if let Some(id) = id.map(str::trim).filter(|id| !id.is_empty()) {
            ids.get_or_insert_with(|| (1..=times.len()).map(by_position).collect()).push(id.into());
        } else if let Some(ids) = ids {
            ids.push(by_position(times.len() + 1));
        }
        times.push(time);
    }

    /// The way to the latest sample.
    pub fn set_ease(&mut self, ease: Ease) {
        self.keys.eases.push((self.samples.times.len() as u32 - 1, ease));
    }

    /// Notes that a channel's next value is the latest sample's.
    fn add_key(&mut self, channel: usize) {
        let (count, sample) =
            (self.samples.channels[channel].1.len() as u32, self.samples.times.len() as u32 - 1);
        if count != sample || self.keys.samples[channel].is_some() {
            self.keys.samples[channel].get_or_insert_with(|| (0..count).collect()).push(sample);
        }
    }

    /// Gives a warning for the first of a channel's values that is out of range.
    pub fn add_number(&mut self, channel: usize, number: f64) -> Result<Option<Error>> {
        self.add_key(channel);
        let (name, Column::Numbers(numbers)) = &mut self.samples.channels[channel] else {
            return Err(error!("this channel is not a number"));
        };
        numbers.push(number);
        let Some(Channel { field: field @ Field::Number(least, most), .. }) = self.known[channel] else {
            return Ok(None);
        };
        let is_news = field.accept(&Value::Number(number)) != Some(Value::Number(number))
            && !std::mem::replace(&mut self.is_clamped[channel], true);
        Ok(is_news.then(|| error!("`{name}` goes outside the range {least} to {most}, and is clamped to it")))
    }

    /// As [`ClipBuilder::add_number`], for a value of any type.
    pub fn add_value(&mut self, channel: usize, typed: &str) -> Result<Option<Error>> {
        if self.is_numeric(channel) {
            return self.add_number(channel, number(typed)?);
        }
        self.add_key(channel);
        let known = self.known[channel];
        match &mut self.samples.channels[channel].1 {
            Column::Numbers(_) => {}
            Column::Flags(flags) => flags.push(scalar::boolean(typed)?),
            Column::Texts(texts) => match texts.last().filter(|last| ***last == *typed) {
                Some(last) => texts.push(last.clone()),
                None => {
                    texts.push(typed.into());
                    known.map_or(Ok(()), |known| self.check_new_text(channel, known, typed))?;
                }
            },
        }
        Ok(None)
    }

    fn check_new_text(&mut self, index: usize, channel: &'static Channel, typed: &str) -> Result<()> {
        let change = match (channel.drives, channel.name) {
            (Drives::Changes, _) if typed.trim().is_empty() => {
                return Err(error!("it is empty").help("to keep the value before, leave the channel out"));
            }
            (Drives::Changes, "state") => Change::State(names::state(typed)?),
            (Drives::Changes, "shape") => Change::Shape(names::shape(typed)?),
            (Drives::Changes, "expression") => Change::Expression(names::expression(typed)?),
            (Drives::Changes, _) => Change::Color(typed.parse()?),
            _ => return limits::CAPTION.check(typed.chars().count()),
        };
        // Another spelling of the same value is no change.
        if self.latest_changes[index].replace(change.clone()).as_ref() != Some(&change) {
            self.changes.push((self.samples.times.last().copied().unwrap_or_default(), channel.name, change));
        }
        limits::CHANGES.check(self.changes.len())
    }

    /// `blame` points an error at the sample that caused it, if one did.
    pub fn finish(mut self, blame: impl FnOnce(Error, Option<usize>) -> Error) -> Result<RiggedClip> {
        let starts_late = self.samples.times.first().is_some_and(|&first| first > Time::ZERO);
        let help = starts_late.then_some("subtract the first time from every time, or add a sample at 0");
        for ((_, column), keys) in self.samples.channels.iter().zip(&mut self.keys.samples) {
            if column.len() < self.samples.times.len() {
                keys.get_or_insert_with(|| (0..column.len() as u32).collect());
            }
        }
        let clip = Clip::with_keys(self.samples, self.keys).map_err(|invalid| {
            blame(help.into_iter().fold(error!("{invalid}"), Error::help), invalid.sample)
        })?;
        Ok(RiggedClip::new(clip, self.changes.into()))
    }
}
