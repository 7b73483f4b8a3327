//! The numbers that say how each part looks at one time, and how far apart two sets of them are.

use std::collections::{BTreeMap, BTreeSet};

use super::element::{Element, Motion};
use super::track::Value;

/// A property, and about how many units it is off by.
pub type Gap = (&'static str, f64);

#[derive(Default)]
pub struct Appearance<'a> {
    /// Each part's elements that can be seen.
    parts: BTreeMap<&'a str, Vec<Seen<'a>>>,
    gradients: BTreeMap<String, &'a Element>,
    seconds: f64,
}

struct Seen<'a> {
    /// With that of the groups round it.
    opacity: f64,
    values: Vec<(&'a str, Value)>,
}

impl Motion {
    pub(super) fn appearance(&self, seconds: f64) -> Appearance<'_> {
        let view = Seen { opacity: 1.0, values: vec![("viewBox", Value::parse(&self.view_box))] };
        let mut appearance =
            Appearance { parts: [("figure", vec![view])].into(), seconds, ..Appearance::default() };
        appearance.add(&self.root, "background", 1.0);
        appearance
    }
}

fn find<'v>(values: &'v [(&str, Value)], wanted: &str) -> Option<&'v Value> {
    values.iter().find(|(name, _)| *name == wanted).map(|(_, value)| value)
}

fn opacity_of(values: &[(&str, Value)]) -> f64 {
    find(values, "opacity").and_then(|opacity| opacity.numbers.first().copied()).unwrap_or(1.0)
}

impl<'a> Appearance<'a> {
    /// Masks only repeat what is drawn elsewhere. A gradient counts for what it paints, and comes before that.
    fn add(&mut self, element: &'a Element, outer: &'a str, outer_opacity: f64) {
        if let Some((_, id)) =
            element.attributes.iter().find(|(name, _)| name == "id" && element.tag.ends_with("Gradient"))
        {
            self.gradients.insert(format!("url(#{})", id.at(0.0).pattern), element);
            return;
        }
        let Some(mut values) = element.values_at(self.seconds).filter(|_| element.tag != "mask") else {
            return;
        };
        let (part, opacity) = (element.part.as_deref().unwrap_or(outer), outer_opacity * opacity_of(&values));
        let paint = find(&values, "fill").into_iter().chain(find(&values, "stroke"));
        let gradient =
            paint.filter_map(|paint| self.gradients.get(paint.pattern.split(' ').next()?)).next().copied();
        if gradient.is_some()
            && element.tag == "path"
            && find(&values, "stroke").is_none()
            && opacity_of(&values) > 0.999
        {
            // It hides the coats of paint under it.
            let coats = self.parts.entry(part).or_default();
            while coats.pop_if(|coat| find(&coat.values, "d") == find(&values, "d")).is_some() {}
        }
        let stops =
            gradient.into_iter().flat_map(|gradient| [gradient].into_iter().chain(&gradient.children));
        values.extend(stops.filter_map(|stop| stop.values_at(self.seconds)).flatten());
        values.retain(|(_, value)| !value.numbers.is_empty());
        if element.part.is_some() || !values.is_empty() {
            // A file leaves out what never moves from its usual value.
            for (name, usual) in [("opacity", "1"), ("translate", "0 0"), ("rotate", "0"), ("scale", "1 1")] {
                values.extend(find(&values, name).is_none().then(|| (name, Value::parse(usual))));
            }
            values.sort_by_key(|&(name, _)| name);
            self.parts.entry(part).or_default().push(Seen { opacity, values });
        }
        element.children.iter().for_each(|child| self.add(child, part, opacity));
    }

    /// The largest of each part that has one.
    pub fn gaps(&self, other: &Self) -> BTreeMap<&'a str, Gap> {
        let of_part = |part: &'a str| {
            let [own, others] = [self, other].map(|side| side.parts.get(part).map_or(&[][..], Vec::as_slice));
            let gaps: Vec<_> = if own.len() == others.len() {
                own.iter().zip(others).map(|(own, other)| own.gap(other)).collect()
            } else {
                let (more, fewer, word) =
                    if own.len() > others.len() { (own, others, "removed") } else { (others, own, "added") };
                // One that has no twin is off by as much as it shows.
                let lack = |seen: &Seen| {
                    fewer.iter().map(|twin| seen.gap(twin).1).fold(OPACITY_LEVER * seen.opacity, f64::min)
                };
                more.iter().take(500).map(|seen| (word, lack(seen))).collect()
            };
            largest(gaps.into_iter()).filter(|&(_, size)| size > 1e-6).map(|gap| (part, gap))
        };
        BTreeSet::from_iter(self.parts.keys().chain(other.parts.keys()).copied())
            .into_iter()
            .filter_map(of_part)
            .collect()
    }
}

const OPACITY_LEVER: f64 = 20.0;

/// The first, of equals.
fn largest(gaps: impl DoubleEndedIterator<Item = Gap>) -> Option<Gap> {
    gaps.rev().max_by(|a, b| a.1.total_cmp(&b.1))
}

impl Seen<'_> {
    fn gap(&self, other: &Self) -> Gap {
        let shown = self.opacity.max(other.opacity);
        if self.values.len() != other.values.len() {
            return ("paint", OPACITY_LEVER * shown);
        }
        let gaps =
            self.values.iter().zip(&other.values).map(|((name, own), (_, other))| gap(name, own, other));
        largest(gaps).map_or(("", 0.0), |(property, size)| {
            (property, if property == "opacity" { size } else { size * shown })
        })
    }
}

fn gap(attribute: &str, own: &Value, other: &Value) -> Gap {
    let (property, lever) = match attribute {
        "translate" => ("position", 1.0),
        "rotate" => ("rotation", 1.5),
        "scale" => ("size", 100.0),
        "opacity" => ("opacity", OPACITY_LEVER),
        "fill" | "stroke" | "stop-color" => ("colour", 0.3),
        "offset" => ("colour", 100.0),
        "viewBox" => ("view", 1.0),
        _ => ("shape", 1.0),
    };
    let distance = |(a, b): (&f64, &f64)| {
        if attribute == "rotate" { ((a - b + 180.0).rem_euclid(360.0) - 180.0).abs() } else { (a - b).abs() }
    };
    let largest = own.numbers.iter().zip(&other.numbers).map(distance).fold(0.0, f64::max);
    (property, if own.pattern == other.pattern { lever * largest } else { 1e9 })
}
