//! The part of an arc that is on one side of the body.

use std::ops::Range;

use crate::color::Rgb;
use crate::engine::{Arc, Disc};
use crate::gradient::Geometry;
use crate::math::{Affine, Point, point};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Layer {
    Behind,
    Front,
}

impl Layer {
    /// Where its half of an arc's ellipse starts.
    pub fn first_parameter(self) -> f64 {
        if self == Self::Front { 0.0 } else { 180.0 }
    }
}

/// Both of an arc's strokes have round ends, so they overlap where they meet. See [`Stroke::share`].
#[derive(Clone, Debug)]
pub struct Stroke {
    pub arc: Arc,
    pub layer: Layer,
    /// One or two stretches of the arc's parameter, each at most half a turn.
    pub spans: Vec<Range<f64>>,
}

impl Stroke {
    pub fn new(arc: Arc, layer: Layer) -> Option<Self> {
        let first_half = layer.first_parameter();
        let halves = [first_half, first_half + 360.0].into_iter();
        let spans = halves.map(|half| arc.start.max(half)..(arc.start + arc.sweep).min(half + 180.0));
        let spans: Vec<_> = spans.filter(|span| span.start < span.end).collect();
        (!spans.is_empty()).then_some(Self { arc, layer, spans })
    }

    /// The front stroke that this one must make room for, or their overlap would show darker.
    pub fn overlapped_by(&self) -> Option<Self> {
        (self.layer == Layer::Behind && self.arc.opacity < 1.0).then(|| Self::new(self.arc, Layer::Front))?
    }

    /// How much of this stroke to paint in a pixel that the front one covers by `covered`, so that
    /// the two add up to the arc's opacity. Plain `1 - covered` would leave a light seam.
    pub fn share(&self, covered: f64) -> f64 {
        (1.0 - covered) / (1.0 - self.arc.opacity * covered)
    }

    /// From the ellipse's own axes to the figure's.
    pub fn placement(&self) -> Affine {
        Affine::rotate(self.arc.tilt).moved(self.arc.center)
    }

    /// Its colours, along the ellipse's own x axis.
    pub fn gradient(&self) -> ([(f64, Rgb); 3], Geometry) {
        let tip = point(self.arc.radii[0], 0.0);
        (
            [0, 1, 2].map(|stop| (stop as f64 / 2.0, self.arc.colors[stop])),
            Geometry::Linear { from: tip * -1.0, to: tip },
        )
    }

    /// The point at a parameter, on the ellipse's own axes.
    pub fn point_at(&self, degrees: f64) -> Point {
        let on_circle = Point::toward(degrees);
        point(on_circle.x * self.arc.radii[0], on_circle.y * self.arc.radii[1])
    }

    pub fn pen_positions(&self) -> impl Iterator<Item = Disc> {
        let placement = self.placement();
        let parameters =
            self.spans.iter().flat_map(|span| split(span, 10.0)).flat_map(|step| [step.start, step.end]);
        parameters
            .map(move |at| Disc { center: placement.apply(self.point_at(at)), radius: self.arc.width / 2.0 })
    }
}

/// Cuts a span into equal steps no longer than `longest`.
pub fn split(span: &Range<f64>, longest: f64) -> impl Iterator<Item = Range<f64>> + use<> {
    let (start, length) = (span.start, span.end - span.start);
    let count = (length / longest).ceil().max(1.0);
    let at = move |step: u32| start + length * f64::from(step) / count;
    (0..count as u32).map(move |step| at(step)..at(step + 1))
}
