//! Each part as a group of Lottie shapes.

use super::document::{Gradient, GradientStroke, Shape, Transform};
use super::glides::in_short_steps;
use super::keys::{Animatable, Clock, fixed, keyed};
use super::values::{Number, Value, bezier, color, number, pair, scale};
use crate::color::Rgb;
use crate::draw::contour::{self, Contour};
use crate::draw::stroke::Stroke;
use crate::formats::vector::parts::{Fixed, Part, Property};
use crate::formats::vector::reduce::Key;
use crate::formats::vector::shapes;
use crate::formats::vector::tracks::Animated;
use crate::math::point;

pub fn of_part<'a>(
    part: &Part,
    animated: &'a Animated,
    clock: Clock,
    color_slot: Option<&'static str>,
) -> Shape<'a> {
    let follow = |property, spell: fn(&[f64]) -> Value| {
        Some(animated.keys(property)).filter(|keys| !keys.is_empty()).map(|keys| keyed(clock, keys, spell))
    };
    let rest = Transform::identity();
    let mut transform = Transform {
        position: follow(Property::Position, |at| pair(point(at[0], at[1]))).unwrap_or(rest.position),
        scale: follow(Property::Scale, |by| scale(by[0], by[1])).unwrap_or(rest.scale),
        opacity: follow(Property::Opacity, |opacity| number(100.0 * opacity[0], 1)).unwrap_or(rest.opacity),
        ..rest
    };
    let paint = Shape::fill(colors(animated, clock).in_slot(color_slot), 100.0);
    let form = |outline: fn(&[f64]) -> Contour| Shape::Path {
        outline: keyed(clock, animated.keys(Property::Form), move |form| bezier(&outline(form), true)),
    };
    let items = match (&animated.fixed, part) {
        (Some(Fixed::Stroke(stroke)), _) => {
            transform.rotation = fixed(number(stroke.arc.tilt, 4));
            arc(stroke, animated.keys(Property::Trim), clock)
        }
        (Some(Fixed::Spot(spot)), _) => vec![closed_path(&shapes::spot(spot)), paint],
        (Some(Fixed::Label(label)), _) => {
            let letter = |outline: &Contour| closed_path(&contour::moved(outline.clone(), label.placement));
            let ink = Shape::fill(fixed(color(&label.color.channels())), 100.0);
            label.contours.iter().map(letter).chain([ink]).collect()
        }
        (None, Part::Body) => {
            // It turns before it breathes, and one Lottie transform would do those the other way round.
            let rotation = keyed(clock, animated.keys(Property::Rotation), |angle| number(angle[0], 2));
            vec![Shape::group(
                vec![form(shapes::body), paint],
                Transform { rotation, ..Transform::identity() },
            )]
        }
        (None, Part::Eye(_)) => vec![form(shapes::eye), paint],
        (None, _) => vec![closed_path(&shapes::ball()), paint],
    };
    Shape::group(items, transform)
}

pub fn colors(animated: &Animated, clock: Clock) -> Animatable<'_> {
    match animated.keys(Property::Color) {
        [] => fixed(color(&[0.0; 3])),
        keys => keyed(clock, in_short_steps(keys), color),
    }
}

pub fn closed_path<'a>(outline: &Contour) -> Shape<'a> {
    Shape::Path { outline: fixed(bezier(outline, true)) }
}

fn arc<'a>(stroke: &Stroke, trims: &'a [Key], clock: Clock) -> Vec<Shape<'a>> {
    const LINEAR: u8 = 1;
    const ROUND: u8 = 2;
    const ALL_AT_ONCE: u8 = 1;
    let arc = &stroke.arc;
    let stop = |(offset, Rgb(levels)): (f64, Rgb)| {
        [offset].into_iter().chain(levels.map(|level| f64::from(level) / 255.0))
    };
    let stops = [0.0, 0.5, 1.0].into_iter().zip(arc.colors).flat_map(stop);
    let stops = fixed(Value::List(stops.map(|value| Number::new(value, 4)).collect()));
    vec![
        Shape::Path { outline: fixed(bezier(&shapes::half_ellipse(stroke), false)) },
        // An empty trim would lose its round ends.
        Shape::Trim {
            start: keyed(clock, trims, |trim| number(trim[0].min(99.98), 2)),
            end: keyed(clock, trims, |trim| number(trim[1].max(0.02), 2)),
            offset: fixed(number(0.0, 0)),
            mode: ALL_AT_ONCE,
        },
        Shape::GradientStroke(Box::new(GradientStroke {
            kind: LINEAR,
            gradient: Gradient { count: arc.colors.len(), stops },
            start: fixed(pair(point(-arc.radii[0], 0.0))),
            end: fixed(pair(point(arc.radii[0], 0.0))),
            opacity: fixed(number(100.0, 0)),
            width: fixed(number(arc.width, 2)),
            cap: ROUND,
            join: ROUND,
        })),
    ]
}
