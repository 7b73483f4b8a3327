//! Reads the part of Lottie that botctl writes.

use std::collections::BTreeMap;

use serde_json::Value as Json;

use super::element::{Element, Motion};
use super::track::{Key, Track, Value};
use crate::playback::Ease;

pub fn read(json: &[u8], mut extras: BTreeMap<String, Vec<u8>>) -> Option<Motion> {
    let document: Json = serde_json::from_slice(json).ok()?;
    let (fps, size) =
        (document["fr"].as_f64()?, [document["w"].as_u64()? as u32, document["h"].as_u64()? as u32]);
    let mut reader = Reader { assets: list(&document["assets"]), fps, ids: 0, layers_left: 64 };
    let marker = |marker: &Json| {
        Some(((marker["tm"].as_f64()? + marker["dr"].as_f64()?) / fps, marker["cm"].as_str()?.into()))
    };
    extras.extend(list(&document["markers"]).iter().map(|marker| {
        let [start, length] = ["tm", "dr"].map(|key| marker[key].as_f64().unwrap_or(0.0) / fps);
        (
            format!("the marker `{}`", marker["cm"].as_str().unwrap_or_default()),
            format!("{start:.3} {length:.3}").into(),
        )
    }));
    extras.insert("the frame rate".into(), fps.to_string().into());
    Some(Motion {
        size,
        seconds: document["op"].as_f64()? / fps,
        repeats: false,
        root: Element::new("g", reader.layers(document["layers"].as_array()?, None)?),
        view_box: format!("0 0 {} {}", size[0], size[1]),
        markers: list(&document["markers"]).iter().filter_map(marker).collect(),
        extras,
    })
}

fn list(json: &Json) -> &[Json] {
    json.as_array().map_or(&[], Vec::as_slice)
}

/// A number, or those in a list.
fn numbers(json: &Json) -> Vec<f64> {
    json.as_f64().into_iter().chain(list(json).iter().filter_map(Json::as_f64)).collect()
}

/// Spells a property's numbers, each times `factor`, in a pattern with `_` for each.
fn scaled(pattern: &str, factor: f64) -> impl Fn(&Json) -> Value {
    move |json| {
        Value::new(
            pattern,
            numbers(json).iter().take(pattern.matches('_').count()).map(|number| number * factor).collect(),
        )
    }
}

fn path_data(json: &Json) -> Value {
    let shape = json.get(0).unwrap_or(json);
    let [vertices, incoming, outgoing] =
        ["v", "i", "o"].map(|key| Vec::from_iter(list(&shape[key]).iter().map(numbers)));
    let moved = |handles: &[Vec<f64>], at: usize| {
        Vec::from_iter(vertices[at].iter().zip(handles.get(at).into_iter().flatten()).map(|(a, b)| a + b))
    };
    let curves = vertices.len().saturating_sub(usize::from(shape["c"] != true));
    let curve = |from: usize| {
        let to = (from + 1) % vertices.len();
        [moved(&outgoing, from), moved(&incoming, to), vertices[to].clone()].concat()
    };
    let points = vertices.iter().take(1).flatten().copied().chain((0..curves).flat_map(curve));
    Value::new(&format!("M__{}", "C______".repeat(curves)), points.collect())
}

struct Reader<'a> {
    assets: &'a [Json],
    fps: f64,
    ids: u32,
    /// Precompositions could hold each other.
    layers_left: u32,
}

impl Reader<'_> {
    fn new_id(&mut self) -> String {
        self.ids += 1;
        format!("i{}", self.ids)
    }

    fn track(&self, property: &Json, spell: impl Fn(&Json) -> Value) -> Track {
        if property["a"] != 1 {
            return spell(&property["k"]).into();
        }
        let key = |key: &Json| {
            let handles =
                [&key["o"]["x"], &key["o"]["y"], &key["i"]["x"], &key["i"]["y"]].map(numbers).concat();
            let ease = handles.try_into().map_or(Ease::Hold, Ease::Bezier);
            Key { seconds: key["t"].as_f64().unwrap_or(0.0) / self.fps, value: spell(&key["s"]), ease }
        };
        Track(list(&property["k"]).iter().map(key).collect())
    }

    fn transformed(&self, transform: &Json, children: Vec<Element>) -> Element {
        Element::new("g", children)
            .with("translate", self.track(&transform["p"], scaled("__", 1.0)))
            .with("rotate", self.track(&transform["r"], scaled("_", 1.0)))
            .with("scale", self.track(&transform["s"], scaled("__", 0.01)))
            .with("translate", self.track(&transform["a"], scaled("__", -1.0)))
            .with("opacity", self.track(&transform["o"], scaled("_", 0.01)))
    }

    /// Lottie lists the top first, and a matte just before what it cuts. In a matte, all is one `ink`.
    fn layers(&mut self, layers: &[Json], ink: Option<&str>) -> Option<Vec<Element>> {
        let mut elements = Vec::new();
        for (index, layer) in layers.iter().enumerate().rev().filter(|(_, layer)| layer["td"].is_null()) {
            let mut content = self.layer(layer, ink)?;
            if let Some(keeps_inside) = layer["tt"].as_u64().map(|kind| kind == 1) {
                let [ground, ink] = if keeps_inside { ["#000", "#fff"] } else { ["#fff", "#000"] };
                let (id, matte) = (self.new_id(), self.layer(layers.get(index.checked_sub(1)?)?, Some(ink))?);
                let everywhere = |element: Element| {
                    element
                        .with_text("x", "0")
                        .with_text("y", "0")
                        .with_text("width", "400")
                        .with_text("height", "400")
                };
                let mask = Element::new(
                    "mask",
                    vec![everywhere(Element::new("rect", Vec::new())).with_text("fill", ground), matte],
                );
                elements.push(everywhere(mask).with_text("id", &id).with_text("maskUnits", "userSpaceOnUse"));
                content = Element::new("g", vec![content]).with_text("mask", &format!("url(#{id})"));
            }
            elements.push(content);
        }
        Some(elements)
    }

    fn layer(&mut self, layer: &Json, ink: Option<&str>) -> Option<Element> {
        self.layers_left = self.layers_left.checked_sub(1)?;
        let Some(asset) = self.assets.iter().find(|asset| asset["id"] == layer["refId"]) else {
            let shapes = self.shapes(list(&layer["shapes"]), ink);
            return Some(self.transformed(&layer["ks"], shapes));
        };
        let layers = self.layers(list(&asset["layers"]), ink)?;
        Some(Element { part: Some("figure".into()), ..self.transformed(&layer["ks"], layers) })
    }

    /// Each paint among the items is for all their outlines.
    fn shapes(&mut self, items: &[Json], ink: Option<&str>) -> Vec<Element> {
        let of_kind = |kind| items.iter().filter(move |item| item["ty"] == kind);
        let outlines = Vec::from_iter(of_kind("sh").map(|path| self.track(&path["ks"], path_data)));
        let outline = match &outlines[..] {
            [only] => only.clone(),
            letters => {
                let (patterns, numbers): (String, Vec<_>) = letters
                    .iter()
                    .map(|letter| letter.at(0.0))
                    .map(|value| (value.pattern, value.numbers))
                    .unzip();
                Value { pattern: patterns, numbers: numbers.concat() }.into()
            }
        };
        let mut elements = Vec::new();
        for item in items.iter().rev() {
            let opacity = self.track(&item["o"], scaled("_", 0.01));
            let path = || {
                Element::new("path", Vec::new()).with("d", outline.clone()).with("opacity", opacity.clone())
            };
            match (item["ty"].as_str().unwrap_or_default(), ink) {
                ("gr", _) => {
                    let (children, transform) = (
                        self.shapes(list(&item["it"]), ink),
                        list(&item["it"]).last().unwrap_or(&Json::Null),
                    );
                    elements.push(Element {
                        part: item["nm"].as_str().map(Into::into),
                        ..self.transformed(transform, children)
                    });
                }
                ("fl" | "gf", Some(ink)) => elements.push(path().with_text("fill", ink)),
                ("fl", None) => {
                    elements.push(path().with("fill", self.track(&item["c"], scaled("rgb(_,_,_)", 255.0))))
                }
                ("gf", None) => {
                    let (gradient, paint) = self.gradient(item);
                    elements.extend([gradient, path().with_text("fill", &paint)]);
                }
                ("gs", _) => {
                    let (gradient, paint) = self.gradient(item);
                    let stroke = path()
                        .with_text("fill", "none")
                        .with_text("stroke", &paint)
                        .with_text("stroke-linecap", "round");
                    let stroke = stroke.with("stroke-width", self.track(&item["w"], scaled("_", 1.0)));
                    elements.extend([
                        gradient,
                        of_kind("tm").fold(stroke, |stroke, trim| self.trimmed(stroke, trim)),
                    ]);
                }
                _ => {}
            }
        }
        elements
    }

    /// One dash. botctl gives a trim's start and its end the same times.
    fn trimmed(&self, stroke: Element, trim: &Json) -> Element {
        let [start, mut dashes] = ["s", "e"].map(|end| self.track(&trim[end], scaled("_", 1.0)));
        for (end, start) in dashes.0.iter_mut().zip(&start.0) {
            let length = end
                .value
                .numbers
                .iter()
                .zip(&start.value.numbers)
                .map(|(end, start)| (end - start).max(0.01));
            end.value = Value::new("__", length.chain([200.0]).collect());
        }
        let offset = self.track(&trim["s"], scaled("_", -1.0));
        stroke
            .with("pathLength", Value::new("_", vec![100.0]))
            .with("stroke-dasharray", dashes)
            .with("stroke-dashoffset", offset)
    }

    /// Also gives the paint that refers to it.
    fn gradient(&mut self, paint: &Json) -> (Element, String) {
        let stop = |index: usize| {
            let part = |pattern, at: usize, factor| {
                self.track(&paint["g"]["k"], |all| {
                    scaled(pattern, factor)(&list(all).iter().skip(4 * index + at).cloned().collect())
                })
            };
            Element::new("stop", Vec::new())
                .with("offset", part("_", 0, 1.0))
                .with("stop-color", part("rgb(_,_,_)", 1, 255.0))
        };
        let stops = (0..paint["g"]["p"].as_u64().unwrap_or(0).min(1000) as usize).map(stop).collect();
        let ends = [numbers(&paint["s"]["k"]), numbers(&paint["e"]["k"])].concat();
        let (tag, place) = match ends[..] {
            [x, y, edge, _] if paint["t"] == 2 => {
                ("radialGradient", vec![("cx", x), ("cy", y), ("r", edge - x)])
            }
            _ => ("linearGradient", ["x1", "y1", "x2", "y2"].into_iter().zip(ends).collect()),
        };
        let id = self.new_id();
        let gradient =
            Element::new(tag, stops).with_text("id", &id).with_text("gradientUnits", "userSpaceOnUse");
        (
            place
                .into_iter()
                .fold(gradient, |gradient, (name, at)| gradient.with(name, Value::new("_", vec![at]))),
            format!("url(#{id})"),
        )
    }
}
