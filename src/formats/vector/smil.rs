//! Writes an SVG element whose attributes and transform follow keys.

use super::reduce::{Ease, Key};
use crate::draw::svg::markup::{Document, fine, put};
use crate::math::round_to;
use crate::time::Time;

/// The one clock that every animation in a file runs on.
pub struct Smil {
    pub length: Time,
    pub is_looped: bool,
}

/// An attribute, or one step of the transform, with how to write its value.
pub struct Animatable<'a> {
    pub name: &'static str,
    pub keys: &'a [Key],
    pub text: fn(&[f64]) -> String,
}

const TRANSFORMS: [&str; 3] = ["translate", "scale", "rotate"];

impl Smil {
    /// It has an id, or SVGO would bake a transform that holds still into its outline, under those that move.
    pub fn path(&self, svg: &mut Document, attributes: &str, properties: &[Animatable]) {
        let id = svg.new_id();
        self.element(svg, "path", &format!(r#" id="{id}"{attributes}"#), properties);
    }

    pub fn element(&self, svg: &mut Document, tag: &str, attributes: &str, properties: &[Animatable]) {
        self.open(svg, tag, attributes, properties);
        put!(svg, "</{tag}>");
    }

    /// What holds still is an attribute. Transforms add up in order, so those after one that moves are animations too.
    pub fn open(&self, svg: &mut Document, tag: &str, attributes: &str, properties: &[Animatable]) {
        let says_something = |property: &&Animatable| match (property.name, property.keys) {
            (_, []) => false,
            ("opacity" | "scale", [only]) => only.value.iter().any(|&value| fine(value) != fine(1.0)),
            ("translate" | "rotate", [only]) => only.value.iter().any(|&value| fine(value) != fine(0.0)),
            _ => true,
        };
        let (steps, plain): (Vec<_>, Vec<_>) = properties
            .iter()
            .filter(says_something)
            .partition(|property| TRANSFORMS.contains(&property.name));
        let (still_steps, moving_steps) =
            steps.split_at(steps.iter().take_while(|step| step.keys.len() == 1).count());
        let first = |property: &Animatable| (property.text)(&property.keys[0].value);

        put!(svg, "<{tag}{attributes}");
        // SVGO deletes a path that has no `d` of its own.
        for property in plain.iter().filter(|property| property.keys.len() == 1 || property.name == "d") {
            put!(svg, r#" {}="{}""#, property.name, first(property));
        }
        if !still_steps.is_empty() {
            put!(
                svg,
                r#" transform="{}""#,
                still_steps.iter().map(|step| format!("{}({})", step.name, first(step))).collect::<String>()
            );
        }
        put!(svg, ">");
        for property in plain.iter().filter(|property| property.keys.len() > 1) {
            put!(svg, r#"<animate attributeName="{}""#, property.name);
            self.timing(svg, property);
        }
        for step in moving_steps {
            put!(svg, r#"<animateTransform attributeName="transform" additive="sum" type="{}""#, step.name);
            self.timing(svg, step);
        }
    }

    /// SMIL wants keys at the very start and end, so the first and last are held out to there.
    fn timing(&self, svg: &mut Document, Animatable { keys, text, .. }: &Animatable) {
        let decimals = (self.length.nanos().max(1).ilog10().saturating_sub(4)).clamp(3, 9);
        let share = |time: Time| round_to(time.fraction_of(self.length), decimals);
        let opening =
            keys.first().filter(|first| share(first.time) > 0.0).map(|first| (0.0, first, Ease::LINEAR));
        let closing = keys.last().filter(|last| share(last.time) < 1.0).map(|last| (1.0, last, Ease::LINEAR));
        let rows = || {
            opening.into_iter().chain(keys.iter().map(|key| (share(key.time), key, key.ease))).chain(closing)
        };
        let ending = if self.is_looped { r#"repeatCount="indefinite""# } else { r#"fill="freeze""# };
        put!(svg, r#" dur="{}" {ending}"#, self.length);
        write_list(svg, "keyTimes", rows().map(|(share, ..)| share.to_string().replacen("0.", ".", 1)));
        let eases = || rows().zip(rows().skip(1)).map(|((.., ease), _)| ease);
        if eases().any(|ease| ease != Ease::LINEAR) {
            let spline = |ease: Ease| {
                if ease == Ease::LINEAR {
                    "0 0 1 1".into()
                } else {
                    format!(".333 {} .667 {}", fine(ease.0[0]), fine(ease.0[1]))
                }
            };
            put!(svg, r#" calcMode="spline""#);
            write_list(svg, "keySplines", eases().map(spline));
        }
        write_list(svg, "values", rows().map(|(_, key, _)| text(&key.value)));
        put!(svg, "/>");
    }
}

fn write_list(svg: &mut Document, attribute: &str, items: impl Iterator<Item = String>) {
    put!(svg, r#" {attribute}=""#);
    for (index, item) in items.enumerate() {
        put!(svg, "{}{item}", if index == 0 { "" } else { ";" });
    }
    put!(svg, r#"""#);
}
