//! The clip evaluator and the transport, on a clock that the test turns by hand.

use botctl::playback::Direction::{Back, Forward};
use botctl::playback::{
    Clip, Column, Controls, Easing, Field, Host, Mode, Rejected, Samples, Speed, Status, Token, Transport,
    Value,
};
use botctl::{Rate, Time};
use proptest::prelude::*;

use crate::support::{ms, seeded};

fn samples(rows: &[(i64, f64)]) -> Samples {
    let numbers = Column::Numbers(rows.iter().map(|row| row.1).collect());
    Samples {
        times: rows.iter().map(|row| ms(row.0)).collect(),
        ids: None,
        channels: vec![("x".into(), numbers)],
    }
}

fn clip(rows: &[(i64, f64)], mode: Mode) -> Clip {
    Clip::new(samples(rows)).unwrap().with_mode("x", mode).unwrap()
}

fn x(clip: &Clip, millis: i64) -> f64 {
    let Value::Number(number) = clip.evaluate(ms(millis)).values[0].1 else { panic!() };
    number
}

#[test]
fn numbers_move_by_their_mode() {
    let at = |from, to, mode, millis| x(&clip(&[(0, from), (100, to)], mode), millis);
    assert_eq!(at(0.0, 100.0, Mode::Linear, 25), 25.0);
    assert_eq!(x(&clip(&[(0, 0.0), (100, 100.0)], Mode::Linear).with_easing(Easing::Cubic), 25), 6.25);
    assert_eq!(at(350.0, 10.0, Mode::Angle, 50), 0.0);
    assert_eq!(at(10.0, 350.0, Mode::Angle, 50), 180.0);
    assert_eq!(at(-10.0, 730.0, Mode::Angle, 75), 5.0);
    assert_eq!(at(10.0, 350.0, Mode::AngleShortest, 25), 5.0);
    assert_eq!(at(350.0, 10.0, Mode::AngleShortest, 75), 5.0);
    assert_eq!(
        [at(0.0, 180.0, Mode::AngleShortest, 50), at(180.0, 0.0, Mode::AngleShortest, 50)],
        [270.0, 90.0]
    );
    assert_eq!([at(1.0, 2.0, Mode::Hold, 99), at(1.0, 2.0, Mode::Hold, 100)], [1.0, 2.0]);
    // A full turn needs samples in between, or a linear channel.
    assert_eq!([at(0.0, 360.0, Mode::Angle, 50), at(0.0, 360.0, Mode::Linear, 50)], [0.0, 180.0]);
    assert_eq!(at(f64::MIN, f64::MAX, Mode::Linear, 50), 0.0);
}

#[test]
fn booleans_and_strings_hold() {
    let channels = vec![
        ("on".into(), Column::Flags(vec![true, false])),
        ("word".into(), Column::Texts(vec!["a".into(), "b".into()])),
    ];
    let clip = Clip::new(Samples { channels, ..samples(&[(0, 0.0), (100, 0.0)]) }).unwrap();
    let values =
        |millis| clip.evaluate(ms(millis)).values.into_iter().map(|(_, value)| value).collect::<Vec<_>>();
    assert_eq!(values(99), [Value::Flag(true), Value::Text("a".into())]);
    assert_eq!(values(100), [Value::Flag(false), Value::Text("b".into())]);
    assert!(
        clip.clone().with_mode("word", Mode::Linear).is_err() && clip.with_mode("word", Mode::Hold).is_ok()
    );
}

#[test]
fn a_samples_time_gives_it_exactly_and_of_several_the_last() {
    let clip = clip(&[(0, 0.0), (100, 10.0), (100, 400.0), (200, 60.0)], Mode::Angle);
    assert_eq!((x(&clip, 50), x(&clip, 100), x(&clip, 150)), (5.0, 400.0, 50.0));
    assert_eq!([100, 150].map(|millis| clip.evaluate(ms(millis)).sample), [Some((2, "3".into())), None]);
    let earlier = clip.sample(1).unwrap();
    assert_eq!(
        (earlier.time, earlier.sample, &earlier.values[0].1),
        (ms(100), Some((1, "2".into())), &Value::Number(10.0))
    );
    assert_eq!(
        [clip.evaluate(ms(-5)), clip.evaluate(ms(999))],
        [0, 3].map(|index| clip.sample(index).unwrap())
    );
}

#[test]
fn a_long_gap_holds() {
    let clip = clip(&[(0, 10.0), (100, 30.0), (120, 50.0)], Mode::Linear);
    assert_eq!(x(&clip, 90), 28.0);
    let gapped = clip.with_max_gap(ms(20)).unwrap();
    assert_eq!([90, 100, 110].map(|millis| x(&gapped, millis)), [10.0, 30.0, 40.0]);
    assert!(gapped.with_max_gap(Time::ZERO).is_err());
}

#[test]
fn invalid_samples_are_refused() {
    let two = samples(&[(0, 0.0), (1, 0.0)]);
    let cases = [
        (samples(&[(0, 0.0)]), "two samples"),
        (samples(&[(1, 0.0), (2, 0.0)]), "at 0"),
        (samples(&[(0, 0.0), (0, 0.0)]), "after 0"),
        (samples(&[(0, 0.0), (2, 0.0), (1, 0.0)]), "goes back"),
        (samples(&[(0, 0.0), (1, f64::NAN)]), "finite"),
        (Samples { channels: Vec::new(), ..two.clone() }, "one channel"),
        (
            Samples { channels: vec![("x".into(), Column::Flags(vec![true]))], ..two.clone() },
            "for each sample",
        ),
        (Samples { ids: Some(vec!["a".into(), "a".into()]), ..two }, "used twice"),
    ];
    for (samples, phrase) in cases {
        assert!(Clip::new(samples).unwrap_err().to_string().contains(phrase), "{phrase}");
    }
}

#[test]
fn applying_is_atomic_and_clamped() {
    let mut controls = Controls::new([
        ("x", Field::Number(0.0, 5.0), Value::Number(1.0)),
        ("on", Field::Flag, Value::Flag(false)),
    ]);
    let before = controls.clone();
    for (name, wrong) in
        [("on", Value::Number(1.0)), ("x", Value::Number(f64::NAN)), ("y", Value::Flag(true))]
    {
        assert_eq!(
            controls.apply(&[("x".into(), Value::Number(2.0)), (name.into(), wrong)]),
            Err(Rejected(name.into()))
        );
        assert_eq!(controls, before);
    }
    controls.apply(&clip(&[(0, 0.0), (100, 100.0)], Mode::Linear).evaluate(ms(50)).values).unwrap();
    assert_eq!(controls.get("x"), Some(&Value::Number(5.0)));
}

#[derive(Default)]
struct Bench {
    now: Time,
    queued: Vec<(Time, Token)>,
}

impl Host for Bench {
    fn now(&self) -> Time {
        self.now
    }

    fn schedule(&mut self, delay: Time, token: Token) {
        self.queued.push((self.now + delay, token));
    }
}

type Deck = Transport<Bench>;

fn deck() -> Deck {
    let mut deck = Transport::new(Bench::default());
    deck.load(ms(1000), [0, 300, 300, 600, 1000].map(ms).into());
    deck
}

/// Turns the clock to `millis`, runs the callbacks that are due, and gives the times that they showed.
fn run_to(deck: &mut Deck, millis: i64) -> Vec<Time> {
    deck.host.now = ms(millis);
    let due: Vec<_> = deck.host.queued.extract_if(.., |(at, _)| *at <= ms(millis)).collect();
    due.into_iter().filter_map(|(_, token)| Some(deck.wake(token)?.time)).collect()
}

fn speed(numerator: u32, denominator: u32) -> Speed {
    Speed::new(Rate::new(numerator, denominator).unwrap()).unwrap()
}

fn is_paused_at(deck: &Deck, millis: i64) -> bool {
    deck.status() == Status::Paused && deck.playhead().time == ms(millis)
}

#[test]
fn pause_is_at_the_call_and_play_goes_on_from_there() {
    let mut deck = deck();
    deck.play();
    assert_eq!(run_to(&mut deck, 16), [ms(16)]);
    deck.host.now = ms(23);
    deck.pause();
    assert!(run_to(&mut deck, 500).is_empty() && is_paused_at(&deck, 23));
    deck.play();
    deck.play();
    assert_eq!(run_to(&mut deck, 510), [ms(33)]);
}

#[test]
fn the_out_point_shows_once_and_play_then_restarts() {
    let mut deck = deck();
    deck.set_range(ms(200), ms(800)).unwrap();
    deck.play();
    assert_eq!([run_to(&mut deck, 5000), run_to(&mut deck, 6000)], [vec![ms(800)], vec![]]);
    assert!(is_paused_at(&deck, 800));
    deck.play();
    assert_eq!(run_to(&mut deck, 6010), [ms(210)]);
}

#[test]
fn a_loop_wraps_inside_the_range_however_long_the_delay() {
    let mut deck = deck();
    deck.set_range(ms(200), ms(800)).unwrap();
    deck.set_looping(true);
    deck.set_speed(speed(2, 1));
    deck.play();
    assert_eq!([1000, 1200, 864_000_050].map(|millis| run_to(&mut deck, millis)[0]), [400, 200, 300].map(ms));
    deck.set_looping(false);
    assert_eq!(run_to(&mut deck, 864_000_100), [ms(400)]);
}

#[test]
fn a_delayed_start_plays_later() {
    let mut deck = deck();
    deck.play_after(ms(100));
    assert_eq!([99, 100, 150].map(|millis| run_to(&mut deck, millis)), [vec![], vec![ms(0)], vec![ms(50)]]);
}

#[test]
fn each_cancelling_action_makes_queued_callbacks_stale() {
    let actions: [fn(&mut Deck); 8] = [
        Deck::pause,
        Deck::stop,
        Deck::reset,
        Deck::clear,
        |deck| deck.seek(ms(5)),
        |deck| deck.step(Forward),
        |deck| deck.set_range(ms(1), ms(900)).unwrap(),
        |deck| deck.load(ms(50), Vec::new()),
    ];
    for (cancel, start) in actions.into_iter().flat_map(|action| {
        [Deck::play, |deck: &mut Deck| deck.play_after(ms(20))].map(|start| (action, start))
    }) {
        let mut deck = deck();
        start(&mut deck);
        let stale = deck.host.queued[0].1;
        deck.host.now = ms(10);
        cancel(&mut deck);
        let resting = deck.playhead();
        assert!(
            run_to(&mut deck, 30).is_empty() && deck.status() == Status::Paused && deck.playhead() == resting
        );
        deck.play();
        assert_eq!(deck.wake(stale), None);
    }
}

#[test]
fn seek_stop_and_load_keep_to_the_range() {
    let mut deck = deck();
    deck.seek(ms(900));
    deck.set_range(ms(200), ms(800)).unwrap();
    assert!(is_paused_at(&deck, 800));
    deck.seek(ms(-1));
    assert!(is_paused_at(&deck, 200));
    deck.seek(ms(500));
    deck.stop();
    assert!(is_paused_at(&deck, 200));
    deck.load(ms(40), Vec::new());
    assert!(is_paused_at(&deck, 0) && deck.range().unwrap().to() == ms(40));
}

#[test]
fn a_refused_range_changes_nothing() {
    let mut deck = deck();
    deck.play();
    for (from, to) in [(-1, 5), (5, 5), (6, 5), (0, 1001)] {
        assert!(deck.set_range(ms(from), ms(to)).is_err());
    }
    assert_eq!(run_to(&mut deck, 999), [ms(999)]);
}

#[test]
fn stepping_visits_each_keyframe_in_range_and_then_stays() {
    let mut deck = deck();
    deck.set_range(ms(100), ms(700)).unwrap();
    let mut walk = |directions: &[_]| -> Vec<_> {
        directions.iter().map(|&direction| (deck.step(direction), deck.playhead().keyframe).1).collect()
    };
    assert_eq!(walk(&[Back, Forward, Forward, Forward, Forward]), [None, Some(1), Some(2), Some(3), Some(3)]);
    assert_eq!(walk(&[Back, Back, Back]), [Some(2), Some(1), Some(1)]);
    deck.seek(ms(300));
    deck.step(Back);
    assert_eq!(deck.playhead().keyframe, Some(1));
}

#[test]
fn a_change_of_speed_keeps_the_time_and_the_motion() {
    let mut deck = deck();
    deck.set_speed(speed(1, 2));
    assert!(is_paused_at(&deck, 0));
    deck.play();
    deck.host.now = ms(100);
    deck.set_speed(speed(8, 1));
    assert_eq!(run_to(&mut deck, 110), [ms(130)]);
    assert!(Rate::new(0, 1).is_none() && Speed::new(Rate::new(801, 100).unwrap()).is_none());
}

proptest! {
    #![proptest_config(seeded(64))]
    #[test]
    fn nothing_depends_on_cadence_or_on_earlier_seeks(mut wakes in proptest::collection::vec(0..7000_i64, 0..60)) {
        let curve = clip(&[(0, 3.0), (300, 90.0), (300, -4.0), (1000, 17.0)], Mode::Linear);
        let expected = curve.evaluate(ms(334));
        let mut deck = deck();
        deck.set_looping(true);
        deck.set_speed(speed(1, 3));
        deck.play();
        wakes.sort();
        for millis in wakes {
            curve.evaluate(run_to(&mut deck, millis)[0]);
        }
        prop_assert_eq!(curve.evaluate(run_to(&mut deck, 7002)[0]), expected);
    }
}
