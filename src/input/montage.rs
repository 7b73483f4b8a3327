//! Montages: blocks of states and skin changes, one after another.

use std::collections::{BTreeMap, BTreeSet};

use super::options::{Opt, Use};
use super::settings::Settings;
use super::target::Target;
use super::value::{Fields, Value};
use super::{limits, names, scalar, skin};
use crate::engine::{Change, Look, Skin, State};
use crate::error::{Problems, Result, error};
use crate::time::Time;

pub const KEYS: &[&str] = &["skin", "output", "block"];
pub const BLOCK_KEYS: &[&str] =
    &["state", "duration", "cut", "label", "expression", "shape", "color", "look"];
pub const LOOK_KEYS: &[&str] = &["yaw", "pitch", "mix", "spin", "wander"];

/// A checked arrangement of states, with its skin and its own output defaults.
#[derive(Clone, Debug)]
pub struct Montage {
    pub(crate) skin: Skin,
    pub(crate) output: Settings,
    /// Never empty, and the first names a state.
    pub(crate) blocks: Vec<Block>,
}

#[derive(Clone, Debug)]
pub struct Block {
    pub start: Time,
    pub duration: Time,
    /// The state that it starts; `None` lets the running one go on.
    pub state: Option<State>,
    pub label: Option<String>,
    /// Its changes other than the state.
    pub changes: Vec<Change>,
}

/// A block with what it takes from those before it.
pub struct Span<'a> {
    pub block: &'a Block,
    pub state: State,
    pub label: &'a str,
}

/// A named stretch of a montage: an animation in an atlas, or a marker.
pub struct Chapter {
    pub name: String,
    pub start: Time,
    pub end: Time,
}

impl Block {
    pub(super) fn of_state(state: State, duration: Time) -> Self {
        Self { start: Time::ZERO, duration, state: Some(state), label: None, changes: Vec::new() }
    }

    pub fn end(&self) -> Time {
        self.start + self.duration
    }
}

impl Montage {
    /// The default cycle: the 14 measured states, 31.2 seconds in all.
    pub fn default_cycle() -> Self {
        Self::of_blocks(State::cycle().map(|state| Block::of_state(state, state.hold())).collect())
    }

    /// One state, for a `duration` of up to 24 hours.
    pub fn of_state(state: State, duration: Time) -> Self {
        Self::of_blocks(vec![Block::of_state(state, duration.clamp(Time::from_nanos(1), Time::LIMIT))])
    }

    /// Lays the blocks end to end.
    pub(super) fn of_blocks(mut blocks: Vec<Block>) -> Self {
        let mut start = Time::ZERO;
        for block in &mut blocks {
            block.start = start;
            start = block.end();
        }
        Self { skin: Skin::default(), output: Settings::default(), blocks }
    }

    /// The sum of its blocks.
    pub fn duration(&self) -> Time {
        self.blocks.last().map_or(Time::ZERO, Block::end)
    }

    pub(crate) fn first_state(&self) -> State {
        self.blocks.first().and_then(|block| block.state).unwrap_or(State::Idle)
    }

    /// A block with neither a label nor a state carries on the label before it.
    pub(crate) fn spans(&self) -> impl Iterator<Item = Span<'_>> {
        self.blocks.iter().scan((State::Idle, ""), |(state, label), block| {
            *state = block.state.unwrap_or(*state);
            *label = block.label.as_deref().or(block.state.map(State::id)).unwrap_or(label);
            Some(Span { block, state: *state, label })
        })
    }

    /// One for each block that names a state or a label. A name that repeats gets a number.
    pub(crate) fn chapters(&self) -> Vec<Chapter> {
        let labels: BTreeSet<_> = self.spans().map(|span| span.label).collect();
        let (mut chapters, mut uses) = (Vec::<Chapter>::new(), BTreeMap::new());
        for Span { block, label, .. } in self.spans() {
            match chapters.last_mut() {
                Some(running) if block.state.is_none() && block.label.is_none() => running.end = block.end(),
                _ => {
                    let numbers = uses.entry(label).or_insert(1..);
                    let mut names = numbers
                        .map(|number| if number == 1 { label.into() } else { format!("{label}-{number}") });
                    let name = names
                        .find(|name| name == label || !labels.contains(name.as_str()))
                        .unwrap_or_default();
                    chapters.push(Chapter { name, start: block.start, end: block.end() });
                }
            }
        }
        chapters
    }

    pub(super) fn read(table: Value) -> Result<Self> {
        let mut fields = table.table("a montage", KEYS);
        let skin = fields.read("skin", skin::read).unwrap_or_default();
        let output = fields.read("output", read_output).unwrap_or_default();
        let montage =
            Self { skin, output, ..Self::of_blocks(fields.read("block", read_blocks).unwrap_or_default()) };
        if montage.duration() > Time::LIMIT {
            fields.reject(
                "block",
                error!("the blocks last {}, which is over the limit of 24 hours", montage.duration()),
            );
        }
        let times =
            montage.output.at.iter().flatten().copied().chain(montage.output.from).chain(montage.output.to);
        if let Some(late) =
            times.max().filter(|&late| late > montage.duration() && !montage.blocks.is_empty())
        {
            fields.reject("output", error!("{late} is past the end, at {}", montage.duration()));
        }
        let montage = fields.finish(montage)?;
        if montage.blocks.is_empty() {
            let error =
                error!("a montage needs at least one block").help("add one:\n[[block]]\nstate = \"idle\"");
            return Err(table.blame(error));
        }
        Ok(montage)
    }
}

fn read_output(table: Value) -> Result<Settings> {
    let keys: Vec<_> = Opt::all_for(Use::Output).map(|option| option.name).collect();
    let mut fields = table.table("[output]", &keys);
    let target = Target::read(&mut fields, Opt::all_for(Use::Output));
    let settings =
        fields.finish(target)?.settings().map_err(|error| error.help("a suite can make an output for each"));
    settings
        .and_then(|settings| settings.check_times().map(|()| settings))
        .map_err(|error| table.blame(error))
}

fn read_blocks(list: Value) -> Result<Vec<Block>> {
    let tables = list.items();
    limits::BLOCKS.check(tables.len()).map_err(|error| list.blame(error))?;
    Problems::collect(tables.into_iter().enumerate().map(|(index, table)| read_block(table, index == 0)))
}

fn read_block(table: Value, is_first: bool) -> Result<Block> {
    let mut fields = table.table("a block", BLOCK_KEYS);
    let named = fields.parse("state", names::state);
    let state = named.or((is_first && fields.get("state").is_none()).then_some(State::Idle));
    let changes = [
        fields.read("shape", skin::read_shape).map(Change::Shape),
        fields.read("expression", skin::read_expression).map(Change::Expression),
        fields.parse("color", names::color).map(Change::Color),
        fields.read("look", read_look).map(Change::Look),
    ];
    let label = fields.parse("label", read_label);
    let duration = fields.parse("duration", scalar::duration);
    check_floor(&mut fields, named, duration);

    let lacks_a_length = state.is_none() && ["state", "duration"].iter().all(|key| fields.get(key).is_none());
    let duration = duration.or(state.map(State::hold)).unwrap_or_default();
    let block =
        Block { start: Time::ZERO, duration, state, label, changes: changes.into_iter().flatten().collect() };
    let block = fields.finish(block)?;
    if lacks_a_length {
        return Err(
            table.blame(error!("this block needs a `duration`, since it names no state to take one from"))
        );
    }
    Ok(block)
}

fn check_floor(fields: &mut Fields, state: Option<State>, duration: Option<Time>) {
    let may_cut = fields.parse("cut", scalar::boolean).unwrap_or(false);
    if let (Some(state), Some(duration), false) = (state, duration, may_cut)
        && duration < state.floor()
    {
        let error = error!("`{state}` needs at least {}, and this block lasts {duration}", state.floor());
        fields.reject("duration", error.help("lengthen it, or add `cut = true` to cut the state short"));
    }
}

fn read_label(typed: &str) -> Result<String> {
    Some(typed.trim().to_owned())
        .filter(|label| !label.is_empty())
        .ok_or_else(|| error!("a label cannot be empty"))
}

fn read_look(value: Value) -> Result<Look> {
    if !value.is_table() {
        return value.parse(|typed| {
            let help = "write look = \"free\", or a table: look = { yaw = -20, pitch = 10 }";
            names::choose("look", typed, &[("free", Look::FREE)]).map_err(|error| error.help(help))
        });
    }
    let mut fields = value.table("a look", LOOK_KEYS);
    let share = |typed: &str| scalar::number_in(typed, 0.0..=1.0);
    let look = Look {
        yaw: fields.parse("yaw", scalar::angle).unwrap_or(Look::AHEAD.yaw),
        pitch: fields.parse("pitch", scalar::angle).unwrap_or(Look::AHEAD.pitch),
        mix: fields.parse("mix", share).unwrap_or(Look::AHEAD.mix),
        spin: fields.parse("spin", scalar::angle).unwrap_or(Look::AHEAD.spin),
        wander: fields.parse("wander", share).unwrap_or(Look::AHEAD.wander),
    };
    fields.finish(look)
}
