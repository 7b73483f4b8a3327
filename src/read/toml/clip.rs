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
use crate::read::{ease, names, scalar};

pub const KEYS: &[Key] = &[
    key("easing", ease::TAKES, "The ease of each sample that has none of its own"),
    key("pivot", Takes::Ids(|| ids(names::PIVOTS)), "What the body is scaled and turned about"),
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
    key("ease", ease::TAKES, "Shapes the way to this sample"),
    required(
        "values",
        Takes::Schema(|| channels_schema(value_schema)),
        "Any channels; each moves between its own keys",
    ),
];

pub fn read(table: Input) -> Result<Clip> {
    let mut fields = table.table("a clip", KEYS);
    let timing = ClipTiming {
        easing: fields.parse("easing", ease::parse),
        max_gap: fields.parse("max_gap", scalar::duration),
        modes: Vec::new(),
    };
    let clip = fields.problems.check(read_samples(table, &fields));
    let clip = clip.and_then(|clip| match fields.get("channels") {
        Some(modes) => fields.problems.check(read_modes(modes, clip)),
        None => Some(clip),
    });
    let pivot = fields.parse("pivot", |typed| names::choose("pivot", typed, names::PIVOTS));
    let mut clip = fields.finish(clip)?.ok_or_else(|| error!("a clip needs samples"))?;
    clip.pivot = pivot.unwrap_or_default();
    timing.apply(&clip)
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
        check_last_time(time.parse(scalar::time), time.span().start)?;
    }
    let mut builder = ClipBuilder::default();
    let read = |sample: Input| read_sample(sample, &mut builder).map(|()| sample.span());
    let spans = fields.tables("sample", &limits::SAMPLES, read)?;
    builder.finish(|error, sample| {
        clip.blame_span(error, sample.and_then(|index| spans.get(index)).cloned().unwrap_or_default())
    })
}

/// A `meta.*` channel takes its type from its first value.
fn read_sample(table: Input, builder: &mut ClipBuilder) -> Result<()> {
    let mut fields = table.table("a sample", SAMPLE_KEYS);
    let (time, id) = (fields.parse("time", scalar::time), fields.read("id", |id| id.text()));
    let values = fields.read("values", flattened);

    builder.add_sample(time.unwrap_or_default(), id.as_deref());

    fields.parse("ease", ease::parse).into_iter().for_each(|ease| builder.set_ease(ease));
    let mut given = Vec::new();
    for (name, value) in values.iter().flatten() {
        let added = value.parse(|typed| {
            let known = builder.channel(name).or_else(|| builder.channel(&channel_name(name).ok()?));
            let channel = known.map_or_else(|| builder.add_channel(name, || value.field()), Ok)?;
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
    fields.finish(())
}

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
