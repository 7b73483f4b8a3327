//! Which parts of two animations differ, and from when.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use serde::Serialize;

use super::appearance::Gap;
use super::element::Motion;
use crate::math::round_to;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Change {
    pub part: String,
    /// Such as its colour. It is empty for what is not drawn.
    pub property: &'static str,
    /// In seconds.
    pub from: Option<f64>,
    /// The marker that is playing then.
    pub marker: Option<String>,
    /// Whether it moves by less than keys may stray.
    #[serde(skip)]
    pub is_slight: bool,
}

impl fmt::Display for Change {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Some(from) = self.from else { return f.write_str(&self.part) };
        let slightly = if self.is_slight { " slightly," } else { "" };
        write!(f, "the {} ({}){slightly} from {from}s", self.part, self.property)?;
        self.marker.iter().try_for_each(|marker| write!(f, " in `{marker}`"))
    }
}

/// In units. Keys are fitted to a whole animation, so a change shifts what comes before it by less than this.
const NOTICEABLE: f64 = 1.0;

/// The length, then what is drawn, from the earliest, and then the rest.
pub fn changes(stored: &Motion, fresh: &Motion) -> Vec<Change> {
    const MOST_INSTANTS: f64 = 1500.0;
    let seconds = stored.seconds.min(fresh.seconds);
    let step = (seconds * 20.0 / MOST_INSTANTS).ceil().max(1.0) / 20.0;
    let mut found = BTreeMap::<String, Change>::new();
    for time in (0..=MOST_INSTANTS as u32)
        .map(|index| round_to(f64::from(index) * step, 3))
        .take_while(|&time| time < seconds)
    {
        for (part, (property, size)) in stored.gaps(fresh, time) {
            let is_slight = size < NOTICEABLE;
            if found.get(part).is_none_or(|known| known.is_slight && !is_slight) {
                let marker =
                    fresh.markers.iter().find(|(end, _)| time <= *end).filter(|_| fresh.markers.len() > 1);
                let marker = marker.map(|(_, name)| name.clone());
                found.insert(
                    part.into(),
                    Change { part: part.into(), property, from: Some(time), marker, is_slight },
                );
            }
        }
    }
    let length = ((stored.seconds - fresh.seconds).abs() > 1e-3).then(|| {
        format!(
            "the length, which was {}s and is {}s",
            round_to(stored.seconds, 3),
            round_to(fresh.seconds, 3)
        )
    });
    // Another length refits every key, so slight changes then say nothing.
    let are_slight = length.is_none() && found.values().all(|change| change.is_slight);
    let mut drawn = Vec::from_iter(found.into_values().filter(|change| change.is_slight == are_slight));
    drawn.sort_by(|a, b| a.from.partial_cmp(&b.from).unwrap_or(std::cmp::Ordering::Equal));
    let names = BTreeSet::from_iter(stored.extras.keys().chain(fresh.extras.keys()));
    let extras =
        names.into_iter().filter_map(|name| match (stored.extras.get(name), fresh.extras.get(name)) {
            (None, _) => Some(format!("{name} (added)")),
            (_, None) => Some(format!("{name} (removed)")),
            (old, new) => (old != new).then(|| name.clone()),
        });
    let undrawn = |part| Change { part, property: "", from: None, marker: None, is_slight: false };
    length.into_iter().map(undrawn).chain(drawn).chain(extras.map(undrawn)).collect()
}

impl Motion {
    /// Whether they differ at a time: noticeably or, if all changes `are_slight`, at all.
    pub fn differs_at(&self, other: &Self, seconds: f64, are_slight: bool) -> bool {
        self.gaps(other, seconds).values().any(|&(_, size)| are_slight || size >= NOTICEABLE)
    }

    /// Each part that differs at a time, the property in which it differs most, and by about how many units.
    fn gaps<'a>(&'a self, other: &'a Self, seconds: f64) -> BTreeMap<&'a str, Gap> {
        /// Keys are placed only this exactly in time, in seconds, which counts where a part is quick or jumps.
        const LEEWAY: f64 = 0.004;
        let own = self.appearance(seconds);
        let mut gaps = own.gaps(&other.appearance(seconds));
        for shift in [-LEEWAY, LEEWAY] {
            if gaps.values().any(|&(_, size)| size >= NOTICEABLE) {
                let shifted = own.gaps(&other.appearance(seconds + shift));
                gaps.iter_mut().for_each(|(part, (_, size))| {
                    *size = size.min(shifted.get(part).map_or(0.0, |gap| gap.1))
                });
            }
        }
        gaps
    }
}
