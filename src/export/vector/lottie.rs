//! Lottie, with only what plays alike on the web, iOS and Android: paths, gradient strokes, trims,
//! alpha mattes, precompositions and markers.

use rayon::prelude::*;
use serde_json::{Value, json};

use super::lottie_values::{
    bezier, color, fill, fixed, fixed_transform, group, matted, number, numbered, object, pair, path, scale,
};
use super::parts::{Fixed, Part, Property};
use super::reduce::{Ease, Key};
use super::shapes;
use super::tracks::{Animated, Tracks};
use crate::color::Rgb;
use crate::draw::Canvas;
use crate::draw::contour::{self, Contour};
use crate::draw::stroke::Stroke;
use crate::job::Vector;
use crate::math::{Point, point};
use crate::time::Time;

/// A precomposition clips at its edges and has its origin in a corner, so the avatar is drawn this far in.
const MARGIN: f64 = 200.0;
const PRECOMPOSITION: u8 = 0;
const SHAPE_LAYER: u8 = 4;
/// A matte keeps what it covers, or what it does not.
const INSIDE: u8 = 1;
const OUTSIDE: u8 = 2;

pub fn write(tracks: &Tracks, vector: &Vector, canvas: &Canvas) -> String {
    let mut writer = Writer {
        tracks,
        fps: vector.reel.schedule.fps().value(),
        length: vector.reel.schedule.length(),
        assets: Vec::new(),
    };
    let to_pixels = canvas.units_to_pixels();
    let on_canvas =
        |items| writer.shape_layer(items, fixed_transform(to_pixels.origin, canvas.pixels_per_unit()));
    let labels = on_canvas(writer.groups(|part| matches!(part, Part::Label(..))));
    let sheet = path(fixed(bezier(&contour::rounded_box(canvas.corner() * 1.1, 0.0), true)));
    let ground =
        fill(fixed(color(&canvas.background.rgb().channels())), f64::from(canvas.background.alpha()) / 2.55);
    let background = on_canvas(if canvas.background.alpha() > 0 { vec![sheet, ground] } else { Vec::new() });
    let figure = writer.figure(vector.has_true_holes(), canvas);

    let chapters = vector.reel.stage.montage.chapters().into_iter().filter_map(|chapter| {
        let [start, end] = [chapter.start, chapter.end].map(|time| vector.output_time(time));
        (start < end).then(
            || json!({ "cm": chapter.name, "tm": writer.frame(start), "dr": writer.frame(end - start) }),
        )
    });
    let mut lottie = json!({
        "v": "5.7.0", "fr": number(writer.fps, 6), "ip": 0, "op": writer.frame(writer.length),
        "w": canvas.size.width(), "h": canvas.size.height(), "ddd": 0,
        "markers": chapters.collect::<Value>(),
    });
    (lottie["assets"], lottie["layers"]) =
        (writer.assets.into(), numbered([labels, Some(figure), background].into_iter().flatten()));
    serde_json::to_string(&lottie).unwrap_or_default() + "\n"
}

struct Writer<'a> {
    tracks: &'a Tracks,
    fps: f64,
    length: Time,
    assets: Vec<Value>,
}

impl Writer<'_> {
    /// Lottie lists the top first, and a matte just above what it cuts.
    fn figure(&mut self, has_true_holes: bool, canvas: &Canvas) -> Value {
        let layer = |writer: &Self, belongs: fn(&Part) -> bool| {
            writer.shape_layer(writer.groups(belongs), fixed_transform(point(MARGIN, MARGIN), 1.0))
        };
        let front = layer(self, |part| matches!(part, Part::Dot(_) | Part::Badge | Part::Arc(..)));
        let eyes = layer(self, |part| matches!(part, Part::Eye(_)));
        let behind = layer(self, |part| matches!(part, Part::ArcBehind(..) | Part::DotBehind(_)));
        let body = matted(
            layer(self, |part| *part == Part::Body),
            OUTSIDE,
            layer(self, |part| *part == Part::Notch),
        );
        let body = Some(self.precompose("body", body, fixed_transform(Point::ORIGIN, 1.0)));
        let middle = if has_true_holes {
            [matted(body.clone(), OUTSIDE, eyes), matted(behind, OUTSIDE, body)].concat()
        } else {
            [matted(eyes, INSIDE, body.clone()), body.into_iter().chain(behind).collect()].concat()
        };

        let (to_pixels, zoom) = (canvas.units_to_pixels(), canvas.pixels_per_unit());
        let mut placement = fixed_transform(Point::ORIGIN, 1.0);
        placement["a"] = fixed(pair(point(MARGIN, MARGIN)));
        if let Some(figure) = self.tracks.0.get(&Part::Figure) {
            placement["p"] =
                self.keyed(figure.keys(Property::Position), |at| pair(to_pixels.apply(point(at[0], at[1]))));
            placement["s"] = self.keyed(figure.keys(Property::Scale), |by| scale(by[0] * zoom, by[1] * zoom));
            placement["r"] = self.keyed(figure.keys(Property::Rotation), |angle| number(angle[0], 2));
        }
        self.precompose("avatar", front.into_iter().chain(middle).collect(), placement)
    }

    fn precompose(&mut self, id: &str, layers: Vec<Value>, transform: Value) -> Value {
        self.assets.push(object([("id", id.into()), ("layers", numbered(layers.into_iter()))]));
        let mut layer = self.layer(PRECOMPOSITION, transform);
        (layer["refId"], layer["w"], layer["h"]) =
            (id.into(), number(2.0 * MARGIN, 0), number(2.0 * MARGIN, 0));
        layer
    }

    /// It lasts past the end, so that a player which stops on the very last instant still shows it.
    fn layer(&self, kind: u8, transform: Value) -> Value {
        json!({ "ty": kind, "ip": 0, "op": number((self.length.seconds() * self.fps).ceil() + 1.0, 0), "st": 0, "sr": 1, "ks": transform })
    }

    fn shape_layer(&self, shapes: Vec<Value>, transform: Value) -> Option<Value> {
        (!shapes.is_empty()).then(|| {
            let mut layer = self.layer(SHAPE_LAYER, transform);
            layer["shapes"] = shapes.into();
            layer
        })
    }

    fn groups(&self, belongs: fn(&Part) -> bool) -> Vec<Value> {
        let parts: Vec<_> = self.tracks.within(belongs).rev().collect();
        parts.into_par_iter().map(|(part, animated)| self.part(part, animated)).collect()
    }

    fn part(&self, part: &Part, animated: &Animated) -> Value {
        let mut transform = fixed_transform(Point::ORIGIN, 1.0);
        let mut set = |name: &str, property, value: fn(&[f64]) -> Value| {
            if !animated.keys(property).is_empty() {
                transform[name] = self.keyed(animated.keys(property), value);
            }
        };
        set("p", Property::Position, |at| pair(point(at[0], at[1])));
        set("s", Property::Scale, |by| scale(by[0], by[1]));
        set("o", Property::Opacity, |opacity| number(100.0 * opacity[0], 1));

        let colors = animated.keys(Property::Color);
        let paint =
            fill(if colors.is_empty() { fixed(color(&[0.0; 3])) } else { self.keyed(colors, color) }, 100.0);
        let form = |outline: fn(&[f64]) -> Contour| {
            path(self.keyed(animated.keys(Property::Form), |form| bezier(&outline(form), true)))
        };
        let still = |outline: &Contour| path(fixed(bezier(outline, true)));
        let items = match (&animated.fixed, part) {
            (Some(Fixed::Stroke(stroke)), _) => {
                transform["r"] = fixed(number(stroke.arc.tilt, 4));
                self.arc(stroke, animated.keys(Property::Trim))
            }
            (Some(Fixed::Spot(spot)), _) => vec![still(&shapes::spot(spot)), paint],
            (Some(Fixed::Label(label)), _) => {
                let letters = label
                    .contours
                    .iter()
                    .map(|outline| still(&contour::moved(outline.clone(), label.placement)));
                letters.chain([fill(fixed(color(&label.color.channels())), 100.0)]).collect()
            }
            (None, Part::Body) => {
                // It turns before it breathes, and one Lottie transform would do those the other way round.
                let mut turn = fixed_transform(Point::ORIGIN, 1.0);
                turn["r"] = self.keyed(animated.keys(Property::Rotation), |angle| number(angle[0], 2));
                vec![group(vec![form(shapes::body), paint], turn)]
            }
            (None, Part::Eye(_)) => vec![form(shapes::eye), paint],
            (None, _) => vec![still(&shapes::ball()), paint],
        };
        group(items, transform)
    }

    fn arc(&self, stroke: &Stroke, trims: &[Key]) -> Vec<Value> {
        const ROUND: u8 = 2;
        let arc = &stroke.arc;
        let stop = |(offset, Rgb(levels)): (f64, Rgb)| {
            [offset].into_iter().chain(levels.map(|level| f64::from(level) / 255.0))
        };
        let stops: Value = [0.0, 0.5, 1.0]
            .into_iter()
            .zip(arc.colors)
            .flat_map(stop)
            .map(|value| number(value, 4))
            .collect();
        // An empty trim would lose its round ends.
        let (start, end) = (
            self.keyed(trims, |trim| number(trim[0].min(99.98), 2)),
            self.keyed(trims, |trim| number(trim[1].max(0.02), 2)),
        );
        vec![
            path(fixed(bezier(&shapes::half_ellipse(stroke), false))),
            json!({ "ty": "tm", "s": start, "e": end, "o": fixed(0.into()), "m": 1 }),
            json!({
                "ty": "gs", "t": 1, "g": { "p": 3, "k": fixed(stops) },
                "s": fixed(pair(point(-arc.radii[0], 0.0))), "e": fixed(pair(point(arc.radii[0], 0.0))),
                "o": fixed(100.into()), "w": fixed(number(arc.width, 2)), "lc": ROUND, "lj": ROUND,
            }),
        ]
    }

    fn frame(&self, time: Time) -> Value {
        number(time.seconds() * self.fps, 3)
    }

    fn keyed(&self, keys: &[Key], value: impl Fn(&[f64]) -> Value + Sync) -> Value {
        if let [only] = keys {
            return fixed(value(&only.value));
        }
        let key = |(index, key): (usize, &Key)| {
            let value = value(&key.value);
            let mut written = object([
                ("t", self.frame(key.time)),
                ("s", if value.is_array() { value } else { [value].into() }),
            ]);
            let handles = if key.ease == Ease::LINEAR {
                [[0.0; 2], [1.0; 2]]
            } else {
                [[0.333, key.ease.0[0]], [0.667, key.ease.0[1]]]
            };
            // Players divide by a segment's length, so one that has none is a hold.
            if keys.get(index + 1).is_some_and(|next| self.frame(next.time) == written["t"]) {
                written["h"] = 1.into();
            } else if index + 1 < keys.len() {
                [written["o"], written["i"]] =
                    handles.map(|[x, y]| json!({ "x": number(x, 3), "y": number(y, 3) }));
            }
            written
        };
        object([
            ("a", 1.into()),
            ("k", keys.par_iter().enumerate().with_min_len(16).map(key).collect::<Vec<_>>().into()),
        ])
    }
}
