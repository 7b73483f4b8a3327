//! The eyes stay on the body, apart and calm.

use botctl::geometry::{Eye, Frame, Point};
use botctl::{Animation, State, Time};

use crate::continuity::assert_continuous;
use crate::support::images::{assert_alike, decode, resvg};
use crate::support::{Sandbox, animate, ids, ms};

/// Drawn from what the manual says of an eye.
pub fn edge(eye: &Eye) -> Vec<Point> {
    let radius = eye.width.min(eye.height) / 2.0;
    let (reach, slope) = (
        Point { x: eye.width / 2.0 - radius, y: eye.height / 2.0 - radius },
        (70.0 * eye.curve).to_radians(),
    );
    let spine = |along: f64| match slope {
        0.0 => Point { x: reach.x * along, y: 0.0 },
        _ => {
            Point { x: (slope * along).sin(), y: 0.5 + 0.5 * slope.cos() - (slope * along).cos() }
                * (reach.x / slope.sin())
        }
    };
    let on_edge = |along: f64, degrees: f64| {
        let (sin, cos) = (degrees.to_radians() + slope * along).sin_cos();
        eye.matrix.apply(spine(along) + Point { x: radius * cos, y: radius * sin + reach.y.copysign(sin) })
    };
    let half = |side: f64| {
        let long = (0..12).map(move |step| on_edge(side * (f64::from(step) / 6.0 - 1.0), -90.0 * side));
        long.chain((0..12).map(move |step| on_edge(side, (f64::from(step) + 0.5) * 15.0 - 90.0 * side)))
    };
    half(1.0).chain(half(-1.0)).collect()
}

fn contains(polygon: &[Point], p: Point) -> bool {
    let crosses = |(a, b): &(&Point, &Point)| {
        (a.y > p.y) != (b.y > p.y) && p.x < a.x + (p.y - a.y) / (b.y - a.y) * (b.x - a.x)
    };
    polygon.iter().zip(polygon.iter().cycle().skip(1)).filter(crosses).count() % 2 == 1
}

#[track_caller]
pub fn assert_eyes_fit(animation: &Animation, what: &str) {
    for time in (0..animation.duration().nanos()).step_by(ms(150).nanos() as usize).map(Time::from_nanos) {
        let frame = animation.frame(time);
        let [left, right] = [0, 1].map(|side| edge(&frame.eyes[side]));
        assert!(left.iter().chain(&right).all(|&p| contains(&frame.outline, p)), "{what} crosses at {time}");
        let touches = left.iter().any(|&p| contains(&right, p)) || right.iter().any(|&p| contains(&left, p));
        assert!(!touches, "{what} merges at {time}");
    }
}

/// What to put in a block to get each face that a skin shape can carry.
pub fn faces() -> Vec<String> {
    let expressions = ids("expressions").into_iter().map(|id| format!("expression = '{id}'"));
    let states = [State::Wink, State::Wide, State::Notify, State::Swirl].into_iter().chain(State::statuses());
    expressions.chain(states.map(|state| format!("state = '{state}'"))).collect()
}

#[test]
fn over_a_minute_no_eye_crosses_the_outline_or_touches_the_other() {
    let faces = faces();
    for shape in ids("shapes") {
        for face in &faces {
            let montage = format!("block = {{ shape = '{shape}', {face}, duration = '1m' }}");
            assert_eyes_fit(&animate(&montage), &montage);
        }
    }
}

#[test]
fn an_eye_never_goes_back_and_forth_during_a_shape_glide() {
    let shapes = ids("shapes");
    for (from, to) in shapes.iter().flat_map(|from| shapes.iter().map(move |to| (from, to))) {
        for expression in ["neutral", "scared", "shy", "surprised"] {
            let start = format!(
                "{{ shape = '{from}', expression = '{expression}', look = {{ mix = 0 }}, duration = 0.1 }}"
            );
            let gliding = animate(&format!("block = [{start}, {{ shape = '{to}', duration = 0.5 }}]"));
            let resting = animate(&format!("block = [{start}, {{ duration = 0.5 }}]"));
            for side in 0..2 {
                // Both float alike, so their difference is the glide alone.
                let moved = |time| {
                    gliding.frame(time).eyes[side].matrix.origin
                        - resting.frame(time).eyes[side].matrix.origin
                };
                let path: Vec<Point> = (10..=60).map(|step| moved(ms(step * 10))).collect();
                let travelled: f64 = path.windows(2).map(|ends| (ends[1] - ends[0]).length()).sum();
                assert!(travelled < path[50].length() * 1.01 + 0.05, "{from} to {to}, {expression}");
            }
        }
    }
}

/// When the eyes start to be nearly shut.
fn blinks(animation: &Animation, from: i64, to: i64) -> Vec<i64> {
    let is_shut = |frame: Frame| frame.eyes[0].matrix.y_axis.y < 0.2;
    let shut: Vec<_> =
        (from..to).step_by(10).map(|time| (time, is_shut(animation.frame(ms(time))))).collect();
    shut.windows(2).filter(|pair| !pair[0].1 && pair[1].1).map(|pair| pair[1].0).collect()
}

#[test]
fn blinking_goes_on_for_hours() {
    let animation = animate("block = { duration = '24h' }");
    for start in [3_600_000, 86_000_000] {
        assert!((13..=40).contains(&blinks(&animation, start, start + 60_000).len()));
    }
}

#[test]
fn seeds_do_not_move_in_step() {
    let [first, second] = [0, 1].map(|seed| animate(&format!("skin.seed = {seed}\nblock.duration = 15")));
    let (ours, theirs) = (blinks(&first, 0, 15_000), blinks(&second, 0, 15_000));
    assert!(theirs.len() >= 3 && ours.iter().all(|blink| !theirs.contains(blink)), "{ours:?} {theirs:?}");
    assert!(
        (first.frame(ms(300)).eyes[0].matrix.origin - second.frame(ms(300)).eyes[0].matrix.origin).length()
            > 0.5
    );
}

#[test]
fn only_a_later_state_forces_a_blink() {
    let animation =
        animate("block = [{ state = 'egg', duration = 0.6 }, { state = 'hexagon', duration = 0.6 }]");
    assert_eq!(blinks(&animation, 0, 1200), [690]);
}

#[test]
fn an_eye_bends_by_an_expression_or_a_channel_and_glides_there() {
    let sandbox = Sandbox::with(&[
        ("s.toml", "expression.left = [0.4, 0.12, 0, 1, -0.5]"),
        ("c.csv", "time,eyes.curve,right.curve\n0,0,0\n1,1,-1"),
    ]);
    let curves = |arguments: &str| {
        let frame = sandbox.sample(&format!("{arguments} --at 1")).remove(0);
        [0, 1].map(|side| frame["eyes"][side]["curve"].as_f64().unwrap())
    };
    assert_eq!(
        ["", "--expression joyful", "--skin s.toml", "c.csv"].map(curves),
        [[0.0; 2], [1.0; 2], [-0.5; 2], [1.0, -1.0]]
    );
    let clip = "sample = [{ time = 0, values.eyes.curve = -1 }, { time = 2, values.eyes.curve = 1 }]";
    assert_continuous(&animate(clip), Time::ZERO, clip);
}

#[test]
fn a_bent_eye_is_painted_where_the_manual_says_and_alike_in_svg() {
    for face in ["joyful", "content", "gloomy"] {
        let animation = animate(&format!("block.expression = '{face}'\noutput.size = 632"));
        let (frame, picture) = (animation.frame(ms(500)), decode(&animation.picture(ms(500)).to_png()));
        let eyes = Vec::from_iter(frame.eyes.iter().map(edge));
        let is_an_eye = |x: u32, y: u32| {
            eyes.iter().any(|eye| {
                contains(eye, Point { x: (f64::from(x) - 315.5) / 2.0, y: (f64::from(y) - 315.5) / 2.0 })
            })
        };
        let wrong = picture
            .enumerate_pixels()
            .filter(|&(x, y, pixel)| (pixel[0] > 128 && pixel[3] > 0) != is_an_eye(x, y));
        assert!(wrong.count() < 250, "{face}");
        assert_alike(&resvg(animation.svg(ms(500)).as_bytes()), &picture, face);
    }
}

#[test]
fn the_new_faces_blink_with_round_ends() {
    for face in ["joyful", "content", "playful", "worried", "gloomy", "determined"] {
        for eye in animate(&format!("block.expression = '{face}'")).frame(ms(1481)).eyes {
            assert!(eye.height < 0.15 * eye.width && eye.matrix.y_axis.y > 0.8, "{face}: {eye:?}");
        }
    }
}
