//! dotLottie's state machine: one text input, whose value is the animation to morph to.

use serde_json::{Value, json};

use super::markers;
use crate::animation::FrameSequence;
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
    let statuses = Vec::from_iter(reel.takes.iter().map(Status::of));
    let (first, markers) =
        (&statuses[0], markers::names(&Vec::from_iter(statuses.iter().map(|status| status.name))));
    let goes_back = |status: &&Status| !status.loops && status.name != first.name;
    let state = |(index, (status, marker)): (usize, (&Status, String))| {
        let way_back = goes_back(&status).then(|| {
            let is_not_leaving = statuses[index + 1..].iter().map(|later| later.guard("NotEqual"));
            first.morph(
                [json!({ "type": "Event", "inputName": status.ended() })]
                    .into_iter()
                    .chain(is_not_leaving)
                    .collect(),
            )
        });
        let on_entry = (status.name == first.name)
            .then(|| json!({ "type": "SetString", "inputName": INPUT, "value": first.name }));
        json!({
            "type": "PlaybackState",
            "name": status.name,
            "animation": animation,
            "segment": marker,
            "loop": status.loops,
            "autoplay": true,
            "entryActions": Value::from_iter(on_entry),
            "transitions": Value::from_iter(way_back),
        })
    };
    let morphs = statuses.iter().map(|status| status.morph(vec![status.guard("Equal")]));
    // No label starts with a space.
    let from_any = json!({ "type": "GlobalState", "name": " any", "transitions": Value::from_iter(morphs) });
    let events =
        statuses.iter().filter(goes_back).map(|status| json!({ "type": "Event", "name": status.ended() }));
    let on_its_end = |status: &Status| {
        let fire = json!({ "type": "Fire", "inputName": status.ended() });
        json!({ "type": "OnComplete", "stateName": status.name, "actions": [fire] })
    };
    let input = json!({ "type": "String", "name": INPUT, "value": first.name });
    json!({
        "initial": first.name,
        "inputs": Value::from_iter([input].into_iter().chain(events)),
        "states": Value::from_iter([from_any].into_iter().chain(statuses.iter().zip(markers).enumerate().map(state))),
        "interactions": Value::from_iter(statuses.iter().filter(goes_back).map(on_its_end)),
    })
}

struct Status<'a> {
    name: &'a str,
    loops: bool,
    morph_seconds: f64,
}

impl<'a> Status<'a> {
    fn of(take: &Take<'a>) -> Self {
        let FrameSequence { montage, style, .. } = take.vector.sequence;
        Self {
            name: montage.name().unwrap_or_default(),
            loops: style.looped,
            morph_seconds: montage.first_state().fade().seconds().max(SHORTEST_SECONDS),
        }
    }

    fn guard(&self, condition: &str) -> Value {
        json!({ "type": "String", "inputName": INPUT, "conditionType": condition, "compareTo": self.name })
    }

    fn morph(&self, guards: Vec<Value>) -> Value {
        json!({ "type": "Tweened", "toState": self.name, "duration": self.morph_seconds, "easing": EASING, "guards": guards })
    }

    /// The player also reports an end when a morph takes it to a later marker. So an end cannot set the
    /// input itself: it fires this event, which counts only if no later status is wanted.
    fn ended(&self) -> String {
        format!("{} ended", self.name)
    }
}
