//! Animated SVG, in SMIL: the one way to morph a path that every browser plays inside an `<img>`.

use std::collections::BTreeMap;
use std::io::{self, Write};

use super::parts::{Fixed, Part, Property};
use super::plan::{Vector, check_vector};
use super::reduce::{Ease, Key};
use super::shapes::{self, CAPSULE_NUMBERS};
use super::smil::{Animatable, Smil};
use super::tracks::{Animated, Tracks};
use crate::color::Rgb;
use crate::draw::scene::Spot;
use crate::draw::stroke::Stroke;
use crate::draw::svg::markup::{Bounds, Document, Id, Joins, Masked, PathData, fine, length, put};
use crate::draw::svg::paint::define;
use crate::draw::svg::{Gradient, open_stand_in, write_gradient, write_label, write_scene};
use crate::engine::{MarkId, UNITS};
use crate::formats::format::{Defaults, Encoder, Facts};
use crate::formats::frames::Frames;
use crate::math::Affine;
use crate::math::Point;
use crate::time::Time;

const EVERYWHERE: Bounds =
    Bounds(Point { x: -2.0 * UNITS, y: -2.0 * UNITS }, Point { x: 2.0 * UNITS, y: 2.0 * UNITS });

pub const ANIMATED_SVG: Facts = Facts {
    id: "animated-svg",
    extensions: &["svg"],
    summary: "one SVG that plays itself, at any size and rate",
    defaults: Defaults::LOOPED,
    options: &["tolerance"],
    check: check_vector,
    encoder: Encoder::Keys(write),
};

/// The still shows unless SMIL hides it, and the style brings it back for those who ask for less motion.
fn write(frames: &Frames, out: &mut dyn Write) -> io::Result<()> {
    let (animation, vector) =
        (frames.animation(), &Vector::new(frames.export.first(), frames.export).map_err(io::Error::other)?);
    let tracks = &Tracks::new(animation, vector);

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
        smil: Smil { length: vector.sequence.schedule.length(), is_looped: vector.sequence.style.looped },
        gradients: BTreeMap::new(),
        washes: Vec::new(),
    };
    writer.define_washes(animation.frame(vector.range.from()).color);
    writer.figure(vector.has_true_holes());
    writer.parts(|part| matches!(part, Part::Label(..)));
    put!(writer.svg, "</g>");
    writer.svg.close_into(out)
}

struct Writer<'a> {
    svg: Document,
    tracks: &'a Tracks,
    smil: Smil,
    gradients: BTreeMap<MarkId, Gradient>,
    /// The `fill` of each of the body's gradients, with its opacity.
    washes: Vec<(String, &'a [Key])>,
}

impl Writer<'_> {
    fn define_washes(&mut self, color: Rgb) {
        for (gradient, opacities) in self.tracks.washes().0 {
            let fill = format!(r#" fill="{}""#, define(&mut self.svg, gradient, color, Affine::IDENTITY));
            self.washes.push((fill, opacities));
        }
    }

    /// Draws a shape again in each gradient.
    fn wash(&mut self, shape: Id) {
        for (fill, keys) in &self.washes {
            let opacity = Animatable { name: "opacity", keys, text: |opacity| fine(opacity[0]).to_string() };
            self.smil.element(&mut self.svg, "use", &format!(r##" href="#{shape}"{fill}"##), &[opacity]);
        }
    }

    fn washed_dot(&mut self, name: &str, spot: &Spot, animated: &Animated) {
        let (id, outline) = (self.svg.new_id(), PathData(&shapes::spot(spot), Joins::Shortest).to_string());
        self.smil.open(&mut self.svg, "g", name, &placed_and_painted(animated));
        put!(self.svg, r#"<path id="{id}" d="{outline}"/>"#);
        self.wash(id);
        put!(self.svg, "</g>");
    }

    fn figure(&mut self, has_true_holes: bool) {
        let is_behind = |part: &Part| matches!(part, Part::ArcBehind(..) | Part::DotBehind(_));
        let is_eye = |part: &Part| matches!(part, Part::Eye(_));
        let (Some(figure), Some(body)) = (self.tracks.0.get(&Part::Figure), self.tracks.0.get(&Part::Body))
        else {
            return;
        };
        let [position, scale, rotation] = transforms(figure);
        self.smil.open(&mut self.svg, "g", &named(&Part::Figure), &[position, rotation, scale]);
        let (outline, eyes) = (self.svg.new_id(), self.svg.new_id());

        // A true hole must not show what is behind the body, so that is cut away first.
        if has_true_holes && self.tracks.within(is_behind).next().is_some() {
            self.open_masked(|writer| {
                put!(writer.svg, r##"<rect {EVERYWHERE} fill="#fff"/><use href="#{outline}" fill="#000"/>"##);
                writer.notch("#fff");
            });
        } else {
            put!(self.svg, "<g>");
        }
        self.parts(is_behind);
        put!(self.svg, "</g>");

        // Masks only take away, as in a still, so the body keeps its shape where they are lost.
        if has_true_holes || self.tracks.0.contains_key(&Part::Notch) {
            self.open_masked(|writer| {
                put!(writer.svg, r##"<rect {EVERYWHERE} fill="#fff"/>"##);
                writer.notch("#000");
                if has_true_holes {
                    put!(writer.svg, r##"<use href="#{eyes}" fill="#000"/>"##);
                }
            });
        } else {
            put!(self.svg, "<g>");
        }
        self.body(body, outline);
        match body.keys(Property::Color).first().filter(|_| has_true_holes) {
            Some(first) => open_stand_in(&mut self.svg, rgb(&first.value)),
            None => self.open_masked(|writer| put!(writer.svg, r##"<use href="#{outline}" fill="#fff"/>"##)),
        }
        put!(self.svg, r#"<g id="{eyes}">"#);
        self.parts(is_eye);
        put!(self.svg, "</g></g></g>");
        self.parts(|part| matches!(part, Part::Dot(_) | Part::Badge | Part::Arc(..)));
        put!(self.svg, "</g>");
    }

    /// Opens a group, under a mask of what `content` writes.
    fn open_masked(&mut self, content: impl FnOnce(&mut Self)) {
        let mask = self.svg.new_id();
        put!(self.svg, r#"<mask id="{mask}" maskUnits="userSpaceOnUse" {EVERYWHERE}>"#);
        content(self);
        put!(self.svg, "</mask><g{}>", Masked(mask));
    }

    /// The colour is on a group round the outline, so that masks can use that in their own.
    fn body(&mut self, body: &Animated, outline: Id) {
        let form = Animatable {
            name: "d",
            keys: body.keys(Property::Form),
            text: |radii| PathData(&shapes::body(radii), Joins::Smooth).to_string(),
        };
        let [position, scale, rotation] = transforms(body);
        self.smil.open(&mut self.svg, "g", &named(&Part::Body), &paint(body));
        self.smil.element(
            &mut self.svg,
            "path",
            &format!(r#" id="{outline}""#),
            &[form, position, scale, rotation],
        );
        self.wash(outline);
        put!(self.svg, "</g>");
    }

    fn notch(&mut self, fill: &str) {
        if let Some(notch) = self.tracks.0.get(&Part::Notch) {
            let attributes = format!(r#"{} r="{UNITS}" fill="{fill}""#, named(&Part::Notch));
            self.smil.element(&mut self.svg, "circle", &attributes, &placed_and_painted(notch));
        }
    }

    fn parts(&mut self, belongs: impl Fn(&Part) -> bool) {
        for (part, animated) in self.tracks.within(belongs) {
            let (name, mut properties) = (&named(part), placed_and_painted(animated));
            match &animated.fixed {
                Some(Fixed::Stroke(stroke)) => self.arc(name, stroke, animated),
                Some(Fixed::Spot(spot)) if spot.source.is_some() && !self.washes.is_empty() => {
                    self.washed_dot(name, spot, animated)
                }
                Some(Fixed::Spot(spot)) if spot.tip.is_none() => {
                    self.smil.element(&mut self.svg, "circle", &format!(r#"{name} r="{UNITS}""#), &properties)
                }
                Some(Fixed::Spot(spot)) => self.smil.path(
                    &mut self.svg,
                    &format!(r#"{name} d="{}""#, PathData(&shapes::spot(spot), Joins::Shortest)),
                    &properties,
                ),
                Some(Fixed::Label(label)) => {
                    self.smil.open(&mut self.svg, "g", name, &properties);
                    write_label(&mut self.svg, label);
                    put!(self.svg, "</g>");
                }
                None => {
                    let text = |form: &[f64]| {
                        let joins =
                            if form.len() > CAPSULE_NUMBERS { Joins::Curves } else { Joins::CornersAndSides };
                        PathData(&shapes::eye(form), joins).to_string()
                    };
                    properties.push(Animatable { name: "d", keys: animated.keys(Property::Form), text });
                    self.smil.path(&mut self.svg, name, &properties);
                }
            }
        }
    }

    /// One dash of a half ellipse. The dash before it, which has no length, is pushed off the path's start.
    fn arc(&mut self, name: &str, stroke: &Stroke, animated: &Animated) {
        let arc = &stroke.arc;
        let paint = match arc.has_the_bodys_color {
            true => String::new(),
            false => format!(
                r#" stroke="{}""#,
                self.gradients.entry(arc.source).or_insert_with(|| write_gradient(&mut self.svg, arc))
            ),
        };
        let path = PathData(&shapes::half_ellipse(stroke), Joins::Shortest).to_string();
        let look = format!(
            r#" d="{}" pathLength="100"{paint} stroke-width="{}""#,
            path.trim_end_matches('z'),
            length(arc.width)
        );
        let dashes = |trim: &[f64]| {
            format!("0 {} {} 200", length(trim[0] + 9.0), length((trim[1] - trim[0]).max(0.01)))
        };
        let tilt = [Key { time: Time::ZERO, value: [arc.tilt].into(), ease: Ease::LINEAR }];
        let mut properties = placed_and_painted(animated);
        properties
            .iter_mut()
            .filter(|property| property.name == "fill")
            .for_each(|color| color.name = "stroke");
        properties.push(Animatable {
            name: "stroke-dasharray",
            keys: animated.keys(Property::Trim),
            text: dashes,
        });
        properties.push(Animatable { name: "rotate", keys: &tilt, text: |angle| fine(angle[0]).to_string() });
        self.smil.path(
            &mut self.svg,
            &format!(r#"{name}{look} fill="none" stroke-linecap="round" stroke-dashoffset="9""#),
            &properties,
        );
    }
}

/// A class could pick up a page's styles.
fn named(part: &Part) -> String {
    format!(r#" data-part="{}""#, part.name())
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
            text: |levels| rgb(levels).to_string(),
        },
        Animatable {
            name: "opacity",
            keys: animated.keys(Property::Opacity),
            text: |opacity| fine(opacity[0]).to_string(),
        },
    ]
}

fn rgb(levels: &[f64]) -> Rgb {
    Rgb::from_channels([levels[0], levels[1], levels[2]])
}

fn placed_and_painted(animated: &Animated) -> Vec<Animatable<'_>> {
    transforms(animated).into_iter().chain(paint(animated)).collect()
}
