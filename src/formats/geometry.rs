//! Frames as JSON Lines, with all that is needed to draw them again.

use std::io::{self, Write};

use serde::Serialize;
use serde_json::{Map, Value};

use super::pipeline;
use crate::animation::{Animation, FrameSequence};
use crate::engine::{Arc, Badge, Dot, Eye, SampleTime, Side};
use crate::math::{Affine, Point, round_to};
use crate::playback;

pub fn write_geometry(sequence: &FrameSequence, out: &mut impl Write) -> io::Result<()> {
    let animation = sequence.compile();

    let line = |index| serde_json::to_string(&FrameLine::new(index, sequence, &animation));
    pipeline::in_order(sequence.schedule.count(), line, |line| writeln!(out, "{}", line?))?;
    out.flush()
}

/// The values of the clips that are running.
pub fn channels(animation: &Animation, instant: SampleTime) -> Map<String, Value> {
    let as_json = |value| match value {
        playback::Value::Number(number) => number.into(),
        playback::Value::Flag(flag) => flag.into(),
        playback::Value::Text(text) => Value::from(&*text),
    };
    animation.channels(instant).into_iter().map(|(name, value)| (name.to_string(), as_json(value))).collect()
}

fn number(value: f64) -> f64 {
    round_to(value, 6)
}

fn pair(p: Point) -> [f64; 2] {
    [p.x, p.y].map(|value| round_to(value, 4))
}

fn matrix(affine: Affine) -> [f64; 6] {
    affine.coefficients().map(number)
}

/// What rounds to no opacity is left out, like what has none.
fn visible<T, U>(items: &[T], opacity: fn(&T) -> f64, describe: fn(&T) -> U) -> Vec<U> {
    items.iter().filter(|item| number(opacity(item)) > 0.0).map(describe).collect()
}

#[derive(Serialize)]
struct FrameLine {
    frame: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<String>,
    time: f64,
    state: &'static str,
    color: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    gradients: Vec<Value>,
    paper: String,
    outline: Vec<[f64; 2]>,
    eyes: Vec<EyeEntry>,
    dots: Vec<DotEntry>,
    arcs: Vec<ArcEntry>,
    badge: Option<BadgeEntry>,
    body: [f64; 6],
    camera: [f64; 6],
    caption: Option<String>,
    channels: Map<String, Value>,
}

impl FrameLine {
    fn new(index: u32, sequence: &FrameSequence, animation: &Animation) -> Self {
        let instant = sequence.schedule.instant(index);
        let frame = animation.frame_at(instant);
        Self {
            frame: index,
            id: sequence.keyframe_id(index, animation),
            body: matrix(frame.body),
            camera: matrix(frame.camera),
            caption: frame.caption.as_deref().map(Into::into),
            channels: channels(animation, instant),
            time: frame.time.seconds(),
            state: frame.state.id(),
            color: frame.color.to_string(),
gradients: frame.washes.iter().map(|wash| serde_json::json!({ "css": wash.gradient.to_string(), "opacity": number(wash.opacity) })).collect(),
paper: frame.paper.map_or("transparent".into(), |paper| paper.to_string()),
            outline: frame.outline.map(pair).into(),
            eyes: visible(&frame.eyes, |eye| eye.opacity, EyeEntry::new),
            dots: visible(&frame.dots, |dot| dot.opacity, DotEntry::new),
            arcs: visible(&frame.arcs, |arc| arc.opacity, ArcEntry::new),
            badge: frame.badge.as_ref().map(BadgeEntry::new),
        }
    }
}

#[derive(Serialize)]
struct EyeEntry {
    side: &'static str,
    width: f64,
    height: f64,
    curve: f64,
    matrix: [f64; 6],
    opacity: f64,
}

impl EyeEntry {
    fn new(eye: &Eye) -> Self {
        let side = if eye.side == Side::Left { "left" } else { "right" };
        let [width, height, curve, opacity] = [eye.width, eye.height, eye.curve, eye.opacity].map(number);
        Self { side, width, height, curve, matrix: matrix(eye.matrix), opacity }
    }
}

#[derive(Serialize)]
struct DotEntry {
    x: f64,
    y: f64,
    radius: f64,
    opacity: f64,
    behind: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    teardrop: Option<TeardropEntry>,
}

#[derive(Serialize)]
struct TeardropEntry {
    angle: f64,
    tip_distance: f64,
    tip_radius: f64,
}

impl DotEntry {
    fn new(dot: &Dot) -> Self {
        let [x, y, radius, opacity] = [dot.center.x, dot.center.y, dot.radius, dot.opacity].map(number);
        let teardrop = dot.tip.map(|tip| {
            let [angle, tip_distance, tip_radius] = [tip.angle, tip.distance, tip.radius].map(number);
            TeardropEntry { angle, tip_distance, tip_radius }
        });
        Self { x, y, radius, opacity, behind: dot.behind, teardrop }
    }
}

#[derive(Serialize)]
struct ArcEntry {
    center: [f64; 2],
    radii: [f64; 2],
    tilt: f64,
    start: f64,
    sweep: f64,
    width: f64,
    opacity: f64,
    colors: [String; 3],
}

impl ArcEntry {
    fn new(arc: &Arc) -> Self {
        let [tilt, start, sweep, width, opacity] =
            [arc.tilt, arc.start, arc.sweep, arc.width, arc.opacity].map(number);
        let colors = arc.colors.map(|color| color.to_string());
        Self {
            center: pair(arc.center),
            radii: arc.radii.map(number),
            tilt,
            start,
            sweep,
            width,
            opacity,
            colors,
        }
    }
}

#[derive(Serialize)]
struct BadgeEntry {
    x: f64,
    y: f64,
    radius: f64,
    notch: f64,
    color: String,
}

impl BadgeEntry {
    fn new(badge: &Badge) -> Self {
        let [x, y, radius, notch] = [badge.center.x, badge.center.y, badge.radius, badge.notch].map(number);
        Self { x, y, radius, notch, color: badge.color.to_string() }
    }
}
