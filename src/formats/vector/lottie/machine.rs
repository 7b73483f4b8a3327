//! dotLottie's state machine: one text input, whose value is the animation to morph to.

use serde_json::{Value, json};

use super::markers;
use crate::error::{Result, error};
use crate::formats::vector::reel::{Reel, Take};

pub const MACHINE: &str = "status";
const INPUT: &str = "status";

/// A change may come inside another, so it starts gently, and takes long enough for that to show.
const EASING: [f64; 4] = [0.25, 0.1, 0.25, 1.0];
const SHORTEST_SECONDS: f64 = 0.3;

pub fn check_name(name: &str) -> Result<()> {
    if name.starts_with(['$', '@']) {
        return Err(error!("a player would take `{name}` for the name of an input")
            .help("start the label with a letter"));
    }
    Ok(())
}

pub fn of(reel: &Reel, animation: &str) -> Value {
    let names =
        Vec::from_iter(reel.takes.iter().map(|take| take.vector.sequence.montage.name().unwrap_or_default()));
    let (first, takes) = (names[0], || names.iter().zip(&reel.takes));
    let loops = |take: &Take| take.vector.sequence.style.looped;
    let transition = |(name, take): (&&str, &Take)| {
        let guard =
            json!({ "type": "String", "inputName": INPUT, "conditionType": "Equal", "compareTo": name });
        let seconds = take.vector.sequence.montage.first_state().fade().seconds().max(SHORTEST_SECONDS);
        json!({ "type": "Tweened", "toState": name, "duration": seconds, "easing": EASING, "guards": [guard] })
    };
    // No label starts with a space.
    let from_any = json!({ "type": "GlobalState", "name": " any", "transitions": Value::from_iter(takes().map(transition)) });
    let state = |((name, take), marker): ((&&str, &Take), String)| json!({ "type": "PlaybackState", "name": name, "animation": animation, "segment": marker, "loop": loops(take), "autoplay": true, "transitions": [] });
    let way_back = |(name, _): (&&str, &Take)| {
        let action = json!({ "type": "SetString", "inputName": INPUT, "value": first });
        json!({ "type": "OnComplete", "stateName": name, "actions": [action] })
    };
    json!({
        "initial": first,
        "inputs": [{ "type": "String", "name": INPUT, "value": first }],
        "states": Value::from_iter([from_any].into_iter().chain(takes().zip(markers::names(&names)).map(state))),
        "interactions": Value::from_iter(takes().skip(1).filter(|(_, take)| !loops(take)).map(way_back)),
    })
}
