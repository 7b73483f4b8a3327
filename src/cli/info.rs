//! `botctl info`.

use std::path::Path;
use std::process::ExitCode;
use std::sync::Arc;

use clap::{ArgMatches, Command};
use serde_json::{Value, json};

use super::{args, console, list};
use crate::engine::{Change, Look, Skin};
use crate::error::{Problems, Result};
use crate::export::describe_skin;
use crate::input::{self, Cycle, Document, Montage, STDIO, Settings};
use crate::job::{Plan, Reel};

pub fn command() -> Command {
    Command::new("info")
        .about("Check a file and say what is in it")
        .arg(args::file("A montage, a clip, a skin or a suite; - is stdin").required(true))
        .arg(args::switch("json", "Print JSON"))
        .after_help(args::examples(&[
            "botctl info montages/default.toml",
            "botctl info skins/mint.toml --json",
        ]))
}

pub fn run(matches: &ArgMatches) -> Result<ExitCode> {
    let file = args::get_path(matches, "file").unwrap_or(Path::new(STDIO));
    let summary = args::with_planner(matches, |mut planner| match planner.document(file)? {
        Document::Montage(montage) => describe_montage(montage),
        Document::Saved(cycles) => {
            let describe = |Cycle { id, name, montage }: &Cycle| {
                montage.clone().map(|montage| json!({ "id": id, "name": name, "duration": montage.duration().seconds(), "blocks": montage.blocks.len() }))
            };
            Ok(json!({ "kind": "saved montages", "cycles": Problems::collect(cycles.iter().map(describe))? }))
        }
        Document::Skin(skin) => Ok(json!({ "kind": "skin", "skin": describe_skin(&skin) })),
        Document::Suite(_) => {
            Ok(describe_suite(&planner.plan(input::Command::Render, Some(file), Path::new(""))?))
        }
    })?;
    console::print(if matches.get_flag("json") { format!("{summary:#}") } else { as_text(&summary) })?;
    Ok(ExitCode::SUCCESS)
}

fn describe_montage(montage: Arc<Montage>) -> Result<Value> {
    let Reel { stage, schedule } = Reel::new(Some(montage), &Settings::default(), &Settings::default())?;
    let blocks = stage.montage.spans().map(|span| {
        let (start, duration) = (span.block.start.seconds(), span.block.duration.seconds());
        json!({ "start": start, "duration": duration, "state": span.state.id(), "label": span.label, "changes": describe_changes(&span.block.changes), "caption": span.block.caption.as_deref() })
    });
    let clips = stage.montage.placed_clips().all.into_iter().map(|placed| {
        let samples = placed.clip.clip.samples();
        let channels: Vec<_> = samples.channels.iter().map(|(name, _)| &**name).collect();
        let (start, duration) = (placed.start.seconds(), placed.clip.clip.duration().seconds());
        json!({ "start": start, "duration": duration, "samples": samples.times.len(), "channels": channels })
    });
    Ok(json!({
        "kind": if stage.montage.is_clip { "clip" } else { "montage" },
        "duration": stage.montage.duration().seconds(),
        "frames": schedule.count(),
        "fps": schedule.fps().to_string(),
        "size": stage.size.to_string(),
        "view": stage.view.to_string(),
        "background": stage.background.to_string(),
        "skin": describe_skin(&stage.skin),
        "blocks": blocks.collect::<Value>(),
    "clips": clips.collect::<Value>(),
    }))
}

fn describe_changes(changes: &[Change]) -> Value {
    let mut described = describe_skin(&changes.iter().fold(Skin::default(), Skin::after));
    for change in changes {
        if let Change::Look(look) = change {
            described["look"] =
                if *look == Look::FREE { json!("free") } else { json!([look.yaw, look.pitch]) };
        }
    }
    described
}

fn describe_suite(plan: &Plan) -> Value {
    let outputs = plan
        .jobs
        .iter()
        .map(|job| json!({ "out": job.out.to_string_lossy(), "frames": job.product.frame_count() }));
    json!({ "kind": "suite", "frames": plan.frame_count(), "outputs": outputs.collect::<Value>() })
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
