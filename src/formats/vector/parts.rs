//! A scene taken apart into things that keep their identity, each with a few numbers that move.

use std::ops::Range;
use std::sync::Arc;

use super::shapes;
use crate::color::Rgb;
use crate::draw::scene::{Body, Label, Mark, Scene, Spot};
use crate::draw::stroke::{Layer, Stroke};
use crate::engine::{MarkId, Side, UNITS};
use crate::gradient::Gradient;
use crate::math::{Affine, Point};

/// In paint order.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Part {
    /// Moves everything but the labels.
    Figure,
    /// Half turns of an arc take turns on four parts, which is more than are ever on screen together.
    ArcBehind(MarkId, u8),
    DotBehind(MarkId),
    Body,
    Notch,
    Eye(Side),
    Dot(MarkId),
    Badge,
    Arc(MarkId, u8),
    /// Only an opacity: it is laid on the body and on each dot.
    Wash(Arc<Gradient>),
    /// A caption, and which of its labels.
    Label(Arc<str>, u8),
}

impl Part {
    /// What files call it, so that apps and `check` can tell it from the rest.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Figure => "figure",
            Self::ArcBehind(..) | Self::Arc(..) => "ring",
            Self::DotBehind(_) | Self::Dot(_) => "dot",
            Self::Body | Self::Wash(_) => "body",
            Self::Notch | Self::Badge => "badge",
            Self::Eye(Side::Left) => "left eye",
            Self::Eye(Side::Right) => "right eye",
            Self::Label(..) => "caption",
        }
    }

    pub fn mark(&mut self) -> Option<&mut MarkId> {
        match self {
            Self::ArcBehind(mark, _) | Self::DotBehind(mark) | Self::Dot(mark) | Self::Arc(mark, _) => {
                Some(mark)
            }
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Property {
    Position,
    /// Along x and y.
    Scale,
    /// In degrees. It may jump by whole turns.
    Rotation,
    /// The body's radii or an eye's axes: see [`shapes`].
    Form,
    /// Where an arc starts and ends on its half of the ellipse, in hundredths of that length.
    Trim,
    Color,
    Opacity,
}

/// What never changes about a part.
#[derive(Clone)]
pub enum Fixed {
    Spot(Spot),
    Stroke(Stroke),
    Label(Label),
}

/// Every property's value at one time.
#[derive(Default)]
pub struct Reading {
    pub entries: Vec<Entry>,
    pub numbers: Vec<f64>,
    /// How much the figure is enlarged.
    zoom: f64,
}

pub struct Entry {
    pub track: (Part, Property),
    pub numbers: Range<usize>,
    /// The units on screen that a change of 1 is worth.
    pub lever: f64,
}

/// These make the default tolerance about one level of 255.
const COLOR_LEVER: f64 = 0.2;
const OPACITY_LEVER: f64 = 50.0;
/// The farthest that anything is from the figure's centre.
const REACH: f64 = 1.5 * UNITS;

fn marks(scene: &Scene) -> impl Iterator<Item = (&Mark, Layer)> {
    scene.figures.iter().flat_map(|figure| {
        figure
            .behind
            .iter()
            .map(|mark| (mark, Layer::Behind))
            .chain(figure.front.iter().map(|mark| (mark, Layer::Front)))
    })
}

fn spot_part(spot: &Spot, layer: Layer) -> Part {
    spot.source.map_or(Part::Badge, if layer == Layer::Behind { Part::DotBehind } else { Part::Dot })
}

fn stroke_part(stroke: &Stroke, span: &Range<f64>) -> Part {
    let slot = ((2 * (stroke.arc.lap % 2) + (span.start / 180.0) as u32) % 4) as u8;
    if stroke.layer == Layer::Behind {
        Part::ArcBehind(stroke.arc.source, slot)
    } else {
        Part::Arc(stroke.arc.source, slot)
    }
}

fn label_parts(scene: &Scene) -> impl Iterator<Item = (Part, &Label)> {
    let caption = scene.labels.last().map(|label| label.text.clone()).unwrap_or_default();
    (0..).zip(&scene.labels).map(move |(index, label)| (Part::Label(caption.clone(), index), label))
}

/// What a part that is in this scene looks like.
pub fn fixed(scene: &Scene, part: &Part) -> Option<Fixed> {
    let of_mark = marks(scene).find_map(|(mark, layer)| match mark {
        Mark::Spot(spot) => (spot_part(spot, layer) == *part).then(|| Fixed::Spot(spot.clone())),
        Mark::Stroke(stroke) => stroke
            .spans
            .iter()
            .any(|span| stroke_part(stroke, span) == *part)
            .then(|| Fixed::Stroke(stroke.clone())),
    });
    of_mark.or_else(|| {
        label_parts(scene).find(|(known, _)| known == part).map(|(_, label)| Fixed::Label(label.clone()))
    })
}

impl Reading {
    pub fn of(scene: &Scene) -> Self {
        let mut reading =
            Self { entries: Vec::with_capacity(32), numbers: Vec::with_capacity(128), zoom: 1.0 };
        for (part, _) in label_parts(scene) {
            reading.add(&part, Property::Opacity, &[1.0], OPACITY_LEVER);
        }
        for figure in &scene.figures {
            reading.add_placement(figure.placement);
            reading.add_body(&figure.body);
        }
        for (mark, layer) in marks(scene) {
            match mark {
                Mark::Spot(spot) => reading.add_spot(&spot_part(spot, layer), spot),
                Mark::Stroke(stroke) => reading.add_stroke(stroke),
            }
        }
        reading
    }

    pub fn values(&self, entry: &Entry) -> &[f64] {
        &self.numbers[entry.numbers.clone()]
    }

    fn add(&mut self, part: &Part, property: Property, values: &[f64], lever: f64) {
        let start = self.numbers.len();
        self.numbers.extend_from_slice(values);
        let zoom = if matches!(property, Property::Color | Property::Opacity) { 1.0 } else { self.zoom };
        self.entries.push(Entry {
            track: (part.clone(), property),
            numbers: start..self.numbers.len(),
            lever: lever * zoom,
        });
    }

    fn add_position(&mut self, part: &Part, at: Point) {
        self.add(part, Property::Position, &[at.x, at.y], 1.0);
    }

    fn add_paint(&mut self, part: &Part, color: Option<Rgb>, opacity: f64) {
        color.into_iter().for_each(|color| self.add(part, Property::Color, &color.channels(), COLOR_LEVER));
        self.add(part, Property::Opacity, &[opacity], OPACITY_LEVER);
    }

    /// A body's scale comes before its turn, and a camera scales evenly, so there is never any skew.
    fn add_placement(&mut self, Affine { x_axis, y_axis, origin }: Affine) {
        // Its error adds to that of every part.
        self.add(&Part::Figure, Property::Position, &[origin.x, origin.y], 2.0);
        self.add(&Part::Figure, Property::Scale, &[x_axis.length(), y_axis.length()], REACH);
        self.zoom = x_axis.length().max(y_axis.length());
        self.add(&Part::Figure, Property::Rotation, &[x_axis.angle()], REACH.to_radians());
    }

    fn add_body(&mut self, body: &Body) {
        let silhouette = &body.silhouette;
        let size = silhouette.profile.peak();
        self.add_position(&Part::Body, silhouette.center);
        self.add(&Part::Body, Property::Scale, &[size, size * silhouette.breath], UNITS);
        self.add(&Part::Body, Property::Rotation, &[silhouette.rotation], (size * UNITS).to_radians());
        self.add(&Part::Body, Property::Form, &silhouette.profile.with_peak(UNITS).0, size);
        self.add(&Part::Body, Property::Color, &body.color.channels(), COLOR_LEVER);
        for wash in &body.washes {
            self.add_paint(&Part::Wash(wash.gradient.clone().into()), None, wash.opacity);
        }
        if let Some(notch) = body.notch {
            self.add_position(&Part::Notch, notch.center);
            self.add(&Part::Notch, Property::Scale, &[notch.radius / UNITS; 2], UNITS);
            self.add_paint(&Part::Notch, None, 1.0);
        }
        for eye in &body.eyes {
            let part = Part::Eye(eye.side);
            self.add_position(&part, eye.matrix.origin);
            self.add(&part, Property::Form, &shapes::eye_form(eye), 2.0);
            self.add_paint(&part, body.paper, eye.opacity);
        }
    }

    fn add_spot(&mut self, part: &Part, spot: &Spot) {
        self.add_position(part, spot.disc.center);
        self.add(part, Property::Scale, &[spot.disc.radius / UNITS; 2], UNITS);
        self.add_paint(part, Some(spot.color), spot.opacity);
    }

    fn add_stroke(&mut self, stroke: &Stroke) {
        let half_length = shapes::length_along(stroke, 180.0);
        for span in &stroke.spans {
            let (part, half_starts) = (stroke_part(stroke, span), (span.start / 180.0).floor() * 180.0);
            let trim = [span.start, span.end]
                .map(|at| 100.0 * shapes::length_along(stroke, at - half_starts) / half_length);
            self.add_position(&part, stroke.arc.center);
            self.add(&part, Property::Trim, &trim, half_length / 100.0);
            self.add_paint(
                &part,
                stroke.arc.has_the_bodys_color.then_some(stroke.arc.colors[0]),
                stroke.arc.opacity,
            );
        }
    }
}
