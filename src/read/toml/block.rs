//! One block of a montage.

use super::fields::Fields;
use super::input::Input;
use super::{expression, shape, skin};
use crate::animation::{Block, Clip};
use crate::engine::{Look, State};
use crate::error::{Result, error};
use crate::limits;
use crate::read::clip::named_clip;
use crate::read::keys::{Key, Takes, key};
use crate::read::{names, scalar};
use crate::time::Time;

pub const KEYS: &[Key] = &[
    key("state", names::STATE, "Starts a state; without it the running one goes on"),
    key("duration", Takes::Quantity, "Default: the clip's length, else the state's hold"),
    key("cut", Takes::Flag, "Allows a duration below the state's floor"),
    key("label", Takes::Text, "Names the block in atlases and markers"),
    key("once", Takes::Flag, "In a set, its part plays once instead of looping"),
    key("expression", expression::TAKES, "Glides to this face"),
    key("shape", shape::TAKES, "Glides to this outline"),
    key("color", names::COLOR, "Glides to this colour or gradient"),
    key(
        "look",
        Takes::Either(&[Takes::Ids(|| vec!["free"]), Takes::Table(LOOK_KEYS)]),
        "Steers the eyes; free lets go",
    ),
    key("caption", Takes::Text, "Shown during this block"),
    key("clip", Takes::Path, "A clip file that runs with this block"),
];

const LOOK_KEYS: &[Key] = &[
    key("yaw", Takes::Number, "Degrees to the right"),
    key("pitch", Takes::Number, "Degrees up"),
    key("mix", Takes::Number, "0 keeps the state's own gaze, 1 replaces it"),
    key("spin", Takes::Number, "Degrees that the eyes travel to the left round the ball"),
    key("wander", Takes::Number, "How much idle drift is added, from 0 to 1"),
];

pub fn read(table: Input, is_first: bool) -> Result<Block> {
    let mut fields = table.table("a block", KEYS);
    let block = Block {
        state: fields.parse("state", names::state),
        shape: fields.read("shape", shape::read),
        expression: fields.read("expression", expression::read),
        color: fields.read("color", skin::paint),
        look: fields.read("look", read_look),
        label: fields.parse("label", read_label),
        once: fields.parse("once", scalar::boolean),
        caption: fields.parse("caption", read_caption),
        clip: fields.read("clip", named_clip),
        duration: Time::ZERO,
    };
    let duration = fields.parse("duration", scalar::duration).or(block.clip.as_ref().map(Clip::duration));
    check_floor(&mut fields, block.state, duration);
    let duration =
        fields.finish(duration)?.or(block.state.or(is_first.then_some(State::Idle)).map(State::hold));
    let needed = || {
        table.blame(error!("this block needs a `duration`, since it has no state or clip to take one from"))
    };
    Ok(Block { duration: duration.ok_or_else(needed)?, ..block })
}

fn read_caption(typed: &str) -> Result<String> {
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

fn read_look(value: Input) -> Result<Look> {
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
