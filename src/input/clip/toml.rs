//! Clips in TOML.

use super::builder::{ClipBuilder, channel_name, check_last_time};
use super::timing::{MODES, easing, retime};
use crate::engine::RiggedClip;
use crate::error::{Result, error};
use crate::input::value::{Fields, Value};
use crate::input::{Settings, limits, names, scalar};
use crate::playback::Field;

pub const KEYS: &[&str] = &["easing", "max_gap", "channels", "sample"];
pub const SAMPLE_KEYS: &[&str] = &["id", "time", "values"];

pub fn read(table: Value) -> Result<RiggedClip> {
    let mut fields = table.table("a clip", KEYS);
    let timing = Settings {
        easing: fields.parse("easing", easing),
        max_gap: fields.parse("max_gap", scalar::duration),
        ..Settings::default()
    };
    let clip = fields.problems.check(read_samples(table, &fields));
    let clip = clip.and_then(|clip| match fields.get("channels") {
        Some(modes) => fields.problems.check(read_modes(modes, clip)),
        None => Some(clip),
    });
    retime(&fields.finish(clip)?.ok_or_else(|| error!("a clip needs samples"))?, &timing)
}

/// The values in a table by their dotted names, so that `look.yaw` and `"look.yaw"` are one key.
fn flatten<'a>(table: Value<'a>, prefix: &str, into: &mut Vec<(String, Value<'a>)>) {
    for (key, value) in table.entries() {
        let name = format!("{prefix}{}", key.get_ref().trim());
        if value.is_table() { flatten(value, &(name + "."), into) } else { into.push((name, value)) }
    }
}

fn flattened(table: Value) -> Result<Vec<(String, Value)>> {
    let mut values = Vec::new();
    flatten(table, "", &mut values);
    if table.is_table() {
        Ok(values)
    } else {
        Err(table.blame(error!("expected a table of channels, such as {{ look.yaw = 10 }}")))
    }
}

fn read_modes(table: Value, mut rigged: RiggedClip) -> Result<RiggedClip> {
    for (name, value) in flattened(table)? {
        let with_mode = |mode: &str| {
            rigged
                .clip
                .with_mode(&channel_name(&name)?, names::choose("mode", mode, &MODES)?)
                .map_err(|invalid| error!("{invalid}"))
        };
        rigged.clip = value.parse(with_mode)?;
    }
    Ok(rigged)
}

fn read_samples(clip: Value, fields: &Fields) -> Result<RiggedClip> {
    let last = fields.get("sample").and_then(|list| list.items().pop());
    if let Some(time) = last.and_then(|last| last.table("a sample", SAMPLE_KEYS).get("time")) {
        check_last_time(&time.text().unwrap_or_default(), scalar::SECOND, time.span().start)
            .map_err(|error| time.blame(error))?;
    }
    let (mut builder, mut is_first) = (ClipBuilder::default(), true);
    let read = |sample: Value| {
        read_sample(sample, &mut builder, std::mem::take(&mut is_first)).map(|()| sample.span())
    };
    let spans = fields.tables("sample", &limits::SAMPLES, read)?;
    builder.finish(|error, sample| {
        clip.blame_span(error, sample.and_then(|index| spans.get(index)).cloned().unwrap_or_default())
    })
}

/// The first sample sets the channels and their types.
fn read_sample(table: Value, builder: &mut ClipBuilder, is_first: bool) -> Result<()> {
    let mut fields = table.table("a sample", SAMPLE_KEYS);
    let (time, id) = (fields.parse("time", scalar::time), fields.read("id", |id| id.text()));
    let values = fields.read("values", flattened);
    for key in ["time", "values"].into_iter().filter(|key| fields.get(key).is_none()).collect::<Vec<_>>() {
        fields.reject(key, error!("a sample needs `{key}`"));
    }
    builder.add_sample(time.unwrap_or_default(), id.as_deref());

    let mut given = Vec::new();
    for (name, value) in values.iter().flatten() {
        let added = value.parse(|typed| {
            if is_first {
                builder.add_channel(name, || value.field())?;
            }
            let channel = match builder.channel(name) {
                Some(channel) => channel,
                None => builder
                    .channel(&channel_name(name)?)
                    .ok_or_else(|| error!("`{name}` is not in the first sample").help(COMPLETE))?,
            };
            if given.contains(&channel) {
                return Err(error!("the channel `{name}` is given twice"));
            }
            given.push(channel);
            if builder.is_meta_text(channel) && value.field() != Field::Text {
                return Err(error!("a channel keeps one type, and `{name}` starts as text"));
            }
            builder.add_value(
                channel,
                &if builder.is_numeric(channel) { typed.into() } else { value.as_written()? },
            )
        });
        fields
            .problems
            .check(added)
            .flatten()
            .into_iter()
            .for_each(|warning| value.reader.warn(value.blame(warning)));
    }
    let missing =
        builder.names().enumerate().find(|(channel, _)| values.is_some() && !given.contains(channel));
    if let Some((_, name)) = missing {
        fields.reject("values", error!("this sample has no `{name}`").help(COMPLETE));
    }
    fields.finish(())
}

const COMPLETE: &str = "every sample needs the same channels";
