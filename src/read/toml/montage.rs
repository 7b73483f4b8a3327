//! Montages in TOML.

use std::mem::take;

use super::input::Input;
use super::{block, skin};
use crate::animation::{Block, Clip, Montage, Narration};
use crate::engine::State;
use crate::error::{Problems, Result, error};
use crate::limits;
use crate::read::clip::named_clip;
use crate::read::keys::{Key, Takes, key};
use crate::read::{sound, subtitles};
use crate::time::Time;

pub const KEYS: &[Key] = &[
    key("skin", skin::TAKES, "A built-in skin, a skin file or a table"),
    key("clips", Takes::List(&Takes::Path), "Clip files that run from 0"),
    key("audio", Takes::Path, "A sound that runs from 0. With no blocks, the avatar speaks it"),
    key("subtitles", Takes::Path, "An SRT or WebVTT file"),
    key("output", Takes::Table(&[]), "Defaults for the options of `botctl render`"),
    key("block", Takes::List(&Takes::Table(block::KEYS)), "Played one after another"),
];

/// `read_output` gets the `[output]` table, and the montage's length if its blocks are right.
pub fn read<T>(
    table: Input,
    read_output: impl FnOnce(Input, Option<Time>) -> Result<T>,
) -> Result<(Montage, Option<T>)> {
    let mut fields = table.table("a montage", KEYS);
    let skin = fields.read("skin", skin::read).unwrap_or_default();
    let clips = fields.read("clips", read_clips).unwrap_or_default();
    let narration = Narration {
        sound: fields.read("audio", sound::read),
        subtitles: fields.read("subtitles", subtitles::read),
    };
    let mut is_first = true;
    let blocks = fields.tables("block", &limits::BLOCKS, |table| block::read(table, take(&mut is_first)));
    let blocks = fields.problems.check(blocks).filter(|blocks| !blocks.is_empty());
    let speech = narration
        .duration()
        .filter(|_| fields.get("block").is_none())
        .map(|length| vec![Block { duration: length, ..Block::of_state(State::Speaking) }]);
    let list = fields.get("block").unwrap_or(table);
    let montage = blocks.or(speech).and_then(|blocks| {
        let montage = Montage::new(blocks).and_then(|montage| montage.with_clips(clips));
        fields
            .problems
            .check(montage.map(|montage| Montage { narration, ..montage }).map_err(|error| list.blame(error)))
    });
    let output = fields.read("output", |output| read_output(output, montage.as_ref().map(Montage::duration)));
    let empty = || {
        table
            .blame(error!("a montage needs at least one block").help("add one:\n[[block]]\nstate = \"idle\""))
    };
    Ok((fields.finish(montage)?.ok_or_else(empty)?.with_skin(skin), output))
}

fn read_clips(list: Input) -> Result<Vec<Clip>> {
    let paths = list.items()?;
    limits::CLIPS.check(paths.len()).map_err(|error| list.blame(error))?;
    Problems::collect(paths.into_iter().map(named_clip))
}
