//! Clips in TOML.

use serde_json::{Value, json};

use super::fields::Fields;
use super::input::Input;
use crate::animation::{Clip, ClipTiming};
use crate::engine::{CHANNELS, Channel, RiggedClip};
use crate::error::{Result, error};
use crate::limits;
use crate::playback::Field;
use crate::read::clip_builder::{ClipBuilder, channel_name, check_last_time};
use crate::read::keys::{Key, Takes, ids, key, required, table_schema};
use crate::read::{names, scalar};

pub const KEYS: &[Key] = &[
    key("easing", Takes::Ids(|| ids(names::EASINGS)), "How each segment is shaped"),
    key("max_gap", Takes::Quantity, "Every channel holds across a longer segment"),
    key(
        "channels",
        Takes::Schema(|| channels_schema(|_| json!({ "enum": ids(names::MODES) }))),
        "How each number moves",
    ),
    key("sample", Takes::List(&Takes::Table(SAMPLE_KEYS)), "At least two"),
];
const SAMPLE_KEYS: &[Key] = &[
    key("id", Takes::Quantity, "Unique; by default its position, from 1"),
    required("time", Takes::Quantity, "The first is 0, and none is before the last"),
    required("values", Takes::Schema(|| channels_schema(value_schema)), "A value for each channel"),
];

pub fn read(table: Input) -> Result<Clip> {
    let mut fields = table.table("a clip", KEYS);
    let timing = ClipTiming {
        easing: fields.parse("easing", names::easing),
        max_gap: fields.parse("max_gap", scalar::duration),
        modes: Vec::new(),
    };
    let clip = fields.problems.check(read_samples(table, &fields));
    let clip = clip.and_then(|clip| match fields.get("channels") {
        Some(modes) => fields.problems.check(read_modes(modes, clip)),
        None => Some(clip),
    });
    timing.apply(&fields.finish(clip)?.ok_or_else(|| error!("a clip needs samples"))?)
}

/// The values in a table by their dotted names, so that `look.yaw` and `"look.yaw"` are one key.
fn flatten<'a>(table: Input<'a>, prefix: &str, into: &mut Vec<(String, Input<'a>)>) {
    for (key, value) in table.entries() {
        let name = format!("{prefix}{}", key.get_ref().trim());
        if value.is_table() { flatten(value, &(name + "."), into) } else { into.push((name, value)) }
    }
}

fn flattened(table: Input) -> Result<Vec<(String, Input)>> {
    let mut values = Vec::new();
    flatten(table, "", &mut values);
    if table.is_table() {
        Ok(values)
    } else {
        Err(table.blame(error!("expected a table of channels, such as {{ look.yaw = 10 }}")))
    }
}

fn read_modes(table: Input, mut rigged: RiggedClip) -> Result<RiggedClip> {
    for (name, value) in flattened(table)? {
        let with_mode = |mode: &str| {
            rigged
                .clip
                .with_mode(&channel_name(&name)?, names::choose("mode", mode, names::MODES)?)
                .map_err(|invalid| error!("{invalid}"))
        };
        rigged.clip = value.parse(with_mode)?;
    }
    Ok(rigged)
}

fn read_samples(clip: Input, fields: &Fields) -> Result<RiggedClip> {
    let last = fields.get("sample").and_then(|list| list.last());
    if let Some(time) = last.and_then(|last| last.table("a sample", SAMPLE_KEYS).get("time")) {
        check_last_time(&time.text().unwrap_or_default(), scalar::SECOND, time.span().start)
            .map_err(|error| time.blame(error))?;
    }
    let (mut builder, mut is_first) = (ClipBuilder::default(), true);
    let read = |sample: Input| {
        read_sample(sample, &mut builder, std::mem::take(&mut is_first)).map(|()| sample.span())
    };
    let spans = fields.tables("sample", &limits::SAMPLES, read)?;
    builder.finish(|error, sample| {
        clip.blame_span(error, sample.and_then(|index| spans.get(index)).cloned().unwrap_or_default())
    })
}

/// The first sample sets the channels and their types.
fn read_sample(table: Input, builder: &mut ClipBuilder, is_first: bool) -> Result<()> {
    let mut fields = table.table("a sample", SAMPLE_KEYS);
    let (time, id) = (fields.parse("time", scalar::time), fields.read("id", |id| id.text()));
    let values = fields.read("values", flattened);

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

/// A table of channels, each under its quoted name and under its group.
fn channels_schema(of_channel: fn(&Channel) -> Value) -> Value {
    let mut schema = table_schema(&[]);
    (schema["properties"]["meta"], schema["patternProperties"]) =
        (json!({ "type": "object" }), json!({ "^meta\\.": {} }));
    let keys = &mut schema["properties"];
    for channel in CHANNELS {
        keys[channel.name] = of_channel(channel);
        if let Some((group, name)) = channel.name.split_once('.') {
            if keys[group].is_null() {
                keys[group] = table_schema(&[]);
            }
            keys[group]["properties"][name] = of_channel(channel);
        }
    }
    schema
}

fn value_schema(channel: &Channel) -> Value {
    match (channel.field, channel.name) {
        (Field::Number(least, most), _) => json!({ "type": "number", "minimum": least, "maximum": most }),
        (Field::Flag, _) => Takes::Flag.schema(),
        (_, "state") => names::STATE.schema(),
        (_, "shape") => names::SHAPE.schema(),
        (_, "expression") => names::EXPRESSION.schema(),
        (_, "color") => names::COLOR.schema(),
        _ => Takes::Text.schema(),
    }
}
