//! Lottie's spelling of numbers, points, colours and outlines.

use serde::{Serialize, Serializer};

use crate::draw::contour::Contour;
use crate::math::{Point, point, round_to};

/// Rounded, and with no `.0` if it is whole.
#[derive(Clone, Copy, PartialEq)]
pub struct Number(f64);

impl Number {
    pub fn new(value: f64, decimals: u32) -> Self {
        Self(round_to(value, decimals))
    }
}

impl Serialize for Number {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let whole = self.0 as i64;
        if whole as f64 == self.0 { whole.serialize(serializer) } else { self.0.serialize(serializer) }
    }
}

/// What a property is at one time.
#[derive(Serialize)]
#[serde(untagged)]
pub enum Value {
    Number(Number),
    List(Vec<Number>),
    Bezier(Bezier),
}

/// Vertices, each with its handles relative to it.
#[derive(Serialize)]
pub struct Bezier {
    #[serde(rename = "c")]
    is_closed: bool,
    #[serde(rename = "v")]
    vertices: Vec<[Number; 2]>,
    #[serde(rename = "i")]
    incoming: Vec<[Number; 2]>,
    #[serde(rename = "o")]
    outgoing: Vec<[Number; 2]>,
}

pub fn number(value: f64, decimals: u32) -> Value {
    Value::Number(Number::new(value, decimals))
}

pub fn pair(p: Point) -> Value {
    Value::List(coordinates(p).into())
}

pub fn scale(x: f64, y: f64) -> Value {
    pair(point(x, y) * 100.0)
}

/// Players cut a channel down to a whole level, so it is nudged just above its own.
pub fn color(levels: &[f64]) -> Value {
    let channels = levels.iter().map(|level| ((level + 0.1) / 255.0).min(1.0));
    Value::List(channels.chain([1.0]).map(|channel| Number::new(channel, 4)).collect())
}

pub fn bezier(outline: &Contour, is_closed: bool) -> Value {
    let mut vertices: Vec<_> =
        outline.iter().map(|cubic| [cubic[0], Point::ORIGIN, cubic[1] - cubic[0]]).collect();
    vertices
        .extend(outline.last().filter(|_| !is_closed).map(|cubic| [cubic[3], Point::ORIGIN, Point::ORIGIN]));
    let count = vertices.len();
    for (index, cubic) in outline.iter().enumerate() {
        vertices[(index + 1) % count][1] = cubic[2] - cubic[3];
    }
    let [vertices, incoming, outgoing] =
        [0, 1, 2].map(|field| vertices.iter().map(|vertex| coordinates(vertex[field])).collect());
    Value::Bezier(Bezier { is_closed, vertices, incoming, outgoing })
}

fn coordinates(p: Point) -> [Number; 2] {
    [p.x, p.y].map(|length| Number::new(length, 2))
}
