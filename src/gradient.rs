//! Gradients, and how they lie over a flat colour. They are laid out in a box of ±100, which is scaled to what wears them.

use std::cmp::Ordering;
use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use crate::color::Rgb;
use crate::math::{Gap, Lerp, Point, point};

/// A CSS gradient, which `str::parse` reads as part of a [`Paint`]. Cheap to clone.
#[derive(Clone, Debug)]
pub struct Gradient {
    pub(crate) geometry: Geometry,
    /// In order, from 0 to 1.
    pub(crate) stops: Arc<[(f64, Rgb)]>,
    css: Arc<str>,
}

/// A flat colour or a gradient.
#[derive(Clone, Debug, PartialEq)]
pub struct Paint {
    /// For a gradient, its mean, by which the colours that go with it are chosen.
    pub(crate) color: Rgb,
    pub(crate) gradient: Option<Gradient>,
}

/// A gradient over the colour, and over any washes before it.
#[derive(Clone, Debug, PartialEq)]
pub struct Wash {
    pub gradient: Gradient,
    pub opacity: f64,
}

/// How much each gradient counts for, while paints glide. The rest is flat.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Shares(BTreeMap<Gradient, f64>);

/// Where a gradient's offsets run from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Geometry {
    Linear { from: Point, to: Point },
    Radial { center: Point, radius: f64 },
}

/// The colour at an offset. There is at least one stop, and they are in order.
#[inline]
pub fn color_at(stops: &[(f64, Rgb)], offset: f64) -> Rgb {
    let after = stops.iter().position(|&(at, _)| at > offset).unwrap_or(stops.len());
    let [(start, Rgb(from)), (end, Rgb(to))] =
        [stops[after.saturating_sub(1)], stops[after.min(stops.len() - 1)]];
    let share = if end > start { (offset - start) / (end - start) } else { 0.0 };
    Rgb(std::array::from_fn(|at| {
        (f64::from(from[at]) + (f64::from(to[at]) - f64::from(from[at])) * share + 0.5) as u8
    }))
}

impl Gradient {
    /// `css` says the same, and so tells gradients apart.
    pub(crate) fn new(geometry: Geometry, stops: Vec<(f64, Rgb)>, css: String) -> Self {
        Self { geometry, stops: stops.into(), css: css.into() }
    }

    /// A ball of this colour, lit from the upper left.
    pub(crate) fn shaded(color: Rgb) -> Self {
        let toward = |level: f64, share| Rgb::from_channels(color.channels().lerp(&[level; 3], share));
        let stops =
            [(0.0, toward(255.0, 0.3)), (0.25, toward(255.0, 0.14)), (0.5, color), (1.0, toward(0.0, 0.36))];
        let listed = String::from_iter(stops.map(|(offset, color)| format!(", {color} {}%", 100.0 * offset)));
        let geometry = Geometry::Radial { center: point(-36.0, -44.0), radius: 170.0 };
        Self::new(geometry, stops.into(), format!("radial-gradient(85% 85% at 32% 28%{listed})"))
    }
}

impl PartialEq for Gradient {
    fn eq(&self, other: &Self) -> bool {
        self.css == other.css
    }
}

impl Eq for Gradient {}

impl PartialOrd for Gradient {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Ord for Gradient {
    fn cmp(&self, other: &Self) -> Ordering {
        self.css.cmp(&other.css)
    }
}

impl fmt::Display for Gradient {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.css)
    }
}

impl From<Rgb> for Paint {
    fn from(color: Rgb) -> Self {
        Self { color, gradient: None }
    }
}

impl From<Gradient> for Paint {
    fn from(gradient: Gradient) -> Self {
        const SAMPLES: u32 = 32;
        let samples = (0..SAMPLES)
            .map(|step| color_at(&gradient.stops, (f64::from(step) + 0.5) / f64::from(SAMPLES)).channels());
        let sums = samples.fold([0.0; 3], |sums, levels| [0, 1, 2].map(|at| sums[at] + levels[at]));
        Self { color: Rgb::from_channels(sums.map(|sum| sum / f64::from(SAMPLES))), gradient: Some(gradient) }
    }
}

/// As CSS.
impl fmt::Display for Paint {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match &self.gradient {
            Some(gradient) => gradient.fmt(f),
            None => self.color.fmt(f),
        }
    }
}

impl Wash {
    /// Those that show, and whether the colour does under them.
    pub fn showing(washes: &[Self]) -> (&[Self], bool) {
        washes
            .iter()
            .rposition(|wash| wash.opacity >= 1.0)
            .map_or((washes, true), |lowest| (&washes[lowest..], false))
    }
}

impl Shares {
    pub fn of(gradient: Option<Gradient>) -> Self {
        Self(gradient.map(|gradient| (gradient, 1.0)).into_iter().collect())
    }

    /// Each has the opacity that leaves all those under it their shares.
    pub fn washes(&self) -> Vec<Wash> {
        let mut so_far = Some(1.0 - self.0.values().sum::<f64>()).filter(|&flat| flat > 1e-9).unwrap_or(0.0);
        let wash = |(gradient, share): (&Gradient, &f64)| {
            so_far += share;
            Wash { gradient: gradient.clone(), opacity: share / so_far }
        };
        self.0.iter().map(wash).collect()
    }

    fn pairs<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = (&'a Gradient, [f64; 2])> {
        self.0
            .keys()
            .chain(other.0.keys())
            .map(move |key| (key, [self, other].map(|shares| shares.0.get(key).copied().unwrap_or(0.0))))
    }
}

impl Lerp for Shares {
    /// What has become too faint to see is dropped, or a long run of quick changes would keep them all.
    fn lerp(&self, other: &Self, k: f64) -> Self {
        let blended = self.pairs(other).filter(|(_, [from, to])| from.max(*to) > 1e-3);
        Self(
            blended
                .map(|(key, [from, to])| (key.clone(), from.lerp(&to, k)))
                .filter(|(_, share)| *share > 0.0)
                .collect(),
        )
    }
}

impl Gap for Shares {
    fn gap(&self, other: &Self) -> f64 {
        self.pairs(other).map(|(_, [from, to])| from.gap(&to)).fold(0.0, f64::max)
    }
}
