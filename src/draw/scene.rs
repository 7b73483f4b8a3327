//! What to paint, in order. The SVG writer and the painter both read this and decide nothing more.

use std::sync::Arc;

use super::canvas::Canvas;
use super::contour::Contour;
use super::stroke::{Layer, Stroke};
use crate::color::Rgb;
use crate::engine::{Disc, Dot, Eye, Frame, MarkId, RAY_COUNT, Silhouette, UNITS, capsule_edge};
use crate::gradient::Wash;
use crate::math::{Affine, Point, depth_in, spline};

#[derive(Clone, Debug)]
pub struct Scene {
    pub canvas: Canvas,
    /// They do not overlap.
    pub figures: Vec<Figure>,
    pub labels: Vec<Label>,
}

impl Scene {
    pub fn new(canvas: Canvas, figures: Vec<Figure>) -> Self {
        Self { canvas, figures, labels: Vec::new() }
    }
}

/// Text, over everything else.
#[derive(Clone, Debug)]
pub struct Label {
    /// What it says, for screen readers.
    pub text: Arc<str>,
    pub contours: Arc<Vec<Contour>>,
    /// Takes the contours to the canvas's units.
    pub placement: Affine,
    pub color: Rgb,
}

/// One avatar, in its own units.
#[derive(Clone, Debug)]
pub struct Figure {
    /// Takes it to the canvas's units.
    pub placement: Affine,
    pub behind: Vec<Mark>,
    pub body: Body,
    pub front: Vec<Mark>,
}

/// The outline, less its holes. What is behind shows through the notch, but never through an eye.
#[derive(Clone, Debug)]
pub struct Body {
    pub outline: [Point; RAY_COUNT],
    /// The outline before it was placed, for formats that can move a shape without redrawing it.
    pub silhouette: Silhouette,
    pub color: Rgb,
    pub washes: Vec<Wash>,
    pub eyes: Vec<Eye>,
    /// What the eyes show; `None` for the background.
    pub paper: Option<Rgb>,
    pub notch: Option<Disc>,
}

#[derive(Clone, Debug)]
pub enum Mark {
    Spot(Spot),
    Stroke(Stroke),
}

/// A filled disc, or the convex hull of two.
#[derive(Clone, Debug)]
pub struct Spot {
    /// `None` is the badge.
    pub source: Option<MarkId>,
    pub disc: Disc,
    pub tip: Option<Disc>,
    pub color: Rgb,
    pub washes: Vec<Wash>,
    pub opacity: f64,
}

impl Figure {
    pub fn new(frame: &Frame) -> Self {
        let strokes =
            |layer| frame.arcs.iter().filter_map(move |arc| Stroke::new(*arc, layer)).map(Mark::Stroke);
        let dots = |behind| {
            let in_layer = frame.dots.iter().filter(move |dot| dot.behind == behind);
            in_layer.map(|dot| Mark::Spot(Spot::of_dot(dot, frame)))
        };
        let badge = frame.badge.map(|badge| {
            let disc = Disc { center: badge.center, radius: badge.radius };
            Mark::Spot(Spot {
                source: None,
                disc,
                tip: None,
                color: badge.color,
                washes: Vec::new(),
                opacity: 1.0,
            })
        });
        Self {
            placement: frame.body.then(frame.camera),
            behind: strokes(Layer::Behind).chain(dots(true)).collect(),
            body: Body {
                outline: frame.outline,
                silhouette: frame.silhouette.clone(),
                color: frame.color,
                washes: frame.washes.clone(),
                eyes: frame.eyes.clone(),
                paper: frame.paper,
                notch: frame.badge.map(|badge| Disc { center: badge.center, radius: badge.notch }),
            },
            front: dots(false).chain(badge).chain(strokes(Layer::Front)).collect(),
        }
    }

    /// Half the width and height of the centred box that holds it.
    pub fn reach(&self) -> Point {
        self.extent().iter().fold(Point::ORIGIN, |reach, disc| Point {
            x: reach.x.max(disc.center.x.abs() + disc.radius),
            y: reach.y.max(disc.center.y.abs() + disc.radius),
        })
    }

    /// The radius of the centred circle that holds it.
    pub fn radius(&self) -> f64 {
        self.extent().iter().map(|disc| disc.center.length() + disc.radius).fold(0.0, f64::max)
    }

    /// Discs along the edge of all that can be seen.
    fn extent(&self) -> Vec<Disc> {
        const FAINT: f64 = 0.5 / 255.0;
        let mut discs: Vec<Disc> =
            self.body.outline.iter().map(|&center| Disc { center, radius: 0.0 }).collect();
        for mark in self.behind.iter().chain(&self.front) {
            match mark {
                Mark::Spot(spot) if spot.opacity > FAINT => {
                    discs.extend([spot.disc].into_iter().chain(spot.tip))
                }
                Mark::Stroke(stroke) if stroke.arc.opacity > FAINT => discs.extend(stroke.pen_positions()),
                _ => {}
            }
        }
        let scale = self.placement.x_axis.length().max(self.placement.y_axis.length());
        discs
            .iter()
            .map(|disc| Disc { center: self.placement.apply(disc.center), radius: disc.radius * scale })
            .collect()
    }
}

impl Spot {
    /// Takes a gradient's box to the figure.
    pub fn gradient_placement(&self) -> Affine {
        Affine::scale(self.disc.radius / UNITS, self.disc.radius / UNITS).moved(self.disc.center)
    }

    fn of_dot(dot: &Dot, frame: &Frame) -> Self {
        let tip = dot.tip.map(|tip| Disc {
            center: dot.center + Point::toward(90.0 + tip.angle) * tip.distance,
            radius: tip.radius,
        });
        let disc = Disc { center: dot.center, radius: dot.radius };
        Self {
            source: Some(dot.source),
            disc,
            tip,
            color: frame.color,
            washes: frame.washes.clone(),
            opacity: dot.opacity,
        }
    }
}

impl Body {
    /// Takes a gradient's box to the figure. It turns and grows with the body.
    pub fn gradient_placement(&self) -> Affine {
        let Silhouette { profile, rotation, breath, center } = &self.silhouette;
        Affine::rotate(*rotation).then(Affine::scale(profile.peak(), profile.peak() * breath)).moved(*center)
    }

    pub fn contour(&self) -> Contour {
        spline(&self.outline).collect()
    }

    /// Whether the eyes keep `margin` units from the outline, so that nothing needs to clip them.
    pub fn holds_eyes(&self, margin: f64) -> bool {
        let inner_radius = depth_in(&self.outline, Point::ORIGIN);
        let is_inside = |p: Point| p.length() + margin < inner_radius || depth_in(&self.outline, p) > margin;
        self.eyes.iter().all(|eye| capsule_edge(eye).into_iter().all(is_inside))
    }
}
