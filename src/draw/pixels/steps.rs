//! Orders a scene's paths so that blend modes do the clipping, with no layers.
//!
//! The body goes first, on bare canvas. Eyes are painted atop it, so its own edge clips them and no
//! paper shows round the rim. What is behind then goes under, nearest first, and the rest over.

use tiny_skia::{BlendMode, FillRule, Mask, Paint, Path, PixmapMut, Rect, Transform};

use super::arcs::{ArcStep, Coverage};
use super::paths;
use crate::color::Rgb;
use crate::draw::contour::{self, Contour};
use crate::draw::scene::{Figure, Mark, Scene};
use crate::math::Affine;

pub enum Step {
    Fill { path: Path, color: Rgb, opacity: f64, blend: BlendMode, within: Option<Path> },
    Arc(ArcStep),
}

pub fn plan(scene: &Scene, to_pixels: Affine) -> Vec<Step> {
    let figures =
        scene.figures.iter().flat_map(|figure| figure_steps(figure, figure.placement.then(to_pixels)));
    let labels = scene.labels.iter().filter_map(|label| {
        let path = paths::filled(&label.contours, label.placement.then(to_pixels))?;
        Some(Step::Fill {
            path,
            color: label.color,
            opacity: 1.0,
            blend: BlendMode::SourceOver,
            within: None,
        })
    });
    figures.chain(labels).collect()
}

fn figure_steps(figure: &Figure, to_pixels: Affine) -> Vec<Step> {
    let body = &figure.body;
    let path = |contour: Contour| paths::filled(&[contour], to_pixels);
    let fill = |contour, color, opacity, blend, within| {
        path(contour).map(|path| Step::Fill { path, color, opacity, blend, within })
    };
    let mark = |mark: &Mark, blend| match mark {
        Mark::Spot(spot) => fill(contour::spot(spot.disc, spot.tip), spot.color, spot.opacity, blend, None),
        Mark::Stroke(stroke) => ArcStep::new(stroke, to_pixels).map(Step::Arc),
    };

    let mut steps = vec![fill(body.contour(), body.color, 1.0, BlendMode::SourceOver, None)];
    steps.extend(
        body.notch.map(|notch| fill(contour::disc(notch), body.color, 1.0, BlendMode::DestinationOut, None)),
    );
    if let Some(paper) = body.paper {
        steps.extend(
            body.eyes
                .iter()
                .map(|eye| fill(contour::eye(eye), paper, eye.opacity, BlendMode::SourceAtop, None)),
        );
    }
    steps.extend(figure.behind.iter().rev().map(|behind| mark(behind, BlendMode::DestinationOver)));
    if body.paper.is_none() {
        // A true hole also cuts what is behind the body, but not what is beside it.
        let needs_clip = !figure.behind.is_empty() && !body.holds_eyes(1.0);
        let within = needs_clip.then(|| path(body.contour())).flatten();
        let hole =
            |eye| fill(contour::eye(eye), body.color, eye.opacity, BlendMode::DestinationOut, within.clone());
        steps.extend(body.eyes.iter().map(hole));
    }
    steps.extend(figure.front.iter().map(|front| mark(front, BlendMode::SourceOver)));
    steps.into_iter().flatten().collect()
}

impl Step {
    /// Where it can add colour to bare canvas.
    pub fn inked_bounds(&self) -> Option<Rect> {
        match self {
            Self::Fill { blend: BlendMode::SourceAtop | BlendMode::DestinationOut, .. } => None,
            Self::Fill { path, .. } => Some(path.bounds()),
            Self::Arc(arc) => Some(arc.bounds()),
        }
    }

    pub fn paint(self, pixmap: &mut PixmapMut, shift: Transform, coverage: &mut Coverage) {
        match self {
            Self::Fill { path, color: Rgb([red, green, blue]), opacity, blend, within } => {
                let mut paint = Paint { blend_mode: blend, ..Paint::default() };
                paint.set_color_rgba8(red, green, blue, (opacity * 255.0).round() as u8);
                let mask = within.and_then(|path| every_touched_pixel(&path, pixmap, shift));
                pixmap.fill_path(&path, &paint, FillRule::Winding, shift, mask.as_ref());
            }
            Self::Arc(arc) => arc.paint(pixmap, shift, coverage),
        }
    }
}

/// A soft mask would leave a thread of the body's edge across an eye that reaches it.
fn every_touched_pixel(path: &Path, pixmap: &PixmapMut, shift: Transform) -> Option<Mask> {
    let mut mask = Mask::new(pixmap.width(), pixmap.height())?;
    mask.fill_path(path, FillRule::Winding, true, shift);
    mask.data_mut().iter_mut().for_each(|covered| *covered = covered.saturating_mul(u8::MAX));
    Some(mask)
}
