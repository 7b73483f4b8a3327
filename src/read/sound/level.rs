//! Turns a sound's energies into a level from 0 to 1 that does not depend on how loud it was recorded.

use std::sync::Arc;

use super::meter::STEPS_A_SECOND;
use crate::animation::Clip;
use crate::engine::{RiggedClip, channel};
use crate::error::{Result, error};
use crate::math::{Lerp, round_to, sat};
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
    let room = room(&energies);
    let speech = speech_each_second(&energies, room);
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
        let second = time.seconds() as usize;
        let full = speech[second].lerp(&speech[second + 1], time.seconds().fract());
        let rest = (room + 5.0).clamp(full - RANGE[0], full - RANGE[1]);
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

/// In decibels.
fn percentile(energies: impl Iterator<Item = f32>, percent: usize) -> f64 {
    let mut energies = Vec::from_iter(energies);
    let index = energies.len() * percent / 100;
    decibels(if energies.is_empty() {
        0.0
    } else {
        *energies.select_nth_unstable_by(index, f32::total_cmp).1
    })
}

/// The level of the pauses. Editors add stretches of nothing at the ends, which say nothing of the room.
fn room(energies: &[f32]) -> f64 {
    let is_sound = |energy: &f32| *energy > 1e-9;
    let (first, last) = (energies.iter().position(is_sound), energies.iter().rposition(is_sound));
    percentile(energies[first.unwrap_or(0)..last.unwrap_or(0)].iter().copied(), 10)
}

/// That of loud syllables. As in ITU-R BS.1770, what is over 10 dB below the mean does not count.
fn loudness(energies: &[f32]) -> f64 {
    let mean = energies.iter().map(|&energy| f64::from(energy)).sum::<f64>() / energies.len().max(1) as f64;
    percentile(energies.iter().copied().filter(|&energy| f64::from(energy) >= mean / 10.0), 90)
}

/// The level of full voice at each second, and at one past the end. It follows a change of speaker, but not
/// a pause, a breath or a bang.
fn speech_each_second(energies: &[f32], room: f64) -> Vec<f64> {
    const SECOND: usize = STEPS_A_SECOND as usize;
    let whole = loudness(energies);
    let around = |second: usize| {
        let near = &energies[(second.saturating_sub(2) * SECOND).min(energies.len())
            ..((second + 2) * SECOND).min(energies.len())];
        let (full, sustained) = (loudness(near), percentile(near.iter().copied(), 75));
        Some(full).filter(|full| sustained > (full - 15.0).max(room + RANGE[1]).max(whole - 36.0))
    };
    let found = Vec::from_iter((0..energies.len() / SECOND + 2).map(around));
    let mut known = Vec::from_iter(found.iter().flatten().copied());
    known.sort_by(f64::total_cmp);
    let usual = known.get(known.len() / 2).copied().unwrap_or(whole);
    found.iter().map(|full| if whole < QUIETEST_SPEECH { 0.0 } else { full.unwrap_or(usual) }).collect()
}
