//! Orders a scene's shapes so that blending does the clipping, with no layers.
//!
//! The body goes first, on bare canvas. Eyes are painted atop it, so its own edge clips them and no
//! paper shows round the rim. What is behind then goes under, nearest first, and the rest over.

use super::blend::Blend;
use super::coverage::Coverage;
use super::paint::{Paint, Ramp};
use super::{fill, paths, ring};
use crate::color::Rgb;
use crate::draw::contour::{self, Contour};
use crate::draw::scene::{Figure, Mark, Scene};
use crate::draw::stroke::Stroke;
use crate::math::Affine;

pub struct Step {
    pub coverage: Coverage,
    pub paint: Paint,
    pub opacity: f32,
    pub blend: Blend,
}

/// For a picture of this width and height.
pub fn plan(scene: &Scene, to_pixels: Affine, size: [u32; 2]) -> Vec<Step> {
    let mut planner = Planner { steps: Vec::new(), size, to_pixels };
    for figure in &scene.figures {
        planner.to_pixels = figure.placement.then(to_pixels);
        planner.add_figure(figure);
    }
    for label in &scene.labels {
        planner.to_pixels = label.placement.then(to_pixels);
        planner.add(planner.filled(&label.contours), Paint::Flat(label.color), 1.0, Blend::Over);
    }
    planner.steps
}

struct Planner {
    steps: Vec<Step>,
    size: [u32; 2],
    to_pixels: Affine,
}

impl Planner {
    fn add(&mut self, coverage: Coverage, paint: Paint, opacity: f64, blend: Blend) {
        self.steps.push(Step { coverage, paint, opacity: opacity as f32, blend });
    }

    fn filled(&self, contours: &[Contour]) -> Coverage {
        fill::coverage(&paths::filled(contours, self.to_pixels), self.size).unwrap_or_default()
    }

    fn add_figure(&mut self, figure: &Figure) {
        const NO_PAINT: Paint = Paint::Flat(Rgb::hex(0));
        let (body, first) = (&figure.body, self.steps.len());
        self.add(
            self.filled(&[body.contour()]),
            Paint::new(body.color, &body.washes, body.gradient_placement().then(self.to_pixels)),
            1.0,
            Blend::Over,
        );
        if let Some(notch) = body.notch {
            self.add(self.filled(&[contour::disc(notch)]), NO_PAINT, 1.0, Blend::Cut);
        }
        for (eye, paper) in body.eyes.iter().zip(body.paper.iter().cycle()) {
            self.add(self.filled(&[contour::eye(eye)]), Paint::Flat(*paper), eye.opacity, Blend::Atop);
        }
        let front = Vec::from_iter(figure.front.iter().map(|mark| self.mark(mark, Blend::Over)));
        for mark in figure.behind.iter().rev() {
            let mut step = self.mark(mark, Blend::Under);
            if let Mark::Stroke(stroke) = mark
                && stroke.arc.opacity < 1.0
            {
                let is_its_front =
                    |other: &Mark| matches!(other, Mark::Stroke(other) if other.arc == stroke.arc);
                if let Some(index) = figure.front.iter().position(is_its_front) {
                    step.coverage = step
                        .coverage
                        .combined(&front[index].coverage, |own, front| share(stroke, own, front));
                }
            }
            self.steps.push(step);
        }
        for eye in body.eyes.iter().filter(|_| body.paper.is_none()) {
            // A true hole also cuts what is behind the body, but not what is beside it. It cuts each pixel
            // that the body touches in full, or a thread of the body's edge would cross it.
            let within = |own, body| if body > 0 { own } else { 0 };
            let hole = self.filled(&[contour::eye(eye)]).combined(&self.steps[first].coverage, within);
            self.add(hole, NO_PAINT, eye.opacity, Blend::Cut);
        }
        self.steps.extend(front);
    }

    fn mark(&self, mark: &Mark, blend: Blend) -> Step {
        let (coverage, paint, opacity) = match mark {
            Mark::Spot(spot) => (
                self.filled(&[contour::spot(spot.disc, spot.tip)]),
                Paint::new(spot.color, &spot.washes, spot.gradient_placement().then(self.to_pixels)),
                spot.opacity,
            ),
            Mark::Stroke(stroke) => {
                let (stops, across) = stroke.gradient();
                let ramp = Ramp::new(&stops, across, stroke.placement().then(self.to_pixels));
                let coverage =
                    ring::coverage(&paths::stroked(stroke, self.to_pixels), self.size).unwrap_or_default();
                (coverage, Paint::Shaded(ramp.coarser().into(), Vec::new()), stroke.arc.opacity)
            }
        };
        Step { coverage, paint, opacity: opacity as f32, blend }
    }
}

/// What is left of a stroke's coverage where the front half of its arc has some.
fn share(behind: &Stroke, own: u8, front: u8) -> u8 {
    if front == 0 { own } else { (f64::from(own) * behind.share(f64::from(front) / 255.0) + 0.5) as u8 }
}
