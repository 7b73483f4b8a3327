//! CSS's transform properties as SVG's `transform` attribute.

use std::collections::{BTreeMap, BTreeSet};

use svgtypes::{Angle, Length, LengthUnit, TransformOrigin};
use usvg::{Group, Node, Rect, Tree};

use crate::read::css_syntax::{call, words};

/// The fill box and the stroke box of elements, by id.
#[derive(Default, PartialEq)]
pub struct Boxes(BTreeMap<String, [Option<Rect>; 2]>);

impl Boxes {
    pub fn measure(tree: &Tree, ids: &BTreeSet<String>) -> Self {
        let mut boxes = Self::default();
        boxes.add(tree.root(), ids);
        boxes
    }

    fn add(&mut self, group: &Group, ids: &BTreeSet<String>) {
        for node in group.children() {
            if ids.contains(node.id()) {
                self.0.insert(node.id().into(), [node.bounding_box(), node.stroke_bounding_box()]);
            }
            if let Node::Group(inner) = node {
                self.add(inner, ids);
            }
        }
    }

    /// `name` is a value of `transform-box`.
    pub fn get(&self, id: &str, name: &str) -> Option<Rect> {
        let &[fill, stroke] = self.0.get(id)?;
        match name {
            "fill-box" | "content-box" => fill,
            "stroke-box" | "border-box" => stroke,
            _ => None,
        }
    }
}

/// The box of the nearest viewport, which for transforms lies at the origin.
pub fn view_box(node: roxmltree::Node) -> Option<Rect> {
    let viewport = node.ancestors().find(|node| node.has_tag_name("svg") || node.has_tag_name("symbol"))?;
    // This is read again for every element, so a padded value must not cost much.
    let short = |name: &str| viewport.attribute(name).filter(|text| text.len() < 200);
    let side = |name| pixels(short(name)?.parse().ok()?, None);
    let (width, height) = match short("viewBox") {
        Some(text) => text.parse::<svgtypes::ViewBox>().ok().map(|view| (view.w, view.h))?,
        None => (side("width")?, side("height")?),
    };
    Rect::from_xywh(0.0, 0.0, width as f32, height as f32)
}

/// Where a `transform-origin` lies in a box.
pub fn origin(value: &str, within: Rect) -> Option<String> {
    let origin: TransformOrigin = value.parse().ok()?;
    let x = f64::from(within.x()) + pixels(origin.x_offset, Some(within.width()))?;
    let y = f64::from(within.y()) + pixels(origin.y_offset, Some(within.height()))?;
    Some(format!("{x} {y}"))
}

/// The value of `transform`, `translate`, `rotate` or `scale`. Percentages are of the box `within`.
pub fn plain(property: &str, value: &str, within: Option<Rect>) -> Option<String> {
    let lower = value.to_ascii_lowercase();
    if ["", "none", "initial", "unset"].contains(&&*lower) {
        return Some(String::new());
    }
    if property != "transform" {
        return function(property, &words(&lower), within);
    }
    if value.parse::<svgtypes::Transform>().is_ok() {
        return Some(value.into());
    }
    let (mut functions, mut rest) = (Vec::new(), &*lower);
    while !rest.is_empty() {
        let (name, arguments, after) = call(rest)?;
        functions.push(function(name, &words(arguments), within)?);
        rest = after;
    }
    Some(functions.join(" "))
}

/// With no perspective, depth is lost, and a turn about x or y only squashes.
fn function(name: &str, arguments: &[&str], within: Option<Rect>) -> Option<String> {
    let across = |text: &str| pixels(text.parse().ok()?, within.map(|within| within.width()));
    let down = |text: &str| pixels(text.parse().ok()?, within.map(|within| within.height()));
    let degrees = |text: &str| text.parse::<Angle>().ok().map(|angle| angle.to_degrees());
    let cos = |text: &str| degrees(text).map(crate::math::cos);
    let tan = |text: &str| degrees(text).map(|angle| libm::tan(angle.to_radians()));
    let factor = |text: &str| pixels(text.parse().ok()?, Some(1.0));
    Some(match (name, arguments) {
        ("translate" | "translatex", [x]) => format!("translate({})", across(x)?),
        ("translatey", [y]) => format!("translate(0 {})", down(y)?),
        ("translate" | "translate3d", [x, y] | [x, y, _]) => {
            format!("translate({} {})", across(x)?, down(y)?)
        }
        ("translatez" | "scalez", [_]) => String::new(),
        ("scale", [both]) => format!("scale({})", factor(both)?),
        ("scalex", [x]) => format!("scale({} 1)", factor(x)?),
        ("scaley", [y]) => format!("scale(1 {})", factor(y)?),
        ("scale" | "scale3d", [x, y] | [x, y, _]) => format!("scale({} {})", factor(x)?, factor(y)?),
        ("rotate" | "rotatez", [angle] | ["z", angle]) | ("rotate" | "rotate3d", ["0", "0", "1", angle]) => {
            format!("rotate({})", degrees(angle)?)
        }
        ("rotatex", [angle]) | ("rotate", ["x", angle]) => format!("scale(1 {})", cos(angle)?),
        ("rotatey", [angle]) | ("rotate", ["y", angle]) => format!("scale({} 1)", cos(angle)?),
        ("skew" | "skewx", [x]) => format!("matrix(1 0 {} 1 0 0)", tan(x)?),
        ("skewy", [y]) => format!("matrix(1 {} 0 1 0 0)", tan(y)?),
        ("skew", [x, y]) => format!("matrix(1 {} {} 1 0 0)", tan(y)?, tan(x)?),
        ("matrix", [_, _, _, _, _, _]) if arguments.iter().all(|text| text.parse::<f64>().is_ok()) => {
            format!("matrix({})", arguments.join(" "))
        }
        _ => return None,
    })
}

fn pixels(length: Length, whole: Option<f32>) -> Option<f64> {
    let unit = match length.unit {
        LengthUnit::None | LengthUnit::Px => 1.0,
        LengthUnit::Percent => f64::from(whole?) / 100.0,
        LengthUnit::In => 96.0,
        LengthUnit::Cm => 96.0 / 2.54,
        LengthUnit::Mm => 96.0 / 25.4,
        LengthUnit::Pt => 96.0 / 72.0,
        LengthUnit::Pc => 16.0,
        _ => return None,
    };
    Some(length.number * unit)
}
