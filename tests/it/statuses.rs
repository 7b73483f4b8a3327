//! The states for an assistant's status.

use botctl::{Animation, Block, Montage, Settings, State, Time};

use crate::continuity::{assert_continuous, quantities, step};
use crate::eyes::assert_eyes_fit;
use crate::loops::{assert_seamless, looped};
use crate::support::images::decode;
use crate::support::{Sandbox, animate, ids, ms};

fn repeating() -> impl Iterator<Item = State> {
    State::statuses().filter(|state| ![State::Success, State::Error].contains(state))
}

/// What a status itself moves, without the float and the drift.
fn motion(animation: &Animation, time: Time) -> Vec<f64> {
    let frame = animation.frame(time);
    let turns = frame.arcs.iter().flat_map(|arc| <[f64; 2]>::from(arc.start.to_radians().sin_cos()));
    frame
        .body
        .coefficients()
        .into_iter()
        .chain(frame.dots.iter().flat_map(|dot| [dot.radius, dot.opacity]))
        .chain(turns)
        .collect()
}

#[test]
fn they_have_a_board_of_their_own_and_stay_out_of_the_cycle() {
    let sandbox = Sandbox::new();
    let [statuses, states] = ["statuses", "states"]
        .map(|kind| String::from_utf8(sandbox.stdout(&format!("board {kind} --format svg -o -"))).unwrap());
    assert_eq!((State::statuses().count(), State::cycle().count()), (8, 14));
    assert!(
        State::statuses()
            .map(|state| format!("\"{state}\""))
            .all(|label| statuses.contains(&label) && !states.contains(&label))
    );
}

#[test]
fn six_repeat_with_no_way_back_and_two_hold() {
    for state in repeating() {
        let length = state.loop_length();
        let (plain, joined) = (
            animate(&format!("block = {{ state = '{state}', duration = '1h' }}")),
            looped(&format!("block = {{ state = '{state}', duration = '{length}' }}")),
        );
        let times = || (7..length.nanos() / 1_000_000).step_by(50).map(ms);
        let much_later = Time::from_nanos(500 * length.nanos());
        assert!(
            times().all(|time| step(&motion(&joined, time), &motion(&plain, much_later + time)) < 1e-6),
            "{state}"
        );
        assert!(
            times().any(|time| step(&motion(&joined, time), &motion(&joined, Time::ZERO)) > 0.05),
            "{state}"
        );
    }
    for state in [State::Success, State::Error] {
        let animation = animate(&format!("block = {{ state = '{state}', duration = 60 }}"));
        assert!(step(&motion(&animation, state.floor()), &motion(&animation, ms(59_000))) < 1e-9, "{state}");
        assert!(step(&motion(&animation, ms(430)), &motion(&animation, ms(59_000))) > 5.0, "{state}");
    }
}

#[test]
fn they_join_loop_and_keep_the_eyes_inside_on_every_shape_and_on_200_derived_ones() {
    let shapes = ids("shapes").into_iter().map(|shape| format!("skin.shape = '{shape}'"));
    let faces = ["joyful", "content", "playful", "worried", "gloomy", "determined"];
    for skin in shapes.chain((0..200).map(|number| format!("skin = {{ name = 'user {number}', seed = 0 }}")))
    {
        let blocks = State::statuses().map(|state| format!("[[block]]\nstate = '{state}'\nduration = 1.2\n"));
        let blocks = blocks.chain(
            faces.map(|face| format!("[[block]]\nstate = 'idle'\nexpression = '{face}'\nduration = 0.6\n")),
        );
        let animation = looped(&format!("{skin}\n[[block]]\nduration = 0.6\n{}", String::from_iter(blocks)));
        assert_eyes_fit(&animation, &skin);
        assert_continuous(&animation, Time::ZERO, &skin);
        assert_seamless(&animation, &skin);
    }
}

#[test]
fn those_that_wear_the_skins_eyes_fit_them_whatever_they_are() {
    for (shape, face) in
        ids("shapes").iter().flat_map(|shape| ids("expressions").into_iter().map(move |face| (shape, face)))
    {
        let blocks = ["listening", "speaking", "waiting", "loading"]
            .map(|state| format!("{{ state = '{state}' }}"))
            .join(",");
        let montage = format!("skin = {{ shape = '{shape}', expression = '{face}' }}\nblock = [{blocks}]");
        assert_eyes_fit(&animate(&montage), &montage);
    }
}

#[test]
fn they_fit_the_avatar_view_in_every_shape_and_through_every_change() {
    let pairs = State::statuses().flat_map(|first| State::statuses().flat_map(move |second| [first, second]));
    let montage = Montage::new(
        pairs
            .map(|state| Block { duration: ms(1300), ..Block::of_state(state) })
            .chain(State::statuses().map(Block::of_state)),
    )
    .unwrap();
    let skins = ids("shapes")
        .into_iter()
        .map(|id| ("shape", id))
        .chain(ids("skins").into_iter().map(|id| ("skin", id)));
    for (option, value) in skins.chain((0..20).map(|number| ("name", number.to_string()))) {
        let settings = Settings::default().with(option, &value).unwrap().with("view", "fit").unwrap();
        let svg = Animation::new(montage.clone(), &settings).unwrap().svg(Time::ZERO);
        let half_width: f64 =
            svg.split_once("viewBox=\"-").unwrap().1.split(' ').next().unwrap().parse().unwrap();
        // `fit` keeps a unit to spare.
        assert!(half_width <= 126.0, "{value}: {half_width}");
    }
}

#[test]
fn a_voice_replaces_the_rhythm_of_speaking_and_the_pulse_of_listening() {
    let voiced = |state: State, level: f64| {
        let values = format!("values = {{ state = '{state}', voice = {level} }}");
        animate(&format!("sample = [{{ time = 0, {values} }}, {{ time = 3, {values} }}]"))
    };
    for state in [State::Speaking, State::Listening] {
        let heights =
            [0.0, 0.5, 1.0].map(|level| {
                let animation = voiced(state, level);
                assert!((0..30).all(|tenths| step(
                    &motion(&animation, ms(100 * tenths)),
                    &motion(&animation, Time::ZERO)
                ) < 1e-9));
                animation.frame(Time::ZERO).body.y_axis.length()
            });
        assert!(heights[0] + 0.03 < heights[1] && heights[1] + 0.03 < heights[2], "{state}: {heights:?}");
    }
    assert_eq!(
        quantities(&voiced(State::Idle, 1.0).frame(ms(900))),
        quantities(&animate("[[block]]").frame(ms(900)))
    );
}

#[test]
fn nothing_opens_a_sleepers_eyes() {
    let animation = animate("block = { state = 'asleep', duration = 12 }");
    assert!((0..1200).all(|step| animation.frame(ms(10 * step)).eyes.iter().all(|eye| eye.curve == -0.8)));
}

#[test]
fn a_board_shows_their_posture() {
    let sandbox = Sandbox::new();
    sandbox.run("board statuses --columns 1 --size 100 -o b.png");
    let board = decode(&sandbox.read("b.png"));
    let speaking = board.height() / 8 + 50;
    let still = decode(&sandbox.stdout("still --state speaking --view avatar --size 100 -o -"));
    let width = |image: &image::RgbaImage, y| (0..100).filter(|&x| image.get_pixel(x, y)[3] > 128).count();
    assert_eq!(width(&board, speaking), width(&still, 50));
}

#[test]
fn a_voice_that_no_state_shows_gets_a_warning() {
    Sandbox::with(&[("v.csv", "time,voice\n0,0\n1,1")])
        .run("still v.csv -o a.png")
        .stderr(predicates::str::contains("`speaking`"));
}
