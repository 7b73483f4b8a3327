//! `botctl list`.

use std::process::ExitCode;

use clap::{Arg, ArgMatches, Command};
use serde_json::{Value, json};

use super::{args, console};
use crate::engine::catalog::{COLORS, EXPRESSIONS, Entry, SHAPES};
use crate::engine::{CHANNELS, Channel, State, Wears};
use crate::error::Result;
use crate::formats::{Format, PRESETS, Preset};
use crate::playback::Field;
use crate::read::names;
use crate::read::toml::skin;

type Lister = fn() -> Result<Value>;

const KINDS: [(&str, Lister); 8] = [
    ("states", || Ok(State::ALL.map(describe_state).into())),
    ("shapes", || Ok(SHAPES.iter().map(describe_entry).collect())),
    ("expressions", || Ok(EXPRESSIONS.iter().map(describe_entry).collect())),
    ("colors", || {
        Ok(COLORS
            .iter()
            .map(|color| json!({ "id": color.id, "hex": color.value.to_string(), "aliases": color.aliases }))
            .collect())
    }),
    ("skins", || {
        skin::BUILT_IN
            .iter()
            .map(|(id, _)| Ok(json!({ "id": id, "skin": skin::describe(&skin::built_in(id)?) })))
            .collect()
    }),
    ("formats", || {
        Ok(Format::ALL.iter().map(|format| json!({ "id": format.id(), "extension": format.extension(), "summary": format.0.summary })).collect())
    }),
    ("channels", || Ok(CHANNELS.iter().map(describe_channel).collect())),
    ("presets", || Ok(PRESETS.iter().map(describe_preset).collect())),
];

pub fn command() -> Command {
    Command::new("list")
        .about("List the built-in states, shapes, expressions, colours, skins, formats, clip channels and presets")
        .arg(
            Arg::new("kind")
                .value_name("KIND")
                .help(KINDS.map(|(kind, _)| kind).join(", ") + " [default: all]"),
        )
        .arg(args::switch("json", "Print JSON"))
        .after_help(args::examples(&["botctl list", "botctl list states --json"]))
}

pub fn run(matches: &ArgMatches) -> Result<ExitCode> {
    let as_json = matches.get_flag("json");
    let text = if let Some(kind) = matches.get_one::<String>("kind") {
        let rows = names::choose_plural("kind", kind, &KINDS)?()?;
        if as_json { format!("{rows:#}") } else { table(&rows) }
    } else {
        let all = KINDS.iter().map(|(kind, list)| Ok((*kind, list()?))).collect::<Result<Vec<_>>>()?;
        let section = |(kind, rows): &(&str, Value)| format!("{}\n{}", kind.to_uppercase(), table(rows));
        if as_json {
            format!("{:#}", Value::from_iter(all))
        } else {
            all.iter().map(section).collect::<Vec<_>>().join("\n\n")
        }
    };
    console::print(text)?;
    Ok(ExitCode::SUCCESS)
}

fn describe_entry<T>(entry: &Entry<T>) -> Value {
    json!({ "id": entry.id, "aliases": entry.aliases })
}

fn describe_channel(channel: &Channel) -> Value {
    let (kind, range) = match channel.field {
        Field::Number(least, most) => ("number", (most < 1e6).then_some([least, most])),
        Field::Flag => ("boolean", None),
        Field::Text => ("text", None),
    };
    json!({ "id": channel.name, "type": kind, "range": range })
}

fn describe_preset(preset: &Preset) -> Value {
    json!({
        "id": preset.id,
        "formats": preset.formats.iter().map(|format| format.id()).collect::<Value>(),
        "size": preset.size.to_string(),
        "bytes": preset.max_bytes,
        "duration": preset.longest.map(|longest| longest.seconds()),
        "fps": preset.most_fps.map(|fps| fps.numerator()),
        "frames": preset.most_frames,
    })
}

fn describe_state(state: State) -> Value {
    let wears: &[&str] = match state.wears() {
        Wears::Color => &[],
        Wears::Shape => &["shape"],
        Wears::ShapeAndExpression => &["shape", "expression"],
    };
    let [hold, floor, fade, poster] =
        [state.hold(), state.floor(), state.fade(), state.poster()].map(|time| time.seconds());
    json!({ "id": state.id(), "hold": hold, "floor": floor, "fade": fade, "poster": poster, "wears": wears, "summary": state.summary() })
}

/// A JSON list of like objects, as text under their keys.
pub fn table(rows: &Value) -> String {
    let objects = || rows.as_array().into_iter().flatten().filter_map(Value::as_object);
    let header = objects().next().map(|first| first.keys().cloned().collect());
    let cells = objects().map(|object| object.iter().map(|(key, value)| cell(key, value)).collect());
    console::table(&header.into_iter().chain(cells).collect::<Vec<_>>())
}

pub fn cell(key: &str, value: &Value) -> String {
    let is_time = matches!(key, "start" | "duration" | "hold" | "floor" | "fade" | "poster");
    let joined = |parts: Vec<String>| parts.join(", ");
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.replace(char::is_control, " "),
        Value::Number(seconds) if is_time => format!("{}s", seconds.as_f64().unwrap_or_default()),
        Value::Array(items) => joined(items.iter().map(|item| cell(key, item)).collect()),
        Value::Object(parts) => {
            joined(parts.iter().map(|(key, part)| format!("{key} {}", cell(key, part))).collect())
        }
        other => other.to_string(),
    }
}
