//! Takes a scene through the steps of painting to a picture.

use std::cell::RefCell;

use tiny_skia::{IntRect, PixmapMut, Transform};

use super::steps::{self, Step};
use super::{arcs, readback};
use crate::draw::picture::Picture;
use crate::draw::scene::Scene;
use crate::math::Affine;

/// tiny-skia paints strokes thinner than a pixel too faintly, so small canvases are painted larger.
const SMALL_CANVAS: u32 = 64;
const SMALL_CANVAS_ZOOM: u32 = 4;

#[derive(Default)]
struct Buffers {
    pixels: Vec<[u8; 4]>,
    coverage: arcs::Coverage,
}

thread_local! {
    static BUFFERS: RefCell<Buffers> = RefCell::default();
}

pub fn paint(scene: &Scene) -> Picture {
    let size = scene.canvas.size;
    let zoom = if size.width().min(size.height()) <= SMALL_CANVAS { SMALL_CANVAS_ZOOM } else { 1 };
    let to_pixels = scene.canvas.units_to_pixels().then(Affine::scale(zoom.into(), zoom.into()));
    let steps = steps::plan(scene, to_pixels);
    let Some(area) = touched_area(&steps, scene, zoom) else { return readback::blank(&scene.canvas) };

    BUFFERS.with_borrow_mut(|Buffers { pixels, coverage }| {
        let (width, height) = (area.width() * zoom, area.height() * zoom);
        pixels.clear();
        pixels.resize(width as usize * height as usize, [0; 4]);
        if let Some(mut pixmap) = PixmapMut::from_bytes(pixels.as_flattened_mut(), width, height) {
            let [left, top] = [area.left(), area.top()].map(|edge| edge as f32 * zoom as f32);
            for step in steps {
                step.paint(&mut pixmap, Transform::from_translate(-left, -top), coverage);
            }
        }
        if zoom > 1 {
            readback::shrink(pixels, area, zoom);
        }
        readback::picture(pixels, area, &scene.canvas)
    })
}

/// In the canvas's pixels, with one to spare for anti-aliasing.
fn touched_area(steps: &[Step], scene: &Scene, zoom: u32) -> Option<IntRect> {
    let bounds = steps.iter().filter_map(Step::inked_bounds).reduce(|a, b| a.join(&b).unwrap_or(a))?;
    let edge = |at: f32, spare: f32, limit: u32| {
        ((at / zoom as f32).floor() + spare).clamp(0.0, limit as f32) as i32
    };
    let (width, height) = (scene.canvas.size.width(), scene.canvas.size.height());
    IntRect::from_ltrb(
        edge(bounds.left(), -1.0, width),
        edge(bounds.top(), -1.0, height),
        edge(bounds.right(), 2.0, width),
        edge(bounds.bottom(), 2.0, height),
    )
}
