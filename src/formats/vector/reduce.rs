//! The keyframe reducer: few keys, whose interpolation stays within a tolerance of the samples.
//!
//! Between two keys a value moves in a straight line, along an easing that both SVG and Lottie can
//! play. Each key reaches as far ahead as it can.

use crate::math::sat;
use crate::time::Time;

#[derive(Clone, Debug)]
pub struct Key {
    pub time: Time,
    pub value: Box<[f64]>,
    /// How it moves on to the next key.
    pub ease: Ease,
}

/// The heights of a cubic Bézier easing's two handles, which stand at a third and two thirds of the time.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ease(pub [f64; 2]);

impl Ease {
    pub const LINEAR: Self = Self([1.0 / 3.0, 2.0 / 3.0]);

    /// What each handle, and the end, count for at a time.
    fn weights(k: f64) -> [f64; 3] {
        [3.0 * (1.0 - k) * (1.0 - k) * k, 3.0 * (1.0 - k) * k * k, k * k * k]
    }

    pub fn at(self, k: f64) -> f64 {
        let [first, second, end] = Self::weights(k);
        first * self.0[0] + second * self.0[1] + end
    }
}

/// One track's value at one time.
pub struct Point<'a> {
    pub time: Time,
    pub value: &'a [f64],
    pub lever: f64,
    pub is_landmark: bool,
}

/// The size of a difference. Its numbers pair up as vectors, of which the longest counts.
pub fn distance(mut differences: impl Iterator<Item = f64>) -> f64 {
    let mut longest: f64 = 0.0;
    while let Some(x) = differences.next() {
        let y = differences.next().unwrap_or(0.0);
        longest = longest.max(x * x + y * y);
    }
    longest.sqrt()
}

/// The first and last points are always keys.
pub fn reduce(points: &[Point], tolerance: f64) -> Vec<Key> {
    let (mut keys, mut rest) = (Vec::new(), points);
    while let Some(first) = rest.first() {
        let (reach, ease) = longest_segment(rest, tolerance);
        keys.push(Key { time: first.time, value: first.value.into(), ease });
        rest = &rest[reach..];
    }
    keys
}

fn longest_segment(points: &[Point], tolerance: f64) -> (usize, Ease) {
    let last = points.len() - 1;
    let fit_to = |end: usize| fit(&points[..=end], tolerance).map(|ease| (end, ease));
    // Doubles the reach until it fails, then closes in.
    let (mut best, mut too_far) = ((1, Ease::LINEAR), last + 1);
    while best.0 + 1 < too_far {
        let end = if too_far > last { (2 * best.0).min(last) } else { best.0.midpoint(too_far) };
        match fit_to(end) {
            Some(longer) => best = longer,
            None => too_far = end,
        }
    }
    // A key on the change itself keeps its corner sharp, where one just past it would round it off.
    let is_just_before = |at: usize| {
        (points[at].time - points[0].time).fraction_of(points[best.0].time - points[0].time) > 0.6
    };
    let landmark = (1..=best.0.min(last))
        .rfind(|&at| points[at].is_landmark)
        .filter(|&at| at < best.0 && is_just_before(at));
    landmark.and_then(fit_to).unwrap_or(best)
}

fn fit(points: &[Point], tolerance: f64) -> Option<Ease> {
    let (first, last) = (points.first()?, points.last()?);
    let elapsed = |point: &Point| (point.time - first.time).fraction_of(last.time - first.time);
    let span: Vec<f64> = last.value.iter().zip(first.value).map(|(to, from)| to - from).collect();
    let stray = |point: &Point, progress: f64| {
        distance(
            point
                .value
                .iter()
                .zip(first.value)
                .zip(&span)
                .map(|((value, from), span)| value - from - span * progress),
        )
    };
    if points.iter().all(|point| stray(point, elapsed(point)) * point.lever <= tolerance) {
        return Some(Ease::LINEAR);
    }

    // Least squares, on how far along the line each point is.
    let length_squared = span.iter().map(|span| span * span).sum::<f64>();
    let along = |point: &Point| {
        point
            .value
            .iter()
            .zip(first.value)
            .zip(&span)
            .map(|((value, from), span)| (value - from) * span)
            .sum::<f64>()
            / length_squared
    };
    let [mut aa, mut ab, mut bb, mut ay, mut by] = [0.0; 5];
    for around in points.windows(3) {
        let ([a, b, end], weight) =
            (Ease::weights(elapsed(&around[1])), elapsed(&around[2]) - elapsed(&around[0]));
        let y = along(&around[1]) - end;
        [aa, ab, bb, ay, by] = [
            aa + weight * a * a,
            ab + weight * a * b,
            bb + weight * b * b,
            ay + weight * a * y,
            by + weight * b * y,
        ];
    }
    // SVG allows no handle outside the unit square.
    let determinant = aa * bb - ab * ab;
    let ease = Ease(
        [(ay * bb - by * ab) / determinant, (by * aa - ay * ab) / determinant]
            .map(|height| (sat(height) * 1e3).round() / 1e3),
    );
    // Samples are dense enough for straight lines between them, so the easing must keep near those too.
    let bulge = |pair: &[Point]| {
        let [from, to] = [&pair[0], &pair[1]].map(elapsed);
        (ease.at(from.midpoint(to)) - ease.at(from).midpoint(ease.at(to))).abs()
            * distance(span.iter().copied())
            * pair[0].lever
    };
    let fits = points.iter().all(|point| stray(point, ease.at(elapsed(point))) * point.lever <= tolerance);
    (ease.0.iter().all(|height| height.is_finite())
        && fits
        && points.windows(2).all(|pair| bulge(pair) <= tolerance / 2.0))
    .then_some(ease)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};

    use super::*;
    use crate::math::{Lerp, ease_out5, sin};

    fn sampled(curve: impl Fn(f64) -> f64) -> Vec<Point<'static>> {
        let point = |millis| Point {
            time: Time::from_millis(millis),
            value: vec![curve(millis as f64 / 1e3)].leak(),
            lever: 1.0,
            is_landmark: millis == 400,
        };
        (0..=1000).step_by(4).map(point).collect()
    }

    #[test]
    fn a_line_takes_two_keys_and_a_corner_gets_one_exactly() {
        let times = |keys: Vec<Key>| keys.iter().map(|key| key.time.nanos() / 1_000_000).collect::<Vec<_>>();
        assert_eq!(times(reduce(&sampled(|t| 90.0 * t), 0.25)), [0, 1000]);
        assert_eq!(times(reduce(&sampled(|t| 9.0 * (t - 0.4).abs()), 0.25)), [0, 400, 1000]);
        assert!(reduce(&sampled(|t| 100.0 * ease_out5(t)), 0.25).len() <= 4);
    }

    proptest! {
        #![proptest_config(Config { cases: 64, rng_seed: RngSeed::Fixed(2027), failure_persistence: None, ..Config::default() })]
        #[test]
        fn keys_stay_within_the_tolerance(height in 0.0..80.0, rate in 0.0..2000.0, step in -50.0..50.0, tolerance in 0.02..2.0) {
            let points = sampled(|t| height * sin(rate * t) + if t < 0.7 { 0.0 } else { step });
            let keys = reduce(&points, tolerance);
            for point in &points {
                let pair = keys.windows(2).find(|pair| point.time <= pair[1].time).unwrap();
                let progress = pair[0].ease.at((point.time - pair[0].time).fraction_of(pair[1].time - pair[0].time));
                prop_assert!((pair[0].value[0].lerp(&pair[1].value[0], progress) - point.value[0]).abs() <= tolerance + 1e-9);
            }
        }
    }
}
