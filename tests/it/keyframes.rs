//! Clips as animators write them: sparse keys, eases and a pivot on the ground.

use proptest::prelude::*;
use serde_json::{Value, json};

use crate::support::{Sandbox, animate, ms, repo, seeded};

fn channels(clip: &str, times: &str) -> Vec<Value> {
    let frames = Sandbox::with(&[("c.toml", clip)]).sample(&format!("c.toml --at {times}"));
    frames.into_iter().map(|mut frame| frame["channels"].take()).collect()
}

#[test]
fn each_channel_moves_between_its_own_keys() {
    let clip = "sample = [
        { time = 0, values.body.x = 0 },
        { time = 1, values = { body.y = 10, caption.text = 'Hi' } },
        { time = 2, ease = 'hold', values.body.y = 30 },
        { time = 4, values.body.x = 40 },
    ]";
    let wanted = [
        json!({ "body.x": 5.0, "body.y": 10.0 }),
        json!({ "body.x": 15.0, "body.y": 10.0, "caption.text": "Hi" }),
        json!({ "body.x": 30.0, "body.y": 30.0, "caption.text": "Hi" }),
    ];
    assert_eq!(channels(clip, "0.5,1.5,3"), wanted);
}

#[test]
fn eases_have_the_values_that_css_gives_them() {
    let cases = [
        ("linear", [25.0, 50.0]),
        ("cubic", [6.25, 50.0]),
        ("ease", [40.85, 80.24]),
        ("ease-in", [9.35, 31.54]),
        ("easeOut", [37.81, 68.46]),
        ("ease-in-out", [12.92, 50.0]),
        ("cubic-bezier(0.34, 1.56, 0.64, 1)", [81.63, 108.74]),
        ("hold", [0.0, 0.0]),
        ("step-start", [100.0, 100.0]),
    ];
    for (ease, wanted) in cases {
        let keys = |own: &str| {
            format!("sample = [{{ time = 0, values.body.x = 0 }}, {{ time = 1, {own} values.body.x = 100 }}]")
        };
        for clip in [keys(&format!("ease = '{ease}',")), format!("easing = '{ease}'\n{}", keys(""))] {
            let found =
                Vec::from_iter(channels(&clip, "0.25,0.5").iter().map(|at| at["body.x"].as_f64().unwrap()));
            assert!(found.iter().zip(wanted).all(|(a, b)| (a - b).abs() < 0.01), "{ease}: {found:?}");
        }
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn smooth_meets_every_key_with_no_overshoot_corner_or_stall(keys in prop::collection::vec((100..900_i64, -90..90_i32), 3..7)) {
        let times = Vec::from_iter(keys.iter().scan(0, |end, (length, _)| Some(std::mem::replace(end, *end + length))));
        let samples = times.iter().zip(&keys).map(|(time, (_, x))| format!("{{ time = '{time}ms', values.body.x = {x} }},"));
        let animation = animate(&format!("easing = 'smooth'\nsample = [{}]", String::from_iter(samples)));
        let at = |nanos: i64| animation.frame(botctl::Time::from_nanos(nanos)).body.origin.x;
        let values = Vec::from_iter(keys.iter().map(|&(_, x)| f64::from(x)));
        for (times, values) in times.windows(3).zip(values.windows(3)) {
            let key = ms(times[1]).nanos();
            let [before, after] = [at(key) - at(key - 1000), at(key + 1000) - at(key)].map(|step| step * 1e6);
            prop_assert!((at(key) - values[1]).abs() < 1e-9 && (before - after).abs() < 0.5);
            prop_assert!((values[1] - values[0]) * (values[2] - values[1]) <= 0.0 || after.abs() > 1.0);
            let between = (times[0]..times[1]).step_by(20).map(|time| at(ms(time).nanos()));
            prop_assert!(between.into_iter().all(|x| (x - values[0]) * (x - values[1]) < 1e-6));
        }
    }
}

#[test]
fn the_jump_is_short_never_stalls_in_the_air_and_squashes_on_the_floor() {
    let text = std::fs::read_to_string(repo("montages/clips/bounce.toml")).unwrap();
    assert!(text.lines().count() < 25);
    let animation = animate(&text);
    let lowest = |millis| {
        let frame = animation.frame(ms(millis));
        let bottom = |placed: bool| {
            frame
                .outline
                .iter()
                .map(|&p| if placed { frame.body.apply(p).y } else { p.y })
                .fold(0.0, f64::max)
        };
        (bottom(true) - bottom(false), frame.body.y_axis.y)
    };
    for millis in (0..250).chain(730..1150) {
        assert!(lowest(millis).0.abs() < 0.5, "{millis}");
    }
    assert!(lowest(190).1 < 0.85 && lowest(310).1 > 1.05 && lowest(810).1 < 0.85);
    for millis in (250..470).chain(530..720).step_by(10) {
        let step = lowest(millis + 10).0 - lowest(millis).0;
        assert!(if millis < 500 { step < -0.3 } else { step > 0.3 }, "{millis}: {step}");
    }
}
