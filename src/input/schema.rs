//! JSON Schemas for editors, built from the tables that the readers use. They offer the usual
//! spellings; the readers accept more.

use serde_json::{Value, json};

use super::clip::{EASINGS, MODES};
use super::options::{Opt, Use};
use super::{Command, Format, PRESETS, skin};
use crate::engine::catalog::{COLORS, EXPRESSIONS, SHAPES};
use crate::engine::{CHANNELS, RAY_COUNT, State};
use crate::playback::Field;

pub type Schema = fn() -> Value;

pub const SCHEMAS: [(&str, Schema); 4] =
    [("montage", montage), ("skin", skin), ("clip", clip), ("suite", suite)];

/// The usual values of an option or a key, for completion.
pub fn suggestions(name: &str) -> Vec<&'static str> {
    match name {
        "state" => State::ALL.map(State::id).into(),
        "shape" => SHAPES.iter().map(|entry| entry.id).collect(),
        "expression" => EXPRESSIONS.iter().map(|entry| entry.id).collect(),
        "color" | "badge" | "matte" => COLORS.iter().map(|entry| entry.id).collect(),
        "paper" | "background" => {
            ["transparent", "white", "black"].into_iter().chain(suggestions("color")).collect()
        }
        "skin" => skin::BUILT_IN.iter().map(|&(name, _)| name).collect(),
        "format" => Format::all().map(Format::id).collect(),
        "preset" => PRESETS.iter().map(|preset| preset.id).collect(),
        "easing" => EASINGS.map(|(name, _)| name).into(),
        "mode" => MODES.map(|(name, _)| name).into(),
        "command" => Command::NAMES.map(|(name, _)| name).into(),
        "view" => vec!["stage", "avatar", "icon", "fit"],
        "atlas" => vec!["pixi", "phaser", "css"],
        "kind" => vec!["states", "shapes", "expressions", "colors"],
        _ => Vec::new(),
    }
}

fn table(keys: Value) -> Value {
    json!({ "type": "object", "properties": keys, "additionalProperties": false })
}

fn described(description: &str, mut schema: Value) -> Value {
    schema["description"] = description.into();
    schema
}

fn list(item: Value) -> Value {
    json!({ "type": "array", "items": item })
}

fn typed(kind: &str, description: &str) -> Value {
    json!({ "type": kind, "description": description })
}

fn numbers(count: usize, description: &str) -> Value {
    json!({ "type": "array", "items": { "type": "number" }, "minItems": count, "maxItems": count, "description": description })
}

fn time(description: &str) -> Value {
    json!({ "type": ["string", "number"], "description": description, "examples": ["1.2s", "1200ms", "1:30.5"] })
}

/// What an option or key of this name takes.
fn value(name: &str) -> Value {
    let ids = json!({ "enum": suggestions(name) });
    let text = json!({ "type": "string" });
    match name {
        "state" | "format" | "preset" | "easing" | "mode" | "command" | "atlas" | "kind" => ids,
        "skin" => json!({ "anyOf": [ids, text, skin()] }),
        "shape" => json!({ "anyOf": [ids, text, custom_shape()] }),
        "expression" => json!({ "anyOf": [ids, text, custom_expression()] }),
        _ if suggestions(name).is_empty() => json!({ "type": ["string", "number", "boolean"] }),
        _ => json!({ "anyOf": [ids, { "type": ["string", "number"] }] }),
    }
}

fn custom_shape() -> Value {
    table(json!({
        "svg": typed("string", "An SVG file, relative to this one"),
        "polygon": described("Corners at any scale; y is down", list(numbers(2, "x and y"))),
        "radii": numbers(RAY_COUNT, "Distances from the middle, clockwise from the right"),
        "sides": typed("integer", "A regular polygon"),
        "rounding": typed("number", "With `sides`: from 0 (sharp) to 1 (a circle)"),
        "rotation": typed("number", "With `sides`: the first corner's angle; -90 is up"),
        "superellipse": typed("number", "The exponent: 2 is a circle, and more is squarer"),
    }))
}

fn custom_expression() -> Value {
    let eye = numbers(4, "Width and height in ball radii, tilt in degrees, and how open, from 0 to 1");
    let gaze = numbers(3, "Yaw, pitch and roll, in degrees");
    table(
        json!({ "gaze": gaze, "split": typed("number", "Degrees from the gaze to each eye"), "left": eye, "right": eye }),
    )
}

fn skin() -> Value {
    table(json!({
        "shape": described("The body's outline", value("shape")),
        "color": described("A palette id or a CSS colour", value("color")),
        "expression": described("The resting face", value("expression")),
        "paper": described("What the eyes show; transparent makes true holes", value("paper")),
        "badge": described("The colour of notify's badge", value("badge")),
        "seed": typed("integer", "Picks the blinks and the drift"),
    }))
}

fn options(place: Use) -> Value {
    let one_or_many = |option: &Opt| json!({ "description": option.help, "anyOf": [value(option.name), list(value(option.name))] });
    Opt::all_for(place).map(|option| (option.name, one_or_many(option))).collect()
}

fn montage() -> Value {
    let look = table(super::block::LOOK_KEYS.iter().map(|&key| (key, json!({ "type": "number" }))).collect());
    let block = table(json!({
        "state": described("Starts a state; without it the running one goes on", value("state")),
        "duration": time("Default: the clip's length, else the state's hold"),
        "cut": typed("boolean", "Allows a duration below the state's floor"),
        "label": typed("string", "Names the block in atlases and markers"),
        "expression": value("expression"),
        "shape": value("shape"),
        "color": value("color"),
        "look": { "description": "Steers the eyes; free lets go", "anyOf": [{ "const": "free" }, look] },
        "caption": typed("string", "Shown during this block"),
        "clip": typed("string", "A clip file that runs with this block"),
    }));
    let clips = described("Clip files that run from 0", list(json!({ "type": "string" })));
    table(
        json!({ "skin": value("skin"), "clips": clips, "output": table(options(Use::Output)), "block": list(block) }),
    )
}

/// A table of channels, each under its quoted name and under its group.
fn channels(of_channel: impl Fn(&str, Field) -> Value) -> Value {
    let mut keys = json!({ "meta": { "type": "object" } });
    for channel in CHANNELS {
        keys[channel.name] = of_channel(channel.name, channel.field);
        if let Some((group, name)) = channel.name.split_once('.') {
            if keys[group].is_null() {
                keys[group] = table(json!({}));
            }
            keys[group]["properties"][name] = keys[channel.name].clone();
        }
    }
    let mut schema = table(keys);
    schema["patternProperties"] = json!({ "^meta\\.": {} });
    schema
}

fn clip() -> Value {
    let values = channels(|name, field| match field {
        Field::Number(least, most) => json!({ "type": "number", "minimum": least, "maximum": most }),
        Field::Flag => json!({ "type": "boolean" }),
        Field::Text => value(name),
    });
    let mut sample = table(
        json!({ "id": value("id"), "time": time("The first is 0, and none is before the last"), "values": values }),
    );
    sample["required"] = json!(["time", "values"]);
    let max_gap = time("Every channel holds across a longer segment");
    table(
        json!({ "easing": value("easing"), "max_gap": max_gap, "channels": channels(|_, _| value("mode")), "sample": list(sample) }),
    )
}

fn suite() -> Value {
    let mut target = table(options(Use::Suite));
    target["properties"]["command"] = value("command");
    target["properties"]["out"] =
        typed("string", "A path in the output folder; {option} makes one output for each value");
    target["required"] = json!(["out"]);
    table(json!({ "target": list(target) }))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::input::{block, clip, expression, montage, shape};

    #[test]
    fn each_schema_has_its_readers_keys() {
        let items = |schema: Value, key: &str| schema["properties"][key]["items"].clone();
        let pairs = [
            (super::montage(), montage::KEYS),
            (items(super::montage(), "block"), block::KEYS),
            (super::skin(), skin::KEYS),
            (custom_shape(), shape::KEYS),
            (custom_expression(), expression::KEYS),
            (super::clip(), clip::toml::KEYS),
            (items(super::clip(), "sample"), clip::toml::SAMPLE_KEYS),
        ];
        for (schema, keys) in pairs {
            let listed = schema["properties"].as_object().unwrap();
            assert!(
                listed.len() == keys.len() && keys.iter().all(|&key| listed.contains_key(key)),
                "{keys:?}"
            );
        }
    }
}
