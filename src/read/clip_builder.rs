//! Gathers a clip's samples from text, whatever kind of file they came from.

use std::sync::Arc;

use super::{names, scalar};
use crate::engine::{CHANNELS, Change, Channel, Drives, RiggedClip};
use crate::error::{Error, Result, error};
use crate::limits;
use crate::playback::{Clip, Column, Field, Mode, Samples, Value};
use crate::time::Time;

#[derive(Default)]
pub struct ClipBuilder {
    samples: Samples,
    /// For each channel of `samples`; `None` is a `meta.*` one.
    known: Vec<Option<&'static Channel>>,
    is_clamped: Vec<bool>,
    changes: Vec<(Time, &'static str, Change)>,
    latest_changes: Vec<Option<Change>>,
}

/// The proper spelling of a channel's name.
pub fn channel_name(typed: &str) -> Result<Arc<str>> {
    let typed = typed.trim();
    if let Some(channel) = CHANNELS.iter().find(|channel| names::same_key(typed, channel.name)) {
        return Ok(channel.name.into());
    }
    match typed.split_once('.') {
        Some((group, name)) if names::same_key(group, "meta") && !name.is_empty() => {
            Ok(format!("meta.{name}").into())
        }
        _ => {
            let nearest =
                names::suggest(typed, &CHANNELS.iter().map(|channel| channel.name).collect::<Vec<_>>());
            Err(error!("unknown channel `{typed}`")
                .help(format!("{nearest}\na channel named `meta.…` is passed on and not drawn")))
        }
    }
}

/// `NAME=MODE`.
pub fn channel_mode(typed: &str) -> Result<(Arc<str>, Mode)> {
    let (name, mode) =
        typed.rsplit_once('=').ok_or_else(|| error!("expected NAME=MODE, such as body.rotation=angle"))?;
    Ok((channel_name(name)?, names::choose("mode", mode, names::MODES)?))
}

/// Refuses a large file by its last time, which is at byte `at`, before the rest is read. A small one is
/// read through, so that all its errors are shown.
pub fn check_last_time(typed: &str, unit: i128, at: usize) -> Result<()> {
    const LARGE: usize = 1 << 20;
    match scalar::unlimited_time(typed, unit) {
        Ok(time) if at > LARGE => scalar::within_the_limit(time, typed).map(drop),
        _ => Ok(()),
    }
}

impl ClipBuilder {
    /// `meta_field` gives the type of a `meta.*` channel.
    pub fn add_channel(&mut self, typed: &str, meta_field: impl FnOnce() -> Field) -> Result<()> {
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
        self.is_clamped.push(false);
        self.latest_changes.push(None);
        Ok(())
    }

    pub fn channel(&self, name: &str) -> Option<usize> {
        self.names().position(|known| known == name)
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.samples.channels.iter().map(|(name, _)| &**name)
    }

    pub fn is_numeric(&self, channel: usize) -> bool {
        matches!(self.samples.channels[channel].1, Column::Numbers(_))
    }

    pub fn is_meta_text(&self, channel: usize) -> bool {
        self.known[channel].is_none() && matches!(self.samples.channels[channel].1, Column::Texts(_))
    }

    /// Starts a sample. Each channel then gets one value.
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

    /// Gives a warning for the first of a channel's values that is out of range.
    pub fn add_value(&mut self, channel: usize, typed: &str) -> Result<Option<Error>> {
        let ((name, column), known) = (&mut self.samples.channels[channel], self.known[channel]);
        match column {
            Column::Flags(flags) => flags.push(scalar::boolean(typed)?),
            Column::Numbers(numbers) => {
                let number = scalar::number(typed.trim_end().trim_end_matches('°'))?;
                numbers.push(number);
                if let Some(Channel { field: field @ Field::Number(least, most), .. }) = known
                    && field.accept(&Value::Number(number)) != Some(Value::Number(number))
                    && !std::mem::replace(&mut self.is_clamped[channel], true)
                {
                    return Ok(Some(error!(
                        "`{name}` goes outside the range {least} to {most}, and is clamped to it"
                    )));
                }
            }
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
                return Err(error!("it is empty").help("every sample needs a value for every channel"));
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
    pub fn finish(self, blame: impl FnOnce(Error, Option<usize>) -> Error) -> Result<RiggedClip> {
        let starts_late = self.samples.times.first().is_some_and(|&first| first > Time::ZERO);
        let help = starts_late.then_some("subtract the first time from every time, or add a sample at 0");
        let clip = Clip::new(self.samples).map_err(|invalid| {
            blame(help.into_iter().fold(error!("{invalid}"), Error::help), invalid.sample)
        })?;
        Ok(RiggedClip::new(clip, self.changes.into()))
    }
}
