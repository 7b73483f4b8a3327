//! Nothing pops: a step between two frames shrinks when the time between them does.

use botctl::geometry::{Frame, Side};
use botctl::{Animation, State, Time};
use proptest::prelude::*;
use proptest::sample::select;

use crate::support::{animate, ids, ms, seeded};

/// Every visible quantity, in units or hundredths. What comes and goes is weighted by its opacity.
pub fn quantities(frame: &Frame) -> Vec<f64> {
    fn weighted<const N: usize>(items: impl Iterator<Item = (f64, [f64; N])>) -> [f64; N] {
        items.fold([0.0; N], |sums, (opacity, values)| std::array::from_fn(|i| sums[i] + opacity * values[i]))
    }
    let mut all: Vec<f64> = frame.outline.iter().flat_map(|p| [p.x, p.y]).collect();
    for side in [Side::Left, Side::Right] {
        all.extend(weighted(frame.eyes.iter().filter(|eye| eye.side == side).map(|eye| {
            let [a, b, c, d, x, y] = eye.matrix.coefficients();
            (
                eye.opacity,
                [10.0, x, y, a * eye.width, b * eye.width, c * eye.height, d * eye.height, 20.0 * eye.curve],
            )
        })));
    }
    for behind in [false, true] {
        let dots = frame.dots.iter().filter(|dot| dot.behind == behind);
        all.extend(weighted(dots.map(|dot| (dot.opacity, [dot.radius, dot.center.x, dot.center.y]))));
    }
    all.extend(weighted(frame.arcs.iter().map(|arc| {
        let (sin, cos) = arc.start.to_radians().sin_cos();
        (arc.opacity, [10.0, arc.center.x, arc.radii[0] * cos, arc.radii[1] * sin])
    })));
    let badge = frame
        .badge
        .iter()
        .map(|badge| (badge.radius / 15.0, [15.0, badge.notch, badge.center.x, badge.center.y]));
    all.extend(weighted(badge));
    for matrix in [frame.body, frame.camera] {
        all.extend(
            [matrix.x_axis * 100.0, matrix.y_axis * 100.0, matrix.origin].iter().flat_map(|p| [p.x, p.y]),
        );
    }
    // A colour moves in whole levels, so one level must count for less than a pop.
    all.extend(
        [Some(frame.color), frame.paper]
            .iter()
            .flatten()
            .flat_map(|color| color.0.map(|level| f64::from(level) / 100.0)),
    );
    all
}

pub fn step(a: &[f64], b: &[f64]) -> f64 {
    a.iter()
        .zip(b)
        .map(|(a, b)| (a - b).abs())
        .fold(0.0, |most, gap| if gap.is_nan() { f64::MAX } else { gap.max(most) })
}

/// Walks in 10 ms steps, following the larger half of each until it is tiny or one nanosecond long.
/// Changes fall on whole steps, so the instant before each is checked too.
#[track_caller]
pub fn assert_continuous(animation: &Animation, from: Time, what: &str) {
    const POP: f64 = 0.05;
    let at = |nanos: i64| (nanos, quantities(&animation.frame(Time::from_nanos(nanos))));
    let stride = ms(10).nanos();
    for start in (from.nanos()..animation.duration().nanos()).step_by(stride as usize) {
        let (mut early, mut late) = (at(start), at(start + stride));
        assert!(step(&at(late.0 - 1).1, &late.1) < POP, "a pop at {} ns in {what}", late.0);
        while step(&early.1, &late.1) >= POP {
            assert!(late.0 - early.0 > 1, "a pop at {} ns in {what}", late.0);
            let middle = at((early.0 + late.0) / 2);
            if step(&early.1, &middle.1) > step(&middle.1, &late.1) { late = middle } else { early = middle }
        }
    }
}

#[test]
fn each_state_is_continuous() {
    for state in State::ALL {
        assert_continuous(
            &animate(&format!("block = {{ state = '{state}', duration = 4 }}")),
            Time::ZERO,
            state.id(),
        );
    }
}

#[test]
fn every_ordered_pair_of_states_joins() {
    for (first, second) in State::ALL.into_iter().flat_map(|first| State::ALL.map(|second| (first, second))) {
        let montage = format!(
            "skin = {{ shape = 'droplet' }}
            block = [{{ state = '{first}', duration = 1.1, cut = true }}, {{ state = '{second}', duration = 0.7, cut = true }}]"
        );
        assert_continuous(&animate(&montage), ms(1090), &montage);
    }
}

fn any_block() -> impl Strategy<Value = String> {
    let line = |key: &'static str| {
        proptest::option::of(select(ids(&format!("{key}s"))).prop_map(move |id| format!("{key} = '{id}'\n")))
    };
    let look = (-60..60, -40..40, 0..=10, -1..=1).prop_map(|(yaw, pitch, mix, turns)| {
        format!("look = {{ yaw = {yaw}, pitch = {pitch}, mix = {mix}e-1, spin = {} }}\n", turns * 360)
    });
    let lines = (line("state"), line("shape"), line("expression"), line("color"), proptest::option::of(look));
    (1..50, lines).prop_map(|(centiseconds, lines)| {
        let lines: String = <[_; 5]>::from(lines).into_iter().flatten().collect();
        format!("[[block]]\ncut = true\nduration = '{centiseconds}0ms'\n{lines}")
    })
}

proptest! {
    #![proptest_config(seeded(48))]
    #[test]
    fn random_chains_of_changes_are_continuous(blocks in proptest::collection::vec(any_block(), 2..12)) {
        assert_continuous(&animate(&blocks.concat()), Time::ZERO, "this chain");
    }
}

#[test]
fn naming_the_running_state_restarts_it() {
    let twice = animate("block = [{ state = 'burst' }, { state = 'burst' }]");
    let radius = |time| twice.frame(time).outline[0].x - twice.frame(time).outline[32].x;
    assert!((radius(ms(1000)) - radius(ms(3600))).abs() < 1e-9 && radius(ms(3600)) < 40.0);
}
