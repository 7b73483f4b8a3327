//! The states and their timing.

use std::fmt;

use super::face::Face;
use super::pose::Pose;
use super::{motion, statuses};
use crate::time::Time;

use Wears::{Color, Shape, ShapeAndExpression};

/// How much of a skin a state shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wears {
    Color,
    Shape,
    ShapeAndExpression,
}

/// Times are in milliseconds.
struct Facts {
    id: &'static str,
    hold: i64,
    fade: i64,
    resolves: i64,
    poster: i64,
    blinks: bool,
    wears: Wears,
    motion: fn(f64) -> Pose,
    period: Option<Time>,
    /// A status's face, from the skin's and its pose's glance.
    face: Option<fn(&Face, f64) -> Face>,
    summary: &'static str,
}

const PLAIN: Facts = Facts {
    id: "",
    hold: 0,
    fade: 0,
    resolves: 0,
    poster: 0,
    blinks: false,
    wears: Color,
    motion: motion::idle,
    period: None,
    face: None,
    summary: "",
};

macro_rules! states {
    ($($state:ident $id:literal $summary:literal { $($fact:ident: $value:expr,)+ })+) => {
        /// One of the avatar's animations.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        #[non_exhaustive]
        pub enum State {
            $(#[doc = $summary] $state,)+
        }

        static FACTS: [Facts; State::ALL.len()] = [$(Facts { id: $id, summary: $summary, $($fact: $value,)+ ..PLAIN }),+];

        impl State {
            /// Every state, in the catalogue's order.
            pub const ALL: [Self; [$($id),+].len()] = [$(Self::$state),+];
        }
    };
}

// The measured states come first, then `swirl`, which is a transition, then the statuses.
states! {
    Idle "idle" "rests, drifts and blinks" {
        hold: 2400, fade: 450, poster: 1000, wears: ShapeAndExpression,
        motion: motion::idle,
    }
    Thinking "thinking" "three dots pulse in turn" {
        hold: 2600, fade: 400, poster: 1100, blinks: true,
        motion: motion::thinking, period: Some(motion::THINKING_PERIOD),
    }
    Wink "wink" "closes one eye" {
        hold: 1600, fade: 300, poster: 800, blinks: true, wears: Shape,
        motion: motion::wink,
    }
    Wide "wide" "opens both eyes wide" {
        hold: 1800, fade: 550, poster: 800, blinks: true, wears: Shape,
        motion: motion::wide,
    }
    Alert "alert" "a leaning \"!\" slides and buzzes" {
        hold: 2400, fade: 450, poster: 750, resolves: 2000,
        motion: motion::alert,
    }
    Notify "notify" "a badge pops up" {
        hold: 2200, fade: 500, poster: 900, blinks: true, wears: Shape,
        motion: motion::notify,
    }
    Exclaim "exclaim" "an upright \"!\"" {
        hold: 2000, fade: 450, poster: 800,
        motion: motion::exclaim,
    }
    Sleep "sleep" "a small dot bobs" {
        hold: 2400, fade: 500, poster: 450,
        motion: motion::sleep, period: Some(motion::SLEEP_PERIOD),
    }
    Egg "egg" "turns into an egg" {
        hold: 1800, fade: 400, poster: 800, blinks: true,
        motion: motion::egg,
    }
    Hexagon "hexagon" "turns into a hexagon" {
        hold: 1600, fade: 400, poster: 800, blinks: true,
        motion: motion::hexagon,
    }
    Play "play" "a triangle with a swoosh" {
        hold: 2000, fade: 500, poster: 900, blinks: true,
        motion: motion::play,
    }
    Orbit "orbit" "spins inside six rings" {
        hold: 3400, fade: 600, poster: 1200, resolves: 2500,
        motion: motion::orbit,
    }
    Burst "burst" "shrinks, gathers sparks and grows back" {
        hold: 2600, fade: 400, poster: 450, resolves: 2400,
        motion: motion::burst,
    }
    Comet "comet" "shrinks while ribbons circle it" {
        hold: 2400, fade: 450, poster: 1150, resolves: 2400,
        motion: motion::comet,
    }
    Swirl "swirl" "three rings sweep past" {
        hold: 1300, fade: 300, poster: 500, resolves: 1300, blinks: true, wears: ShapeAndExpression,
        motion: motion::swirl,
    }
    Listening "listening" "leans in, eyes on you, with a soft pulse" {
        hold: 2400, fade: 450, poster: 600, wears: ShapeAndExpression,
        motion: statuses::listening, period: Some(statuses::LISTENING_PERIOD), face: Some(statuses::listening_face),
    }
    Speaking "speaking" "squashes and stretches in the rhythm of speech" {
        hold: 3000, fade: 300, poster: 600, wears: ShapeAndExpression,
        motion: statuses::speaking, period: Some(statuses::SPEAKING_PERIOD), face: Some(statuses::speaking_face),
    }
    Working "working" "scans with narrowed eyes, and bobs" {
        hold: 2400, fade: 400, poster: 850, blinks: true, wears: Shape,
        motion: statuses::working, period: Some(statuses::WORKING_PERIOD), face: Some(statuses::working_face),
    }
    Waiting "waiting" "looks up at you, with three dots to fill in" {
        hold: 2400, fade: 450, poster: 1200, wears: ShapeAndExpression,
        motion: statuses::waiting, period: Some(statuses::WAITING_PERIOD), face: Some(statuses::waiting_face),
    }
    Loading "loading" "a ring circles it" {
        hold: 2400, fade: 450, poster: 600, wears: ShapeAndExpression,
        motion: statuses::loading, period: Some(statuses::LOADING_PERIOD), face: Some(statuses::loading_face),
    }
    Asleep "asleep" "breathes slowly with closed eyes" {
        hold: 3600, fade: 600, poster: 1800, wears: Shape,
        motion: statuses::asleep, period: Some(statuses::ASLEEP_PERIOD), face: Some(statuses::asleep_face),
    }
    Success "success" "hops, and stays pleased" {
        hold: 2000, fade: 200, poster: 450, resolves: 1200, wears: Shape,
        motion: statuses::success, face: Some(statuses::success_face),
    }
    Error "error" "shakes its head, and stays downcast" {
        hold: 2000, fade: 200, poster: 1200, resolves: 1200, wears: Shape,
        motion: statuses::error, face: Some(statuses::error_face),
    }
}

impl State {
    /// The states of the default cycle: those that were measured.
    pub fn cycle() -> impl Iterator<Item = Self> {
        Self::ALL.into_iter().filter(|&state| state < Self::Swirl)
    }

    /// The states for an assistant's status, which keep the avatar's own body and face in view.
    pub fn statuses() -> impl Iterator<Item = Self> {
        Self::ALL.into_iter().filter(|&state| state > Self::Swirl)
    }

    fn facts(self) -> &'static Facts {
        &FACTS[self as usize]
    }

    /// The name that files and flags use.
    pub fn id(self) -> &'static str {
        self.facts().id
    }

    /// A few words on what it looks like.
    pub fn summary(self) -> &'static str {
        self.facts().summary
    }

    /// Its default length.
    pub fn hold(self) -> Time {
        Time::from_millis(self.facts().hold)
    }

    /// The length of the fade into it.
    pub fn fade(self) -> Time {
        Time::from_millis(self.facts().fade)
    }

    /// The time that shows it best.
    pub fn poster(self) -> Time {
        Time::from_millis(self.facts().poster)
    }

    /// The shortest block that lets any fade finish and this state's story end.
    pub fn floor(self) -> Time {
        Self::ALL.into_iter().map(Self::fade).fold(Time::from_millis(self.facts().resolves), Time::max)
    }

    /// How often its motion repeats, if it does.
    pub(crate) fn period(self) -> Option<Time> {
        self.facts().period
    }

    /// Its default length when it loops alone: its hold, rounded up to whole periods.
    pub fn loop_length(self) -> Time {
        let round_up = |period: Time| (self.hold().nanos() as u64).next_multiple_of(period.nanos() as u64);
        self.period().map_or(self.hold(), |period| Time::from_nanos(round_up(period) as i64))
    }

    pub(crate) fn blinks_on_entry(self) -> bool {
        self.facts().blinks
    }

    pub(crate) fn wears(self) -> Wears {
        self.facts().wears
    }

    /// The face that it puts on a skin's shape, given the skin's own.
    pub(super) fn face(self, expression: &Face, glance: f64) -> Face {
        match (self.facts().face, self.wears()) {
            (Some(face), _) => face(expression, glance),
            (None, ShapeAndExpression) => *expression,
            (None, _) => self.pose(Time::ZERO).face,
        }
    }

    /// Its pose with no skin, `elapsed` after it started.
    pub(crate) fn pose(self, elapsed: Time) -> Pose {
        (self.facts().motion)(elapsed.seconds())
    }
}

impl fmt::Display for State {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.id())
    }
}
