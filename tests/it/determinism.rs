//! Bytes depend on the input alone.

use botctl::{Animation, Montage, Settings, Size};
use proptest::prelude::*;

use crate::support::{Sandbox, ms, seeded};

proptest! {
    #![proptest_config(seeded(4))]
    #[test]
    fn any_sampling_order_gives_the_same_bytes(order in Just((0..78).collect::<Vec<i64>>()).prop_shuffle()) {
        let mut settings = Settings::default();
        settings.size = Size::new(400, 400);
        let compile = || Animation::new(Montage::default_cycle(), &settings).unwrap();
        let draw = |animation: &Animation, step| (animation.svg(ms(step * 401)), animation.picture(ms(step * 401)).to_png());
        let in_order = std::thread::scope(|scope| {
            scope.spawn(|| (0..78).map(|step| draw(&compile(), step)).collect::<Vec<_>>()).join().unwrap()
        });
        let shared = compile();
        for step in order {
            prop_assert!(draw(&shared, step) == in_order[step as usize], "step {}", step);
        }
    }
}

#[test]
fn any_thread_count_gives_the_same_bytes() {
    let sandbox = Sandbox::new();
    for jobs in [1, 2, 7] {
        sandbox.run(&format!(
            "render --skin ocean --fps 5 --size 400 --format png,svg -j {jobs} -o {jobs}/{{format}}/"
        ));
    }
    assert_eq!(sandbox.files("1").len(), 2 * 157);
    assert!(sandbox.contents("1") == sandbox.contents("2") && sandbox.contents("1") == sandbox.contents("7"));
    assert_eq!(sandbox.stdout("sample -j 1"), sandbox.stdout("sample -j 7"));
}

#[test]
fn a_still_at_a_manifests_time_is_that_frame() {
    let sandbox = Sandbox::new();
    sandbox.run("render --from 22.7s --to 23s --fps 29.97 --size 96 -o frames/");
    let frames = sandbox.json("frames/botctl-manifest.json")["frames"].as_array().unwrap().clone();
    assert_eq!(frames.len(), 9);
    for frame in frames {
        let still = sandbox.stdout(&format!("still --at {} --size 96 -o -", frame["time"]));
        assert!(still == sandbox.read(&format!("frames/{}", frame["file"].as_str().unwrap())), "{frame}");
    }
}
