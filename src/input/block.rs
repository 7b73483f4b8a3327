//! One block of a montage.

use std::sync::Arc;

use super::value::{Fields, Value};
use super::{expression, limits, names, scalar, shape};
use crate::engine::{Change, Look, RiggedClip, State};
use crate::error::{Result, error};
use crate::time::Time;

pub const KEYS: &[&str] =
    &["state", "duration", "cut", "label", "expression", "shape", "color", "look", "caption", "clip"];
pub const LOOK_KEYS: &[&str] = &["yaw", "pitch", "mix", "spin", "wander"];

#[derive(Clone, Debug, Default)]
pub struct Block {
    pub start: Time,
    pub duration: Time,
    /// The state that it starts; `None` lets the running one go on.
    pub state: Option<State>,
    pub label: Option<String>,
    /// Its changes other than the state.
    pub changes: Vec<Change>,
    pub caption: Option<Arc<str>>,
    pub clip: Option<Arc<RiggedClip>>,
}

impl Block {
    pub(super) fn of_state(state: State, duration: Time) -> Self {
        Self { duration, state: Some(state), ..Self::default() }
    }

    pub fn end(&self) -> Time {
        self.start + self.duration
    }

    pub(super) fn read(table: Value, is_first: bool) -> Result<Self> {
        let mut fields = table.table("a block", KEYS);
        let named = fields.parse("state", names::state);
        let state = named.or((is_first && fields.get("state").is_none()).then_some(State::Idle));
        let changes = [
            fields.read("shape", shape::read).map(Change::Shape),
            fields.read("expression", expression::read).map(Change::Expression),
            fields.read("color", |value| value.parse_as_written(names::color)).map(Change::Color),
            fields.read("look", read_look).map(Change::Look),
        ];
        let (label, caption) = (fields.parse("label", read_label), fields.parse("caption", read_caption));
        let clip = fields.read("clip", read_clip);
        let duration =
            fields.parse("duration", scalar::duration).or(clip.as_ref().map(|rigged| rigged.clip.duration()));
        check_floor(&mut fields, named, duration);

        let duration = fields.finish(duration)?.or(state.map(State::hold));
        let duration = duration.ok_or_else(|| {
            table.blame(error!(
                "this block needs a `duration`, since it has no state or clip to take one from"
            ))
        })?;
        Ok(Self {
            start: Time::ZERO,
            duration,
            state,
            label,
            changes: changes.into_iter().flatten().collect(),
            caption,
            clip,
        })
    }
}

pub fn read_clip(value: Value) -> Result<Arc<RiggedClip>> {
    value.reader.clip(&value.path()?).map_err(|error| value.blame(error))
}

fn read_caption(typed: &str) -> Result<Arc<str>> {
    limits::CAPTION.check(typed.chars().count()).map(|()| typed.into())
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
