//! Turns a sound's energies into a level from 0 to 1 that does not depend on how loud it was recorded.

use std::sync::Arc;

use super::meter::STEPS_A_SECOND;
use crate::animation::Clip;
use crate::engine::{RiggedClip, channel};
use crate::error::{Result, error};
use crate::math::{round_to, sat};
use crate::playback::{self, Column, Samples};
use crate::time::{NANOS_PER_SECOND, Time};

/// A take that gets no louder than this, in dB of full scale, is a silent room.
const QUIETEST_SPEECH: f64 = -62.0;
/// How far below speech the avatar comes to rest, in dB: the first unless the room is noisy.
const RANGE: [f64; 2] = [30.0, 12.0];
/// The share of the way to a louder, or a softer, level that one step goes.
const RISE: f64 = 0.75;
const FALL: f64 = 0.14;

pub fn voice(energies: &[f32], duration: Time) -> Result<Clip> {
    // Two steps hold a whole period of the deepest voice, and centre each value on its own time.
    let before = [0.0].iter().chain(energies);
    let energies = Vec::from_iter(before.zip(energies).map(|(before, after)| before.midpoint(*after)));
    let (rest, full) = range(&energies);
    let (mut level, mut times, mut levels) = (0.0, Vec::new(), Vec::<f64>::new());
    let mut add = |time, level| {
        // A stretch of one level needs only its ends.
        if levels.last_chunk() == Some(&[level; 2]) {
            (_, _) = (times.pop(), levels.pop());
        }
        times.push(time);
        levels.push(level);
    };
    let starts = (0..).map(|step| Time::from_nanos(step * (NANOS_PER_SECOND / STEPS_A_SECOND as i64)));
    for (time, &energy) in starts.take_while(|&time| time < duration).zip(&energies) {
        let share = sat((decibels(energy) - rest) / (full - rest));
        let aim = share * share.sqrt();
        level += (aim - level) * if aim > level { RISE } else { FALL };
        level = if aim == 0.0 { (level - 0.005).max(0.0) } else { level };
        add(time, round_to(level, 3));
    }
    add(duration, 0.0);
    let samples =
        Samples { times, ids: None, channels: vec![(channel::VOICE.0.into(), Column::Numbers(levels))] };
    let clip = playback::Clip::new(samples).map_err(|_| error!("it has no sound in it"))?;
    Ok(RiggedClip::new(clip, Arc::default()).into())
}

/// Rounded, so that a lossy decoder's last bits do not reach the picture.
fn decibels(energy: f32) -> f64 {
    (40.0 * libm::log10(f64::from(energy).max(1e-20))).round() / 4.0
}

/// The decibels of rest and of full voice. As in ITU-R BS.1770, speech is what is within 10 dB of the mean or above it.
fn range(energies: &[f32]) -> (f64, f64) {
    let mean = energies.iter().map(|&energy| f64::from(energy)).sum::<f64>() / energies.len().max(1) as f64;
    let percentile = |least: f64, percent: usize| {
        let mut above = Vec::from_iter(energies.iter().copied().filter(|&energy| f64::from(energy) >= least));
        let index = above.len() * percent / 100;
        if above.is_empty() { 0.0 } else { *above.select_nth_unstable_by(index, f32::total_cmp).1 }
    };

    let (full, room) = (decibels(percentile(mean / 10.0, 90)), decibels(percentile(0.0, 10)));
    if full < QUIETEST_SPEECH {
        return (-RANGE[0], 0.0);
    }
    ((room + 5.0).clamp(full - RANGE[0], full - RANGE[1]), full)
}
