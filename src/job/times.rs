//! Which times of a montage an output shows.

use super::command::Command;
use super::options::{Choices, Settings};
use crate::animation::{Montage, Schedule, Shown};
use crate::error::{Error, Result, error};
use crate::playback::PlayRange;
use crate::time::Time;

pub fn pick_times(
    command: Command,
    chosen: &Settings,
    montage: &Montage,
    Choices { style, options, .. }: &Choices,
) -> Result<(Schedule, Shown)> {
    let (duration, is_a_state) = (montage.duration(), chosen.states.is_some());
    if let Some(Shown::Times(times)) = montage.fixed_times() {
        if chosen.at.is_some() || chosen.from.is_some() || chosen.to.is_some() || chosen.speed.is_some() {
            return Err(error!("the format fixes its frames, so it takes no `at`, `from`, `to` or `speed`"));
        }
        return Ok((Schedule::at(&times, options.fps), Shown::Times(times)));
    }
    if let Some(times) = &chosen.at {
        if command.draws_one_frame() && times.len() > 1 {
            let help = "put {at} in the output's path to make one for each, or use `botctl render`";
            return Err(error!("one picture has one time").help(help));
        }
        // A state that loops has no end.
        return match times.iter().find(|&&time| time > duration && !(is_a_state && style.looped)) {
            Some(late) => Err(error!("{late} is past the end, at {duration}")),
            None => Ok((Schedule::at(times, options.fps), Shown::Times(times[..].into()))),
        };
    }
    let range = PlayRange::new(chosen.from.unwrap_or(Time::ZERO), chosen.to.unwrap_or(duration), duration)
        .map_err(|invalid| {
            let is_short = is_a_state && chosen.from.max(chosen.to) >= Some(duration);
            is_short
                .then_some("`duration` makes a state run for longer")
                .into_iter()
                .fold(error!("{invalid}"), Error::help)
        })?;
    let schedule = match chosen.keyframes {
        Some(true) => Schedule::of_keyframes(montage, range, options.fps)?,
        _ => Schedule::even(range, options.fps, options.speed),
    };
    Ok((schedule, Shown::Part(range.from()..range.to())))
}
