//! What an output plays: its files, else the named states, else the default cycle.

use super::options::{Choices, Settings};
use crate::animation::{ClipTiming, Montage};
use crate::engine::State;
use crate::error::{Error, Result, error};
use crate::time::Time;

pub fn montages<'a>(
    files: impl Iterator<Item = &'a Montage>,
    chosen: &Settings,
    Choices { style, clips, narration, .. }: &Choices,
    warn: &dyn Fn(Error),
) -> Result<Vec<Montage>> {
    let mut montages =
        retimed(named(files.cloned().collect(), chosen, style.looped, narration.duration())?, clips)?;
    if chosen.map.is_some() && !montages.iter().any(Montage::has_clips) {
        return Err(error!("`map` is for recordings, and there is none here"));
    }
    for montage in &mut montages {
        montage.narration = narration.clone().or(&montage.narration);
        let is_cut_on_purpose = chosen.duration.is_some() || chosen.to.is_some() || chosen.at.is_some();
        montage
            .narration
            .check_end(montage.duration())
            .filter(|_| !is_cut_on_purpose)
            .into_iter()
            .for_each(warn);
    }
    Ok(montages)
}

fn named(files: Vec<Montage>, chosen: &Settings, looped: bool, speech: Option<Time>) -> Result<Vec<Montage>> {
    let of_state = |&state: &State| {
        let latest = chosen.at.iter().flatten().copied().fold(state.hold(), Time::max);
        Montage::member_of_state(
            state,
            chosen.duration.or(speech).unwrap_or(if looped { state.loop_length() } else { latest }),
        )
    };
    match (files.first(), &chosen.states) {
        (Some(_), Some(_)) => Err(error!("give a file or a `state`, not both")
            .help("a clip plays over the state in its own `state` channel, or in its block")),
        (_, None) if chosen.duration.is_some() => {
            Err(error!("`duration` is the length of a lone `state`").help("`to` ends a montage early"))
        }
        (None, None) => Ok(vec![Montage::default_cycle()]),
        (Some(_), None) => Ok(files),
        (None, Some(states)) => Ok(states.iter().map(of_state).collect()),
    }
}

/// In a set, only some need have clips.
fn retimed(montages: Vec<Montage>, timing: &ClipTiming) -> Result<Vec<Montage>> {
    let has_clips = montages.iter().any(Montage::has_clips);
    let retime = |montage: Montage| {
        if has_clips && !montage.has_clips() { Ok(montage) } else { montage.retimed(timing) }
    };
    montages.into_iter().map(retime).collect()
}
