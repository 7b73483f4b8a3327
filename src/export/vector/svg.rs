//! Animated SVG, in SMIL: the one way to morph a path that every browser plays inside an `<img>`.

use std::collections::BTreeMap;

use super::parts::{Fixed, Part, Property};
use super::reduce::{Ease, Key};
use super::shapes;
use super::smil::{Animatable, Smil};
use super::tracks::{Animated, Tracks};
use crate::color::Rgb;
use crate::draw::stroke::Stroke;
use crate::draw::svg::markup::{Bounds, Document, Id, Joins, PathData, fine, length, put};
use crate::draw::svg::{write_gradient, write_label, write_scene};
use crate::engine::{Source, UNITS};
use crate::job::{Animation, Vector};
use crate::math::Point;
use crate::time::Time;

/// The still shows unless SMIL hides it, and the style brings it back for those who ask for less motion.
pub fn write(tracks: &Tracks, vector: &Vector, animation: &Animation) -> String {
    let mut svg = Document::open(&animation.canvas);
    let (still, moving) = (svg.new_id(), svg.new_id());
    put!(
        svg,
        "<style>@media(prefers-reduced-motion:reduce){{#{still}{{display:inline!important}}#{moving}{{display:none!important}}}}</style>"
    );
    put!(svg, r#"<g id="{still}"><set attributeName="display" to="none"/>"#);
    write_scene(&mut svg, &animation.scene(vector.poster().into()));
    put!(svg, r#"</g><g id="{moving}" display="none"><set attributeName="display" to="inline"/>"#);

    let mut writer = Writer {
        svg,
        tracks,
        smil: Smil { length: vector.reel.schedule.length(), is_looped: vector.reel.stage.looped },
        gradients: BTreeMap::new(),
    };
    writer.figure(vector.has_true_holes());
    writer.parts(|part| matches!(part, Part::Label(..)));
    put!(writer.svg, "</g>");
    writer.svg.close()
}

struct Writer<'a> {
    svg: Document,
    tracks: &'a Tracks,
    smil: Smil,
    gradients: BTreeMap<Source, Id>,
}

impl Writer<'_> {
    fn figure(&mut self, has_true_holes: bool) {
        let is_behind = |part: &Part| matches!(part, Part::ArcBehind(..) | Part::DotBehind(_));
        let is_eye = |part: &Part| matches!(part, Part::Eye(_));
        let (Some(figure), Some(body)) = (self.tracks.0.get(&Part::Figure), self.tracks.0.get(&Part::Body))
        else {
            return;
        };
        let [position, scale, rotation] = transforms(figure);
        self.smil.open(&mut self.svg, "g", "", &[position, rotation, scale]);
        let everywhere = Bounds(Point::ORIGIN, Point::ORIGIN).padded(2.0 * UNITS);
        let open_mask = |writer: &mut Self| {
            let id = writer.svg.new_id();
            put!(writer.svg, r#"<mask id="{id}" maskUnits="userSpaceOnUse" {everywhere}>"#);
            id
        };

        // A true hole must not show what is behind the body, so that is cut away first.
        if has_true_holes && self.tracks.within(is_behind).next().is_some() {
            let mask = open_mask(self);
            put!(self.svg, r##"<rect {everywhere} fill="#fff"/>"##);
            self.silhouette(body, "#000", "#fff");
            put!(self.svg, r#"</mask><g mask="url(#{mask})">"#);
        } else {
            put!(self.svg, "<g>");
        }
        self.parts(is_behind);
        put!(self.svg, "</g>");

        let mask = open_mask(self);
        self.silhouette(body, "#fff", "#000");
        self.parts(|part| has_true_holes && is_eye(part));
        put!(self.svg, r#"</mask><g mask="url(#{mask})">"#);
        self.smil.element(&mut self.svg, "rect", &format!(" {everywhere}"), &paint(body));
        self.parts(|part| !has_true_holes && is_eye(part));
        put!(self.svg, "</g>");
        self.parts(|part| matches!(part, Part::Dot(_) | Part::Badge | Part::Arc(..)));
        put!(self.svg, "</g>");
    }

    fn silhouette(&mut self, body: &Animated, fill: &str, notch_fill: &str) {
        let form = Animatable {
            name: "d",
            keys: body.keys(Property::Form),
            text: |radii| PathData(&shapes::body(radii), Joins::Smooth).to_string(),
        };
        let [position, scale, rotation] = transforms(body);
        self.smil.element(
            &mut self.svg,
            "path",
            &format!(r#" fill="{fill}""#),
            &[form, position, scale, rotation],
        );
        if let Some(notch) = self.tracks.0.get(&Part::Notch) {
            self.smil.element(
                &mut self.svg,
                "circle",
                &format!(r#" r="{UNITS}" fill="{notch_fill}""#),
                &placed_and_painted(notch),
            );
        }
    }

    fn parts(&mut self, belongs: impl Fn(&Part) -> bool) {
        for (_, animated) in self.tracks.within(belongs) {
            let mut properties = placed_and_painted(animated);
            match &animated.fixed {
                Some(Fixed::Stroke(stroke)) => self.arc(stroke, animated),
                Some(Fixed::Spot(spot)) if spot.tip.is_none() => {
                    self.smil.element(&mut self.svg, "circle", &format!(r#" r="{UNITS}""#), &properties)
                }
                Some(Fixed::Spot(spot)) => self.smil.element(
                    &mut self.svg,
                    "path",
                    &format!(r#" d="{}""#, PathData(&shapes::spot(spot), Joins::Shortest)),
                    &properties,
                ),
                Some(Fixed::Label(label)) => {
                    self.smil.open(&mut self.svg, "g", "", &properties);
                    write_label(&mut self.svg, label);
                    put!(self.svg, "</g>");
                }
                None => {
                    let text =
                        |form: &[f64]| PathData(&shapes::eye(form), Joins::CornersAndSides).to_string();
                    properties.push(Animatable { name: "d", keys: animated.keys(Property::Form), text });
                    // An eye with no colour is a hole in a mask, whatever fill the page would hand down.
                    self.smil.element(
                        &mut self.svg,
                        "path",
                        if animated.keys(Property::Color).is_empty() { r##" fill="#000""## } else { "" },
                        &properties,
                    );
                }
            }
        }
    }

    /// One dash of a half ellipse. The dash before it, which has no length, is pushed off the path's start.
    fn arc(&mut self, stroke: &Stroke, animated: &Animated) {
        let arc = &stroke.arc;
        let gradient =
            *self.gradients.entry(arc.source).or_insert_with(|| write_gradient(&mut self.svg, arc));
        let path = PathData(&shapes::half_ellipse(stroke), Joins::Shortest).to_string();
        let look = format!(
            r#" d="{}" pathLength="100" stroke="url(#{gradient})" stroke-width="{}""#,
            path.trim_end_matches('z'),
            length(arc.width)
        );
        let dashes = |trim: &[f64]| {
            format!("0 {} {} 200", length(trim[0] + 9.0), length((trim[1] - trim[0]).max(0.01)))
        };
        let tilt = [Key { time: Time::ZERO, value: vec![arc.tilt], ease: Ease::LINEAR }];
        let mut properties = placed_and_painted(animated);
        properties.push(Animatable {
            name: "stroke-dasharray",
            keys: animated.keys(Property::Trim),
            text: dashes,
        });
        properties.push(Animatable { name: "rotate", keys: &tilt, text: |angle| fine(angle[0]).to_string() });
        self.smil.element(
            &mut self.svg,
            "path",
            &format!(r#"{look} fill="none" stroke-linecap="round" stroke-dashoffset="9""#),
            &properties,
        );
    }
}

fn transforms(animated: &Animated) -> [Animatable<'_>; 3] {
    [
        Animatable {
            name: "translate",
            keys: animated.keys(Property::Position),
            text: |at| format!("{} {}", length(at[0]), length(at[1])),
        },
        Animatable {
            name: "scale",
            keys: animated.keys(Property::Scale),
            text: |by| format!("{} {}", fine(by[0]), fine(by[1])),
        },
        Animatable {
            name: "rotate",
            keys: animated.keys(Property::Rotation),
            text: |angle| length(angle[0]).to_string(),
        },
    ]
}

fn paint(animated: &Animated) -> [Animatable<'_>; 2] {
    [
        Animatable {
            name: "fill",
            keys: animated.keys(Property::Color),
            text: |rgb| Rgb::from_channels([rgb[0], rgb[1], rgb[2]]).to_string(),
        },
        Animatable {
            name: "opacity",
            keys: animated.keys(Property::Opacity),
            text: |opacity| fine(opacity[0]).to_string(),
        },
    ]
}

fn placed_and_painted(animated: &Animated) -> Vec<Animatable<'_>> {
    transforms(animated).into_iter().chain(paint(animated)).collect()
}
