//! The objects of a Lottie file. Fields are written in the order given here, and some players
//! need that: a shape's `ty` first, and a layer's `ddd` before its `ks`.

use std::collections::BTreeMap;

use serde::Serialize;

use super::keys::{Animatable, Clock, fixed};
use super::values::{Number, number, pair, scale};
use crate::math::Point;

#[derive(Serialize)]
pub struct Document<'a> {
    #[serde(rename = "v")]
    pub version: &'static str,
    #[serde(rename = "fr")]
    pub fps: Number,
    #[serde(rename = "ip")]
    pub start: u8,
    #[serde(rename = "op")]
    pub end: Number,
    #[serde(rename = "w")]
    pub width: u32,
    #[serde(rename = "h")]
    pub height: u32,
    #[serde(rename = "ddd")]
    pub is_3d: u8,
    pub markers: Vec<Marker>,
    pub assets: Vec<Asset<'a>>,
    pub layers: Vec<Layer<'a>>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub slots: BTreeMap<&'static str, Slot<'a>>,
}

/// What the properties that name it are, until an app replaces it.
#[derive(Serialize)]
pub struct Slot<'a> {
    #[serde(rename = "p")]
    pub value: Animatable<'a>,
}

#[derive(Serialize)]
pub struct Marker {
    #[serde(rename = "cm")]
    pub name: String,
    #[serde(rename = "tm")]
    pub start: Number,
    #[serde(rename = "dr")]
    pub duration: Number,
}

/// The layers of a precomposition.
#[derive(Serialize)]
pub struct Asset<'a> {
    pub id: &'static str,
    pub layers: Vec<Layer<'a>>,
}

#[derive(Serialize)]
pub struct Layer<'a> {
    #[serde(rename = "ty")]
    kind: u8,
    /// Without it, rlottie takes the layer for 3D and loses its rotation.
    #[serde(rename = "ddd")]
    is_3d: u8,
    #[serde(rename = "ip")]
    start: u8,
    #[serde(rename = "op")]
    end: Number,
    #[serde(rename = "st")]
    delay: u8,
    #[serde(rename = "sr")]
    stretch: u8,
    #[serde(rename = "ks")]
    transform: Transform<'a>,
    #[serde(flatten)]
    content: Content<'a>,
    #[serde(rename = "tt", skip_serializing_if = "Option::is_none")]
    matte_keeps: Option<u8>,
    #[serde(rename = "td", skip_serializing_if = "Option::is_none")]
    is_matte: Option<u8>,
    #[serde(rename = "ind")]
    index: u32,
}

#[derive(Serialize)]
#[serde(untagged)]
pub enum Content<'a> {
    Precomposition {
        #[serde(rename = "refId")]
        asset: &'static str,
        w: Number,
        h: Number,
    },
    Shapes {
        shapes: Vec<Shape<'a>>,
    },
}

/// A matte keeps what it covers, or what it does not.
pub enum Keep {
    Inside = 1,
    Outside = 2,
}

impl<'a> Layer<'a> {
    /// It lasts past the end, so that a player which stops on the very last instant still shows it.
    pub fn new(clock: Clock, content: Content<'a>, transform: Transform<'a>) -> Self {
        let kind = match content {
            Content::Precomposition { .. } => 0,
            Content::Shapes { .. } => 4,
        };
        Self {
            kind,
            is_3d: 0,
            start: 0,
            end: clock.past_the_end(),
            delay: 0,
            stretch: 1,
            transform,
            content,
            matte_keeps: None,
            is_matte: None,
            index: 0,
        }
    }
}

/// A matte is listed just above what it cuts.
pub fn matted<'a>(layer: Option<Layer<'a>>, keep: Keep, matte: Option<Layer<'a>>) -> Vec<Layer<'a>> {
    match (layer, matte) {
        (Some(layer), Some(matte)) => {
            vec![Layer { is_matte: Some(1), ..matte }, Layer { matte_keeps: Some(keep as u8), ..layer }]
        }
        (layer, _) => layer.into_iter().collect(),
    }
}

pub fn numbered<'a>(layers: impl IntoIterator<Item = Layer<'a>>) -> Vec<Layer<'a>> {
    (1..).zip(layers).map(|(index, layer)| Layer { index, ..layer }).collect()
}

#[derive(Serialize)]
pub struct Transform<'a> {
    #[serde(rename = "a")]
    pub anchor: Animatable<'a>,
    #[serde(rename = "p")]
    pub position: Animatable<'a>,
    #[serde(rename = "s")]
    pub scale: Animatable<'a>,
    #[serde(rename = "r")]
    pub rotation: Animatable<'a>,
    #[serde(rename = "o")]
    pub opacity: Animatable<'a>,
}

impl Transform<'_> {
    pub fn fixed(position: Point, zoom: f64) -> Self {
        Self {
            anchor: fixed(pair(Point::ORIGIN)),
            position: fixed(pair(position)),
            scale: fixed(scale(zoom, zoom)),
            rotation: fixed(number(0.0, 0)),
            opacity: fixed(number(100.0, 0)),
        }
    }

    pub fn identity() -> Self {
        Self::fixed(Point::ORIGIN, 1.0)
    }
}

#[derive(Serialize)]
#[serde(tag = "ty")]
pub enum Shape<'a> {
    #[serde(rename = "gr")]
    Group {
        #[serde(rename = "nm", skip_serializing_if = "Option::is_none")]
        name: Option<&'static str>,
        #[serde(rename = "it")]
        items: Vec<Shape<'a>>,
    },
    #[serde(rename = "tr")]
    Transform(Box<Transform<'a>>),
    #[serde(rename = "sh")]
    Path {
        #[serde(rename = "ks")]
        outline: Animatable<'a>,
    },
    #[serde(rename = "fl")]
    Fill {
        #[serde(rename = "c")]
        color: Animatable<'a>,
        #[serde(rename = "o")]
        opacity: Animatable<'a>,
        #[serde(rename = "r")]
        rule: u8,
    },
    #[serde(rename = "tm")]
    Trim {
        #[serde(rename = "s")]
        start: Animatable<'a>,
        #[serde(rename = "e")]
        end: Animatable<'a>,
        #[serde(rename = "o")]
        offset: Animatable<'a>,
        #[serde(rename = "m")]
        mode: u8,
    },
    #[serde(rename = "gs")]
    GradientStroke(Box<GradientStroke<'a>>),
    #[serde(rename = "gf")]
    GradientFill {
        #[serde(flatten)]
        paint: Box<GradientPaint<'a>>,
        #[serde(rename = "r")]
        rule: u8,
    },
}

pub const NONZERO: u8 = 1;

impl<'a> Shape<'a> {
    pub fn group(name: Option<&'static str>, mut items: Vec<Self>, transform: Transform<'a>) -> Self {
        items.push(Self::Transform(Box::new(transform)));
        Self::Group { name, items }
    }

    pub fn fill(color: Animatable<'a>, percent: f64) -> Self {
        Self::Fill { color, opacity: fixed(number(percent, 1)), rule: NONZERO }
    }
}

#[derive(Serialize)]
pub struct GradientPaint<'a> {
    #[serde(rename = "t")]
    pub kind: u8,
    #[serde(rename = "g")]
    pub gradient: Stops<'a>,
    #[serde(rename = "s")]
    pub start: Animatable<'a>,
    #[serde(rename = "e")]
    pub end: Animatable<'a>,
    #[serde(rename = "o")]
    pub opacity: Animatable<'a>,
}

#[derive(Serialize)]
pub struct GradientStroke<'a> {
    #[serde(flatten)]
    pub paint: GradientPaint<'a>,
    #[serde(rename = "w")]
    pub width: Animatable<'a>,
    #[serde(rename = "lc")]
    pub cap: u8,
    #[serde(rename = "lj")]
    pub join: u8,
}

#[derive(Serialize)]
pub struct Stops<'a> {
    #[serde(rename = "p")]
    pub count: usize,
    /// An offset and three channels for each.
    #[serde(rename = "k")]
    pub stops: Animatable<'a>,
}
