//! The montages that the bloub web app saves, as JSON.

use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::value::RawValue;

use super::{names, scalar};
use crate::animation::{Block, Montage};
use crate::error::{Error, Problems, Result, error};
use crate::limits;
use crate::source_text::SourceText;

#[derive(Clone)]
pub struct Cycle {
    pub id: String,
    pub name: String,
    /// What is wrong with one matters only if it is used.
    pub montage: Result<Montage>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a saved montage, with `id`, `name` and `blocks`")]
struct SavedCycle<'a> {
    #[serde(borrow)]
    id: Option<&'a RawValue>,
    #[serde(default)]
    name: String,
    #[serde(borrow)]
    blocks: Vec<SavedBlock<'a>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a block, with `state` and `duration`")]
struct SavedBlock<'a> {
    #[serde(borrow)]
    state: &'a RawValue,
    duration: Option<&'a RawValue>,
}

/// No TOML file starts as a JSON object or list of objects does.
pub fn is_saved(source: &SourceText) -> bool {
    let text = source.text.trim_start();
    source.name.to_lowercase().ends_with(".json")
        || text.strip_prefix('[').unwrap_or(text).trim_start().starts_with('{')
}

pub fn read(source: &SourceText) -> Result<Vec<Cycle>> {
    let text = &source.text;
    let not_saved = |cause: serde_json::Error| {
        let line_start: usize =
            text.split_inclusive('\n').take(cause.line().saturating_sub(1)).map(str::len).sum();
        let at = line_start + cause.column().saturating_sub(1);
        error!("this is not a saved montage: {cause}").at(|| source.place(at..at))
    };
    let saved: Vec<SavedCycle> = if text.trim_start().starts_with('{') {
        vec![serde_json::from_str(text).map_err(not_saved)?]
    } else {
        // A first pass that keeps nothing, since millions of montages would not fit in memory.
        let counted: Vec<IgnoredAny> = serde_json::from_str(text).map_err(not_saved)?;
        limits::CYCLES.check(counted.len()).map_err(|error| error.about(&source.name))?;
        serde_json::from_str(text).map_err(not_saved)?
    };
    limits::BLOCKS
        .check(saved.iter().map(|cycle| cycle.blocks.len()).sum())
        .map_err(|error| error.about(&source.name))?;
    if saved.is_empty() {
        return Err(error!("{} has no montage in it", source.name));
    }
    let cycle = |SavedCycle { id, name, blocks }| {
        let montage = read_montage(source, &blocks)
            .map_err(|error| error.about(format_args!("{}: `{name}`", source.name)));
        let id = id.unwrap_or(RawValue::NULL);
        let id =
            id.get().parse().map_or_else(|_| as_text(id), |number: serde_json::Number| number.to_string());
        Cycle { id, name, montage }
    };
    Ok(saved.into_iter().map(cycle).collect())
}

fn read_montage(source: &SourceText, blocks: &[SavedBlock]) -> Result<Montage> {
    Montage::new(Problems::collect(blocks.iter().map(|block| read_block(source, block)))?)
}

/// The format has no `cut`, so every block may be cut.
fn read_block(source: &SourceText, block: &SavedBlock) -> Result<Block> {
    let blame = |raw: &RawValue, error: Error| {
        let start = raw.get().as_ptr().addr() - source.text.as_ptr().addr();
        error.at(|| source.place(start..start + raw.get().len()))
    };
    let state = names::state(&as_text(block.state)).map_err(|error| blame(block.state, error))?;
    let duration = block
        .duration
        .map_or(Ok(state.hold()), |raw| scalar::duration(&as_text(raw)).map_err(|error| blame(raw, error)))?;
    Ok(Block { duration, ..Block::of_state(state) })
}

/// A string's content, or any other value as it is written.
fn as_text(raw: &RawValue) -> String {
    serde_json::from_str(raw.get()).unwrap_or_else(|_| raw.get().to_owned())
}

/// The cycle with this name or id; without one, the only cycle.
pub fn choose(cycles: &[Cycle], wanted: Option<&str>) -> Result<Montage> {
    let answers = |cycle: &&Cycle| {
        wanted.is_none_or(|wanted| {
            [&cycle.name, &cycle.id]
                .iter()
                .any(|known| known.trim().to_lowercase() == wanted.trim().to_lowercase())
        })
    };
    let names: Vec<&str> =
        cycles.iter().map(|cycle| if cycle.name.is_empty() { &*cycle.id } else { &cycle.name }).collect();
    match (cycles.iter().filter(answers).collect::<Vec<_>>().as_slice(), wanted) {
        ([only], _) => only.montage.clone(),
        ([], Some(wanted)) => Err(names::unknown("cycle", wanted, &names)),
        (several, Some(wanted)) => Err(error!(
            "{} montages are called `{wanted}`: pick one by its id, which `botctl info` shows",
            several.len()
        )),
        (several, None) => Err(error!(
            "the file has {} montages: pick one of {} with --cycle",
            several.len(),
            names.join(", ")
        )),
    }
}
