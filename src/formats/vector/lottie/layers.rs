//! Sorts parts into layers, and writes the file.

use std::io::{self, BufWriter, Write};

use super::document::{Asset, Content, Document, Keep, Layer, Shape, Transform, matted, numbered};
use super::keys::{Clock, fixed, keyed};
use super::values::{Number, color, number, pair, scale};
use super::{groups, markers};
use crate::draw::{Canvas, contour};
use crate::formats::format::{Defaults, Encoder, Facts};
use crate::formats::frames::Frames;
use crate::formats::vector::parts::{Part, Property};
use crate::formats::vector::plan::{Vector, check_vector};
use crate::formats::vector::tracks::Tracks;
use crate::math::point;

pub const LOTTIE: Facts = Facts {
    id: "lottie",
    extensions: &["json"],
    summary: "Lottie, with a marker for each block, for web and mobile apps",
    defaults: Defaults::LOOPED,
    options: &["tolerance"],
    check: check_vector,
    encoder: Encoder::Keys(write),
};

/// A precomposition clips at its edges and has its origin in a corner, so the avatar is drawn this far in.
const MARGIN: f64 = 200.0;

fn write(frames: &Frames, out: &mut dyn Write) -> io::Result<()> {
    let (animation, vector) = (frames.animation(), &Vector::new(frames.export).map_err(io::Error::other)?);
    let tracks = &Tracks::new(animation, vector);
    let canvas = &animation.canvas;
    let clock =
        Clock { fps: vector.sequence.schedule.fps().value(), length: vector.sequence.schedule.length() };
    let mut layers = Layers { tracks, clock, canvas, assets: Vec::new() };
    let stack = [layers.labels(), Some(layers.figure(vector.has_true_holes())), layers.background()];
    let document = Document {
        version: "5.7.0",
        fps: Number::new(clock.fps, 6),
        start: 0,
        end: clock.frame(clock.length),
        width: canvas.size.width(),
        height: canvas.size.height(),
        is_3d: 0,
        markers: markers::of(vector, clock),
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
        let eyes = layer(|part| matches!(part, Part::Eye(_)));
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
        self.precomposed("avatar", self.placement())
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
        let parts = self.tracks.within(belongs).rev();
        let shapes: Vec<_> =
            parts.map(|(part, animated)| groups::of_part(part, animated, self.clock)).collect();
        (!shapes.is_empty()).then(|| Layer::new(self.clock, Content::Shapes { shapes }, transform))
    }
}
