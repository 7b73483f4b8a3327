//! dotLottie 2: a zip of a set as Lottie, the state machine that an app drives, and two themes.

use std::io::{self, Write};

use flate2::Compression;
use flate2::write::DeflateEncoder;
use rawzip::time::UtcDateTime;
use rawzip::{CompressionMethod, ZipArchiveWriter};
use serde_json::json;

use super::layers;
use super::machine::{self, MACHINE};
use super::themes::{self, THEMES};
use crate::animation::Montage;
use crate::engine::State;
use crate::error::{Error, Result};
use crate::formats::export::Export;
use crate::formats::format::{Defaults, Encoder, Facts, Holds};
use crate::formats::frames::Frames;
use crate::formats::vector::plan::check_vector;
use crate::formats::vector::reel::Reel;
use crate::limits;

pub const DOTLOTTIE: Facts = Facts {
    id: "dotlottie",
    extensions: &["lottie"],
    summary: "a set with a state machine, slots and themes, for an app to drive",
    defaults: Defaults { holds: Holds::ASet(or_the_statuses), ..Defaults::LOOPED },
    options: &["tolerance"],
    check,
    encoder: Encoder::Keys(write),
};

const ANIMATION: &str = "bot";

fn or_the_statuses(given: Vec<Montage>) -> Result<Vec<Montage>> {
    let usual = [State::Idle, State::Thinking].into_iter().chain(State::statuses());
    Ok(if given.is_empty() {
        usual.map(|state| Montage::member_of_state(state, state.loop_length())).collect()
    } else {
        given
    })
}

fn check(export: &Export, warn: &dyn Fn(Error)) -> Result<()> {
    limits::STATUSES.check(export.sequences.len())?;
    check_vector(export, warn)?;
    export.sequences.iter().filter_map(|sequence| sequence.montage.name()).try_for_each(machine::check_name)
}

fn write(frames: &Frames, out: &mut dyn Write) -> io::Result<()> {
    let reel = Reel::new(frames).map_err(io::Error::other)?;
    let manifest = json!({
        "version": "2",
        "generator": "botctl",
        "initial": { "animation": ANIMATION, "stateMachine": MACHINE },
        "animations": [{ "id": ANIMATION }],
        "stateMachines": [{ "id": MACHINE }],
        "themes": THEMES.map(|(id, _)| json!({ "id": id })),
    });
    let mut zip = ZipArchiveWriter::new(out);
    add(&mut zip, "manifest.json", |out| write!(out, "{manifest}"))?;
    add(&mut zip, &format!("a/{ANIMATION}.json"), |out| {
        layers::write(&reel, &frames.animation().canvas, true, out)
    })?;
    add(&mut zip, &format!("s/{MACHINE}.json"), |out| write!(out, "{}", machine::of(&reel, ANIMATION)))?;
    for (id, ground) in THEMES {
        add(&mut zip, &format!("t/{id}.json"), |out| write!(out, "{}", themes::of(&reel, frames, ground)))?;
    }
    zip.finish().map(drop).map_err(io::Error::other)
}

fn add(
    zip: &mut ZipArchiveWriter<impl Write>,
    name: &str,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    /// The earliest date that a zip can hold.
    const START_OF_1980: i64 = 315_532_800;
    let (mut entry, config) = zip
        .new_file(name)
        .last_modified(UtcDateTime::from_unix(START_OF_1980))
        .compression_method(CompressionMethod::DEFLATE)
        .start()
        .map_err(io::Error::other)?;
    let mut content = config.wrap(DeflateEncoder::new(&mut entry, Compression::default()));
    write(&mut content)?;
    let (deflated, descriptor) = content.finish().map_err(io::Error::other)?;
    deflated.finish()?;
    entry.finish(descriptor).map(drop).map_err(io::Error::other)
}
