//! A clip whose channels have been connected to the avatar.

use std::sync::Arc;

use super::channel::{CHANNELS, Channel, Drives};
use super::overrides::{QUANTITY_COUNT, Quantity};
use crate::engine::skin::Change;
use crate::playback::{Clip, Column, Mode, Position, Value};
use crate::time::Time;

/// The point about which a clip scales and turns the body.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Pivot {
    /// Its centre.
    #[default]
    Center,
    /// Its lowest point, so that a squash stays on the floor.
    Ground,
}

#[derive(Clone, Debug)]
pub struct RiggedClip {
    pub clip: Clip,
    /// Each new value of `state`, `expression`, `shape` and `color`, with its channel, on the clip's own time.
    pub changes: Arc<[(Time, &'static str, Change)]>,
    pub pivot: Pivot,
    /// Each known channel that the clip has, with its index there.
    connected: Vec<(&'static Channel, usize)>,
}

impl RiggedClip {
    pub fn new(clip: Clip, changes: Arc<[(Time, &'static str, Change)]>) -> Self {
        let connected =
            CHANNELS.iter().filter_map(|channel| Some((channel, clip.channel(channel.name)?))).collect();
        Self { clip, changes, pivot: Pivot::Center, connected }
    }

    fn index_of(&self, name: &str) -> Option<usize> {
        self.connected.iter().find(|(channel, _)| channel.name == name).map(|&(_, index)| index)
    }

    pub fn has(&self, name: &str) -> bool {
        self.index_of(name).is_some()
    }

    pub fn moves_the_body(&self) -> bool {
        self.connected.iter().any(|(channel, _)| channel.name.starts_with("body."))
    }

    pub fn value(&self, name: &str, position: Position) -> Option<Value> {
        self.index_of(name).and_then(|index| self.clip.value(index, position))
    }

    pub fn captions(&self) -> &[Arc<str>] {
        match self.index_of("caption.text").map(|index| &self.clip.samples().channels[index].1) {
            Some(Column::Texts(texts)) => texts,
            _ => &[],
        }
    }

    /// What it sets each quantity to. A wrapped angle is in (−180°, 180°], or if `near` is given, within half a turn of its value there.
    pub fn overrides(&self, position: Position, near: Option<Position>) -> [Option<f64>; QUANTITY_COUNT] {
        let mut overrides = [None; QUANTITY_COUNT];
        for &(channel, index) in &self.connected {
            let Drives::Quantities(driven) = channel.drives else { continue };
            let value = match (self.clip.value(index, position), self.clip.mode(index)) {
                (Some(Value::Number(degrees)), Mode::Angle | Mode::AngleShortest) => {
                    let centred = |degrees: f64| 180.0 - (180.0 - degrees).rem_euclid(360.0);
                    let anchor = if let Some(Value::Number(anchor)) =
                        near.and_then(|near| self.clip.value(index, near))
                    {
                        centred(anchor)
                    } else {
                        0.0
                    };
                    Value::Number(anchor + centred(degrees - anchor))
                }
                (Some(value), _) => value,
                (None, _) => continue,
            };
            if let Some(Value::Number(accepted)) = channel.field.accept(&value) {
                driven
                    .iter()
                    .for_each(|&(quantity, sign)| overrides[quantity as usize] = Some(sign * accepted));
            }
        }
        let has_a_pivot = [Quantity::BodyScaleX, Quantity::BodyScaleY, Quantity::BodyRotation]
            .iter()
            .any(|&quantity| overrides[quantity as usize].is_some());
        overrides[Quantity::Grounded as usize] =
            has_a_pivot.then_some(f64::from(self.pivot == Pivot::Ground));
        // An axis that is given is steered in full and holds still, unless the clip says otherwise.
        let mix = overrides[Quantity::Mix as usize].unwrap_or(1.0);
        for (pull, aim) in [(Quantity::YawPull, Quantity::YawAim), (Quantity::PitchPull, Quantity::PitchAim)]
        {
            if let Some(target) = overrides[aim as usize] {
                (overrides[pull as usize], overrides[aim as usize]) = (Some(mix), Some(mix * target));
                overrides[Quantity::Wander as usize].get_or_insert(0.0);
                overrides[Quantity::Mix as usize] = None;
            }
        }
        overrides
    }
}
