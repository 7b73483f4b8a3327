//! Lottie's spelling of numbers, paths, fills, groups and mattes.

use serde_json::{Value, json};

use crate::draw::contour::Contour;
use crate::math::{Point, point, round_to};

pub fn matted(layer: Option<Value>, mode: u8, matte: Option<Value>) -> Vec<Value> {
    match (layer, matte) {
        (Some(mut layer), Some(mut matte)) => {
            (layer["tt"], matte["td"]) = (mode.into(), 1.into());
            vec![matte, layer]
        }
        (layer, _) => layer.into_iter().collect(),
    }
}

pub fn numbered(layers: impl Iterator<Item = Value>) -> Value {
    let number = |(index, mut layer): (u32, Value)| {
        layer["ind"] = index.into();
        layer
    };
    (1..).zip(layers).map(number).collect()
}

/// Some players read a shape's type first, and so need it first.
pub fn group(mut items: Vec<Value>, mut transform: Value) -> Value {
    if let Some(fields) = transform.as_object_mut() {
        fields.shift_insert(0, "ty".into(), "tr".into());
    }
    items.push(transform);
    object([("ty", "gr".into()), ("it", items.into())])
}

pub fn fixed_transform(position: Point, zoom: f64) -> Value {
    json!({ "a": fixed(pair(Point::ORIGIN)), "p": fixed(pair(position)), "s": fixed(scale(zoom, zoom)), "r": fixed(0.into()), "o": fixed(100.into()) })
}

/// Unlike `json!`, it moves its values instead of copying them.
pub fn object<const N: usize>(fields: [(&str, Value); N]) -> Value {
    fields.into_iter().collect()
}

pub fn fixed(value: Value) -> Value {
    object([("a", 0.into()), ("k", value)])
}

pub fn path(outline: Value) -> Value {
    object([("ty", "sh".into()), ("ks", outline)])
}

pub fn fill(color: Value, percent: f64) -> Value {
    json!({ "ty": "fl", "c": color, "o": fixed(number(percent, 1)), "r": 1 })
}

/// Vertices, each with its handles relative to it.
pub fn bezier(outline: &Contour, is_closed: bool) -> Value {
    let mut vertices: Vec<_> =
        outline.iter().map(|cubic| [cubic[0], Point::ORIGIN, cubic[1] - cubic[0]]).collect();
    vertices
        .extend(outline.last().filter(|_| !is_closed).map(|cubic| [cubic[3], Point::ORIGIN, Point::ORIGIN]));
    let count = vertices.len();
    outline
        .iter()
        .enumerate()
        .for_each(|(index, cubic)| vertices[(index + 1) % count][1] = cubic[2] - cubic[3]);
    let [at, incoming, outgoing] =
        [0, 1, 2].map(|field| vertices.iter().map(|vertex| pair(vertex[field])).collect::<Value>());
    object([("c", is_closed.into()), ("v", at), ("i", incoming), ("o", outgoing)])
}

/// Players cut a channel down to a whole level, so it is nudged just above its own.
pub fn color(levels: &[f64]) -> Value {
    levels.iter().map(|level| number(((level + 0.1) / 255.0).min(1.0), 4)).chain([1.into()]).collect()
}

pub fn scale(x: f64, y: f64) -> Value {
    pair(point(x, y) * 100.0)
}

pub fn pair(p: Point) -> Value {
    json!([number(p.x, 2), number(p.y, 2)])
}

/// With no `.0` on a whole number.
pub fn number(value: f64, decimals: u32) -> Value {
    let rounded = round_to(value, decimals);
    if rounded.fract() == 0.0 { (rounded as i64).into() } else { rounded.into() }
}
