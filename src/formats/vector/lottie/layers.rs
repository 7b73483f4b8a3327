//! Sorts parts into layers, and writes the file.

use std::collections::BTreeMap;
use std::io::{self, BufWriter, Write};

use super::document::{Asset, Content, Document, Keep, Layer, Shape, Slot, Transform, matted, numbered};
use super::keys::{Clock, fixed, keyed};
use super::values::{Number, color, number, pair, scale};
use super::{groups, markers};
use crate::draw::{Canvas, contour};
use crate::engine::Side;
use crate::formats::format::{Defaults, Encoder, Facts, Holds};
use crate::formats::vector::parts::{Part, Property};
use crate::formats::vector::plan::check_vector;
use crate::formats::vector::reel::Reel;
use crate::formats::vector::tracks::Tracks;
use crate::math::{Point, point};

pub const LOTTIE: Facts = Facts {
    id: "lottie",
    extensions: &["json"],
    summary: "Lottie, with a marker for each block or animation, for web and mobile apps",
    defaults: Defaults { holds: Holds::OneOrASet, ..Defaults::LOOPED },
    options: &["tolerance"],
    check: check_vector,
    encoder: Encoder::Keys(|frames, out| {
        write(&Reel::new(frames).map_err(io::Error::other)?, &frames.animation().canvas, false, out)
    }),
};

/// A precomposition clips at its edges and has its origin in a corner, so the avatar is drawn this far in.
const MARGIN: f64 = 200.0;

pub const BODY_SLOT: &str = "body";
pub const EYES_SLOT: &str = "eyes";
const GAZE_SLOT: &str = "gaze";
const SQUASH_SLOT: &str = "squash";

pub fn write(reel: &Reel, canvas: &Canvas, has_slots: bool, out: &mut dyn Write) -> io::Result<()> {
    let clock = Clock::of(reel);
    let mut layers = Layers { tracks: &reel.tracks, clock, canvas, has_slots, assets: Vec::new() };
    let stack =
        [layers.labels(), Some(layers.figure(reel.takes[0].vector.has_true_holes())), layers.background()];
    let document = Document {
        version: "5.7.0",
        fps: Number::new(clock.fps, 6),
        start: 0,
        end: clock.frame(clock.length),
        width: canvas.size.width(),
        height: canvas.size.height(),
        is_3d: 0,
        markers: markers::of(reel, clock),
        slots: layers.slots(),
        assets: layers.assets,
        layers: numbered(stack.into_iter().flatten()),
    };
    // JSON comes a few bytes at a time, which is slow through a trait object.
    let mut out = BufWriter::new(out);
    serde_json::to_writer(&mut out, &document)?;
    out.write_all(b"\n")?;
    out.flush()
}

/// Sorts parts into layers. Lottie lists the top first.
struct Layers<'a> {
    tracks: &'a Tracks,
    clock: Clock,
    canvas: &'a Canvas,
    has_slots: bool,
    assets: Vec<Asset<'a>>,
}

impl<'a> Layers<'a> {
    fn labels(&self) -> Option<Layer<'a>> {
        self.of_parts(|part| matches!(part, Part::Label(..)), self.on_canvas())
    }

    fn background(&self) -> Option<Layer<'a>> {
        let background = self.canvas.background;
        let shapes = vec![
            groups::closed_path(&contour::rounded_box(self.canvas.corner() * 1.1, 0.0)),
            Shape::fill(fixed(color(&background.rgb().channels())), f64::from(background.alpha()) / 2.55),
        ];
        (background.alpha() > 0).then(|| Layer::new(self.clock, Content::Shapes { shapes }, self.on_canvas()))
    }

    fn figure(&mut self, has_true_holes: bool) -> Layer<'a> {
        let layer = |belongs| self.of_parts(belongs, Transform::fixed(point(MARGIN, MARGIN), 1.0));
        let front = layer(|part| matches!(part, Part::Dot(_) | Part::Badge | Part::Arc(..)));
        let eyes = self.of_parts(|part| matches!(part, Part::Eye(_)), self.gaze());
        let behind = layer(|part| matches!(part, Part::ArcBehind(..) | Part::DotBehind(_)));
        let body =
            matted(layer(|part| *part == Part::Body), Keep::Outside, layer(|part| *part == Part::Notch));
        self.assets.push(Asset { id: "body", layers: numbered(body) });

        let body = || Some(self.precomposed("body", Transform::identity()));
        let middle = if has_true_holes {
            [matted(body(), Keep::Outside, eyes), matted(behind, Keep::Outside, body())]
        } else {
            [matted(eyes, Keep::Inside, body()), body().into_iter().chain(behind).collect()]
        };
        let layers = numbered(front.into_iter().chain(middle.into_iter().flatten()));
        self.assets.push(Asset { id: "avatar", layers });
        if !self.has_slots {
            return self.precomposed("avatar", self.placement());
        }
        let middle = || fixed(pair(point(MARGIN, MARGIN)));
        let scale = fixed(scale(1.0, 1.0)).in_slot(Some(SQUASH_SLOT));
        let squashed = self.precomposed(
            "avatar",
            Transform { anchor: middle(), position: middle(), scale, ..Transform::identity() },
        );
        self.assets.push(Asset { id: "squashed", layers: numbered([squashed]) });
        self.precomposed("squashed", self.placement())
    }

    /// Places the eyes. As a slot, their position is 0 at rest, so it is the anchor that takes them to the middle.
    fn gaze(&self) -> Transform<'a> {
        if !self.has_slots {
            return Transform::fixed(point(MARGIN, MARGIN), 1.0);
        }
        let position = fixed(pair(Point::ORIGIN)).in_slot(Some(GAZE_SLOT));
        Transform { anchor: fixed(pair(point(-MARGIN, -MARGIN))), position, ..Transform::identity() }
    }

    fn color_slot(&self, part: &Part) -> Option<&'static str> {
        match part {
            _ if !self.has_slots => None,
            Part::Body | Part::Dot(_) | Part::DotBehind(_) => Some(BODY_SLOT),
            Part::Eye(_) => Some(EYES_SLOT),
            _ => None,
        }
    }

    fn slots(&self) -> BTreeMap<&'static str, Slot<'a>> {
        let colors =
            [Part::Body, Part::Eye(Side::Left), Part::Eye(Side::Right)].into_iter().filter_map(|part| {
                Some((self.color_slot(&part)?, groups::colors(self.tracks.0.get(&part)?, self.clock)))
            });
        let vectors = [(GAZE_SLOT, fixed(pair(Point::ORIGIN))), (SQUASH_SLOT, fixed(scale(1.0, 1.0)))];
        colors.chain(vectors).filter(|_| self.has_slots).map(|(name, value)| (name, Slot { value })).collect()
    }

    /// Takes the figure's precomposition to pixels.
    fn placement(&self) -> Transform<'a> {
        let rest = Transform { anchor: fixed(pair(point(MARGIN, MARGIN))), ..Transform::identity() };
        let Some(figure) = self.tracks.0.get(&Part::Figure) else { return rest };
        let (to_pixels, zoom) = (self.canvas.units_to_pixels(), self.canvas.pixels_per_unit());
        let [positions, scales, angles] =
            [Property::Position, Property::Scale, Property::Rotation].map(|property| figure.keys(property));
        Transform {
            position: keyed(self.clock, positions, move |at| pair(to_pixels.apply(point(at[0], at[1])))),
            scale: keyed(self.clock, scales, move |by| scale(by[0] * zoom, by[1] * zoom)),
            rotation: keyed(self.clock, angles, |angle| number(angle[0], 2)),
            ..rest
        }
    }

    fn on_canvas(&self) -> Transform<'a> {
        Transform::fixed(self.canvas.units_to_pixels().origin, self.canvas.pixels_per_unit())
    }

    fn precomposed(&self, asset: &'static str, transform: Transform<'a>) -> Layer<'a> {
        let side = Number::new(2.0 * MARGIN, 0);
        Layer::new(self.clock, Content::Precomposition { asset, w: side, h: side }, transform)
    }

    fn of_parts(&self, belongs: fn(&Part) -> bool, transform: Transform<'a>) -> Option<Layer<'a>> {
        let (parts, washes) = (self.tracks.within(belongs).rev(), self.tracks.washes());
        let shapes: Vec<_> = parts
            .map(|(part, animated)| {
                groups::of_part(part, animated, self.clock, self.color_slot(part), &washes)
            })
            .collect();
        (!shapes.is_empty()).then(|| Layer::new(self.clock, Content::Shapes { shapes }, transform))
    }
}
