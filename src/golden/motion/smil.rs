//! Reads animated SVG.

use std::collections::BTreeMap;

use roxmltree::{Document, Node};

use super::element::{Element, Motion};
use super::track::{Key, Track, Value};
use crate::limits;
use crate::playback::Ease;

/// `None` for an SVG in which nothing moves.
pub fn read(text: &str) -> Option<Motion> {
    let document = text.contains("<animate").then(|| Document::parse(text).ok())??;
    let svg = document.root_element();
    let timed = svg.descendants().find(|node| node.has_attribute("dur"))?;
    let side = |name| svg.attribute(name)?.parse().ok();
    Some(Motion {
        size: [side("width")?, side("height")?],
        seconds: seconds(timed)?,
        repeats: timed.has_attribute("repeatCount"),
        root: Element::new("g", children(svg, 0)?),
        view_box: svg.attribute("viewBox")?.into(),
        markers: Vec::new(),
        extras: BTreeMap::new(),
    })
}

fn seconds(animation: Node) -> Option<f64> {
    animation.attribute("dur")?.trim_end_matches('s').parse().ok()
}

fn is_an_animation(node: &Node) -> bool {
    matches!(node.tag_name().name(), "animate" | "animateTransform" | "set")
}

fn children(parent: Node, depth: usize) -> Option<Vec<Element>> {
    limits::SVG_DEPTH.check(depth).ok()?;
    let drawn = parent.children().filter(|node| node.is_element() && !is_an_animation(node));
    drawn.map(|node| element(node, depth)).collect()
}

fn element(node: Node, depth: usize) -> Option<Element> {
    let mut element = Element::new(node.tag_name().name(), children(node, depth + 1)?);
    for attribute in node.attributes() {
        match (attribute.name(), attribute.value()) {
            ("data-part", name) => element.part = Some(name.into()),
            ("transform", steps) => {
                for (function, numbers) in steps.split(')').filter_map(|step| step.split_once('(')) {
                    element = element.with(function.trim(), Value::parse(numbers));
                }
            }
            (name, text)
                if matches!(name, "id" | "href" | "style" | "aria-label") || text.starts_with("url(") =>
            {
                element = element.with_text(name, text);
            }
            (name, text) => element = element.with(name, Value::parse(text)),
        }
    }
    for animation in node.children().filter(is_an_animation) {
        let name = animation.attribute("attributeName")?;
        element.attributes.retain(|(known, _)| known != name);
        let track =
            animation.attribute("to").map_or_else(|| track(animation), |to| Some(Value::text(to).into()))?;
        element = element.with(animation.attribute("type").unwrap_or(name), track);
    }
    Some(element)
}

fn track(animation: Node) -> Option<Track> {
    let (list, length) =
        (|name| animation.attribute(name).into_iter().flat_map(|list| list.split(';')), seconds(animation)?);
    let mut eases = list("keySplines")
        .map(|spline| Value::parse(spline).numbers.try_into().map_or(Ease::Linear, Ease::Bezier));
    let key = |(share, value): (&str, &str)| {
        Some(Key {
            seconds: share.parse::<f64>().ok()? * length,
            value: Value::parse(value),
            ease: eases.next().unwrap_or_default(),
        })
    };
    list("keyTimes").zip(list("values")).map(key).collect::<Option<_>>().map(Track)
}
