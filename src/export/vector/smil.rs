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
        for property in plain.iter().filter(|property| property.keys.len() == 1) {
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
        let mut rows: Vec<_> = keys.iter().map(|key| (share(key.time), text(&key.value), key.ease)).collect();
        if rows[0].0 > 0.0 {
            rows.insert(0, (0.0, rows[0].1.clone(), Ease::LINEAR));
        }
        if let Some(last) = rows.last().filter(|last| last.0 < 1.0) {
            rows.push((1.0, last.1.clone(), Ease::LINEAR));
        }
        let join = |texts: Vec<String>| texts.join(";");
        let times = join(rows.iter().map(|(share, ..)| share.to_string().replacen("0.", ".", 1)).collect());
        put!(
            svg,
            r#" dur="{}" {} keyTimes="{times}""#,
            self.length,
            if self.is_looped { r#"repeatCount="indefinite""# } else { r#"fill="freeze""# }
        );
        let eases = || rows[..rows.len() - 1].iter().map(|&(.., ease)| ease);
        if eases().any(|ease| ease != Ease::LINEAR) {
            let spline = |ease: Ease| {
                if ease == Ease::LINEAR {
                    "0 0 1 1".into()
                } else {
                    format!(".333 {} .667 {}", fine(ease.0[0]), fine(ease.0[1]))
                }
            };
            put!(svg, r#" calcMode="spline" keySplines="{}""#, join(eases().map(spline).collect()));
        }
        put!(svg, r#" values="{}"/>"#, join(rows.into_iter().map(|(_, value, _)| value).collect()));
    }
}
