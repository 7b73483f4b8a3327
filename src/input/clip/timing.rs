//! How a clip moves between samples: its easing, its longest gap and its channels' modes.

use std::sync::Arc;

use super::builder::channel_name;
use crate::engine::RiggedClip;
use crate::error::{Result, error};
use crate::input::{Settings, names};
use crate::playback::{Easing, Mode};

pub const EASINGS: [(&str, Easing); 2] = [("linear", Easing::Linear), ("cubic", Easing::Cubic)];
pub const MODES: [(&str, Mode); 4] = [
    ("linear", Mode::Linear),
    ("angle", Mode::Angle),
    ("angle-shortest", Mode::AngleShortest),
    ("hold", Mode::Hold),
];

pub fn easing(typed: &str) -> Result<Easing> {
    names::choose("easing", typed, &EASINGS)
}

/// `NAME=MODE`.
pub fn channel_mode(typed: &str) -> Result<(Arc<str>, Mode)> {
    let (name, mode) =
        typed.rsplit_once('=').ok_or_else(|| error!("expected NAME=MODE, such as body.rotation=angle"))?;
    Ok((channel_name(name)?, names::choose("mode", mode, &MODES)?))
}

/// Applies whatever the settings say of clips. Modes for channels that this clip lacks are for another.
pub fn retime(rigged: &RiggedClip, settings: &Settings) -> Result<RiggedClip> {
    let mut clip =
        Ok(settings.easing.into_iter().fold(rigged.clip.clone(), |clip, easing| clip.with_easing(easing)));
    if let Some(max_gap) = settings.max_gap {
        clip = clip.and_then(|clip| clip.with_max_gap(max_gap));
    }
    for (name, mode) in
        settings.modes.iter().flatten().filter(|(name, _)| rigged.clip.channel(name).is_some())
    {
        clip = clip.and_then(|clip| clip.with_mode(name, *mode));
    }
    Ok(RiggedClip::new(clip.map_err(|invalid| error!("{invalid}"))?, rigged.changes.clone()))
}
