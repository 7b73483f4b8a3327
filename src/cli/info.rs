//! `botctl info`.

use std::process::ExitCode;

use clap::{ArgMatches, Command};
use serde_json::{Value, json};

use super::{args, console, list};
use crate::animation::{Block, FrameSequence};
use crate::engine::{Look, Skin};
use crate::error::{Problems, Result};
use crate::job::{self, Document, Job, Plan, Product, Use, rehearse};
use crate::read::bloub_json::Cycle;
use crate::read::toml::skin;

pub fn command() -> Command {
    Command::new("info")
        .about("Check a file, and say what is in it and what `render` would make of it")
        .arg(args::files("A montage, a clip, a skin or a suite; - is stdin [default: the default cycle]"))
        .arg(args::out("What `render` would be told to write, since a name can pick the format"))
        .arg(args::switch("json", "Print JSON"))
        .args(args::options(Use::Command(job::Command::Render)))
        .after_help(args::examples(&[
            "botctl info montages/default.toml",
            "botctl info montages/assistant.toml --size 128 --out bot.gif",
            "botctl info skins/mint.toml --json",
        ]))
}

pub fn run(matches: &ArgMatches) -> Result<ExitCode> {
    // A set is described part by part, unless something picks a format that may hold it whole.
    let count = |name| matches.get_raw(name).into_iter().flatten().count();
    let lists_states =
        matches.get_many::<String>("state").into_iter().flatten().any(|list| list.contains(','));
    let is_a_set = matches.get_flag("each") || count("file") > 1 || count("state") > 1 || lists_states;
    let usual = if is_a_set && count("format") + count("atlas") == 0 { "{label}/" } else { "" };
    let (file, out) =
        (args::get_path(matches, "file"), args::get_path(matches, "out").unwrap_or(usual.as_ref()));
    let summary = args::with_planner(matches, file, |mut planner| {
        match file.map(|file| planner.document(file)).transpose()? {
            Some(Document::Saved(cycles))
                if !matches.contains_id("cycle") && (cycles.len() > 1 || out == "") =>
            {
                describe_saved(&cycles)
            }
            Some(Document::Skin(skin)) if out == "" => {
                Ok(json!({ "kind": "skin", "skin": skin::describe(&skin) }))
            }
            _ => describe_plan(&planner.plan(job::Command::Render, file, out)?),
        }
    })?;
    console::print(if matches.get_flag("json") { format!("{summary:#}") } else { as_text(&summary) })?;
    Ok(ExitCode::SUCCESS)
}

fn describe_saved(cycles: &[Cycle]) -> Result<Value> {
    let describe = |Cycle { id, name, montage }: &Cycle| {
        let montage = montage.as_ref().map_err(Clone::clone)?;
        Ok(
            json!({ "id": id, "name": name, "duration": montage.duration().seconds(), "blocks": montage.blocks.len() }),
        )
    };
    Ok(json!({ "kind": "saved montages", "cycles": Problems::collect(cycles.iter().map(describe))? }))
}

fn describe_plan(plan: &Plan) -> Result<Value> {
    let outputs = Problems::collect(plan.jobs.iter().map(describe_output))?;
    match (&plan.jobs[..], &plan.suite) {
        ([Job { product: Product::Export(_, export), .. }], None) if export.sequences.len() == 1 => {
            Ok(describe_montage(export.first(), &outputs[0]))
        }
        (_, suite) => {
            let frames: u64 = outputs.iter().filter_map(|output| output["frames"].as_u64()).sum();
            Ok(
                json!({ "kind": if suite.is_some() { "suite" } else { "outputs" }, "frames": frames, "outputs": outputs }),
            )
        }
    }
}

fn describe_output(job: &Job) -> Result<Value> {
    let (format, size, schedule) = match &job.product {
        Product::Export(format, export) => {
            (format.id(), export.first().style.size, Some(&export.first().schedule))
        }
        Product::Still(sequence, image) => (image.extension, sequence.style.size, None),
        Product::Board(board, image) => (image.extension, board.size, None),
        Product::Favicon(favicon) => ("favicon", favicon.sequence.style.size, None),
    };
    let lowered = rehearse(job)?;
    let frames = lowered.as_ref().map_or(job.product.frame_count(), |schedule| schedule.count() as usize);
    let fps = lowered.as_ref().or(schedule).map(|schedule| schedule.fps().to_string());
    Ok(
        json!({ "out": job.out.to_string_lossy(), "format": format, "frames": frames, "fps": fps, "size": size.to_string() }),
    )
}

fn describe_montage(
    sequence @ FrameSequence { montage, style, .. }: &FrameSequence,
    output: &Value,
) -> Value {
    let blocks = montage.spans().map(|span| {
        let (start, duration) = (span.start.seconds(), span.block.duration.seconds());
        json!({ "start": start, "duration": duration, "state": span.state.id(), "label": span.label, "changes": describe_changes(span.block), "caption": span.block.caption.as_deref() })
    });
    let clips = montage.placed_clips().all.into_iter().map(|placed| {
        let samples = placed.clip.clip.samples();
        let channels: Vec<_> = samples.channels.iter().map(|(name, _)| &**name).collect();
        let (start, duration) = (placed.start.seconds(), placed.clip.clip.duration().seconds());
        json!({ "start": start, "duration": duration, "samples": samples.times.len(), "channels": channels })
    });
    json!({
        "kind": if montage.is_clip { "clip" } else { "montage" },
        "duration": montage.duration().seconds(),
        "out": output["out"],
        "format": output["format"],
        "frames": output["frames"],
        "fps": output["fps"],
        "size": output["size"],
        "view": style.view.to_string(),
        "background": style.background.to_string(),
        "skin": skin::describe(&sequence.skin()),
        "blocks": blocks.collect::<Value>(),
        "clips": clips.collect::<Value>(),
    })
}

fn describe_changes(block: &Block) -> Value {
    let mut described =
        skin::describe(&block.changes().fold(Skin::default(), |skin, change| skin.after(&change)));
    if let Some(look) = block.look {
        described["look"] = if look == Look::FREE { json!("free") } else { json!([look.yaw, look.pitch]) };
    }
    described
}

/// The single facts first, then a table for each list.
fn as_text(summary: &Value) -> String {
    let entries = || summary.as_object().into_iter().flatten();
    let is_table = |value: &Value| value.get(0).is_some_and(Value::is_object);
    let facts = entries()
        .filter(|(_, value)| !is_table(value))
        .map(|(key, value)| vec![key.clone(), list::cell(key, value)]);
    let facts = console::table(&facts.filter(|row| !row[1].is_empty()).collect::<Vec<_>>());
    let tables = entries().filter(|(_, value)| is_table(value)).map(|(_, rows)| list::table(rows));
    [facts].into_iter().chain(tables).collect::<Vec<_>>().join("\n\n")
}
