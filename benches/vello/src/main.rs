//! The benchmark's vello peer: `vello-frames FRAMES.jsonl FOLDER SIDE` draws what `botctl sample` printed, on every
//! core, and saves it with png's `Fast`. It prints the seconds that this took, less starting and reading.
#![allow(clippy::disallowed_methods)]

use std::error::Error;
use std::fs;
use std::time::Instant;

use rayon::prelude::*;
use serde::Deserialize;
use vello_cpu::color::{AlphaColor, Srgb};
use vello_cpu::kurbo::{self, Affine, BezPath, Circle, Point, RoundedRect, Shape};
use vello_cpu::peniko::Gradient;
use vello_cpu::{Pixmap, RenderContext, Resources};

const STAGE_UNITS: f64 = 316.0;
const TOLERANCE: f64 = 0.05;

#[derive(Deserialize)]
struct Frame {
    color: String,
    paper: String,
    outline: Vec<(f64, f64)>,
    eyes: Vec<Eye>,
    dots: Vec<Spot>,
    arcs: Vec<Ring>,
    badge: Option<Spot>,
}

#[derive(Deserialize)]
struct Eye {
    width: f64,
    height: f64,
    matrix: [f64; 6],
    opacity: f32,
}

/// A dot or the badge.
#[derive(Deserialize)]
struct Spot {
    x: f64,
    y: f64,
    radius: f64,
    opacity: Option<f32>,
    behind: Option<bool>,
    color: Option<String>,
}

#[derive(Deserialize)]
struct Ring {
    center: (f64, f64),
    radii: (f64, f64),
    tilt: f64,
    start: f64,
    sweep: f64,
    width: f64,
    opacity: f32,
    colors: [String; 3],
}

fn color(hex: &str, opacity: f32) -> AlphaColor<Srgb> {
    let [_, red, green, blue] = u32::from_str_radix(&hex[1..], 16).unwrap_or(0).to_be_bytes();
    AlphaColor::from_rgb8(red, green, blue).with_alpha(opacity)
}

fn draw_marks(context: &mut RenderContext, frame: &Frame, stage: Affine, behind: bool) {
    context.set_transform(stage);
    for spot in frame.dots.iter().chain(&frame.badge).filter(|spot| spot.behind.unwrap_or(false) == behind) {
        context.set_paint(color(spot.color.as_ref().unwrap_or(&frame.color), spot.opacity.unwrap_or(1.0)));
        context.fill_path(&Circle::new((spot.x, spot.y), spot.radius).to_path(TOLERANCE));
    }
    for ring in &frame.arcs {
        context
            .set_transform(stage * Affine::rotate(ring.tilt.to_radians()).then_translate(ring.center.into()));
        let stops = ring.colors.each_ref().map(|hex| color(hex, ring.opacity));
        context.set_paint(Gradient::new_linear((-ring.radii.0, 0.0), (ring.radii.0, 0.0)).with_stops(stops));
        context.set_stroke(kurbo::Stroke::new(ring.width));
        for half in if behind { [180.0, 540.0] } else { [0.0, 360.0] } {
            let [from, to] =
                [ring.start.max(half), (ring.start + ring.sweep).min(half + 180.0)].map(f64::to_radians);
            if from < to {
                context.stroke_path(
                    &kurbo::Arc::new(Point::ZERO, ring.radii, from, to - from, 0.0).to_path(TOLERANCE),
                );
            }
        }
    }
}

fn draw(context: &mut RenderContext, frame: &Frame, stage: Affine) {
    draw_marks(context, frame, stage, true);
    let (at, mut body) =
        (|index: usize| Point::from(frame.outline[index % frame.outline.len()]), BezPath::new());
    body.move_to(at(1));
    for index in 0..frame.outline.len() {
        let [before, from, to, after] = [0, 1, 2, 3].map(|step| at(index + step));
        body.curve_to(from + (to - before) / 6.0, to - (after - from) / 6.0, to);
    }
    context.set_transform(stage);
    context.set_paint(color(&frame.color, 1.0));
    context.fill_path(&body);
    for Eye { width, height, matrix, opacity } in &frame.eyes {
        context.set_transform(stage * Affine::new(*matrix));
        context.set_paint(color(&frame.paper, *opacity));
        context.fill_path(
            &RoundedRect::new(
                -width / 2.0,
                -height / 2.0,
                width / 2.0,
                height / 2.0,
                width.min(*height) / 2.0,
            )
            .to_path(TOLERANCE),
        );
    }
    draw_marks(context, frame, stage, false);
}

/// Few pixels are translucent, so sixteen at a time are checked for any.
fn straighten(pixels: &mut [[u8; 4]]) {
    let is_soft = |pixel: &[u8; 4]| pixel[3].wrapping_add(1) > 1;
    for block in
        pixels.chunks_mut(16).filter(|block| block.iter().fold(false, |any, pixel| any | is_soft(pixel)))
    {
        for [levels @ .., alpha] in block.iter_mut().filter(|pixel| is_soft(pixel)) {
            *levels = levels.map(|level| (u16::from(level) * 255 / u16::from(*alpha)) as u8);
        }
    }
}

fn main() -> Result<(), Box<dyn Error + Send + Sync>> {
    let [_, source, folder, side] = &Vec::from_iter(std::env::args())[..] else {
        return Err("it takes three arguments".into());
    };
    let frames =
        fs::read_to_string(source)?.lines().map(serde_json::from_str).collect::<Result<Vec<Frame>, _>>()?;
    let (side, started) = (side.parse::<u16>()?, Instant::now());
    let stage = Affine::scale(f64::from(side) / STAGE_UNITS)
        .pre_translate((STAGE_UNITS / 2.0, STAGE_UNITS / 2.0).into());
    let tools = || (RenderContext::new(side, side), Resources::new(), Pixmap::new(side, side));
    frames.par_iter().enumerate().try_for_each_init(
        tools,
        |(context, resources, pixmap), (index, frame)| {
            context.reset();
            draw(context, frame, stage);
            context.flush();
            context.render(&mut *pixmap, resources);
            straighten(pixmap.data_as_u8_slice_mut().as_chunks_mut().0);
            let mut file = Vec::new();
            let mut encoder = png::Encoder::new(&mut file, side.into(), side.into());
            encoder.set_color(png::ColorType::Rgba);
            encoder.set_compression(png::Compression::Fast);
            // Quicker than choosing a filter for each row.
            encoder.set_filter(png::Filter::Up);
            encoder.write_header()?.write_image_data(pixmap.data_as_u8_slice())?;
            Ok::<_, Box<dyn Error + Send + Sync>>(fs::write(format!("{folder}/{index}.png"), file)?)
        },
    )?;
    println!("{}", started.elapsed().as_secs_f64());
    Ok(())
}
