//! Each part as a group of Lottie shapes.

use super::document::{GradientPaint, GradientStroke, NONZERO, Shape, Stops, Transform};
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
use crate::gradient::{Geometry, Gradient};
use crate::math::point;

pub fn of_part<'a>(
    part: &Part,
    animated: &'a Animated,
    clock: Clock,
    color_slot: Option<&'static str>,
    (washes, color_shows): &(Vec<(&Gradient, &'a [Key])>, bool),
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
    let wears_washes = matches!(part, Part::Body | Part::Dot(_) | Part::DotBehind(_));
    let painted = |outline: Shape<'a>| {
        let washes = washes.iter().rev().filter(|_| wears_washes).map(|(gradient, opacities)| {
            let opacity = keyed(clock, *opacities, |opacity| number(100.0 * opacity[0], 1));
            Shape::GradientFill {
                paint: gradient_paint(&gradient.stops, gradient.geometry, opacity).into(),
                rule: NONZERO,
            }
        });
        let flat = (*color_shows || !wears_washes)
            .then(|| Shape::fill(colors(animated, clock).in_slot(color_slot), 100.0));
        Vec::from_iter([outline].into_iter().chain(washes).chain(flat))
    };
    let form = |outline: fn(&[f64]) -> Contour| Shape::Path {
        outline: keyed(clock, animated.keys(Property::Form), move |form| bezier(&outline(form), true)),
    };
    let items = match (&animated.fixed, part) {
        (Some(Fixed::Stroke(stroke)), _) => {
            transform.rotation = fixed(number(stroke.arc.tilt, 4));
            arc(stroke, animated, clock)
        }
        (Some(Fixed::Spot(spot)), _) => painted(closed_path(&shapes::spot(spot))),
        (Some(Fixed::Label(label)), _) => {
            let letter = |outline: &Contour| closed_path(&contour::moved(outline.clone(), label.placement));
            let ink = Shape::fill(fixed(color(&label.color.channels())), 100.0);
            label.contours.iter().map(letter).chain([ink]).collect()
        }
        (None, Part::Body) => {
            // It turns before it breathes, and one Lottie transform would do those the other way round.
            let rotation = keyed(clock, animated.keys(Property::Rotation), |angle| number(angle[0], 2));
            vec![Shape::group(
                None,
                painted(form(shapes::body)),
                Transform { rotation, ..Transform::identity() },
            )]
        }
        (None, Part::Eye(_)) => painted(form(shapes::eye)),
        (None, _) => painted(closed_path(&shapes::ball())),
    };
    Shape::group(Some(part.name()), items, transform)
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

fn stop_list(stops: impl Iterator<Item = (f64, [f64; 3])>) -> Value {
    let numbers =
        stops.flat_map(|(offset, levels)| [offset].into_iter().chain(levels.map(|level| level / 255.0)));
    Value::List(numbers.map(|value| Number::new(value, 4)).collect())
}

fn gradient_paint<'a>(
    stops: &[(f64, Rgb)],
    geometry: Geometry,
    opacity: Animatable<'a>,
) -> GradientPaint<'a> {
    const LINEAR: u8 = 1;
    const RADIAL: u8 = 2;
    let (kind, start, end) = match geometry {
        Geometry::Linear { from, to } => (LINEAR, from, to),
        Geometry::Radial { center, radius } => (RADIAL, center, center + point(radius, 0.0)),
    };
    let list = fixed(stop_list(stops.iter().map(|&(offset, color)| (offset, color.channels()))));
    GradientPaint {
        kind,
        gradient: Stops { count: stops.len(), stops: list },
        start: fixed(pair(start)),
        end: fixed(pair(end)),
        opacity,
    }
}

fn arc<'a>(stroke: &Stroke, animated: &'a Animated, clock: Clock) -> Vec<Shape<'a>> {
    const ROUND: u8 = 2;
    const ALL_AT_ONCE: u8 = 1;
    let (arc, trims) = (&stroke.arc, animated.keys(Property::Trim));
    let (stops, across) = stroke.gradient();
    let mut paint = gradient_paint(&stops, across, fixed(number(100.0, 0)));
    if let keys @ [_, ..] = animated.keys(Property::Color) {
        let flat = move |levels: &[f64]| {
            stop_list(stops.iter().map(|&(offset, _)| (offset, [levels[0], levels[1], levels[2]])))
        };
        paint.gradient.stops = keyed(clock, in_short_steps(keys), flat);
    }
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
            paint,
            width: fixed(number(arc.width, 2)),
            cap: ROUND,
            join: ROUND,
        })),
    ]
}
