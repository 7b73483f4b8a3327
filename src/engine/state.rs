//! The states and their measured timing.

use std::fmt;

use super::motion;
use super::pose::Pose;
use crate::time::Time;

/// One of the avatar's animations.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[allow(missing_docs)]
#[non_exhaustive]
pub enum State {
    Idle,
    Thinking,
    Wink,
    Wide,
    Alert,
    Notify,
    Exclaim,
    Sleep,
    Egg,
    Hexagon,
    Play,
    Orbit,
    Burst,
    Comet,
    Swirl,
}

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
    summary: &'static str,
}

#[rustfmt::skip]
static FACTS: [Facts; State::ALL.len()] = {
    use Wears::{Color, Shape, ShapeAndExpression};
    [
        Facts { id: "idle",     hold: 2400, fade: 450, resolves: 0,    poster: 1000, blinks: false, wears: ShapeAndExpression, motion: motion::idle, summary: "rests, drifts and blinks" },
        Facts { id: "thinking", hold: 2600, fade: 400, resolves: 0,    poster: 1100, blinks: true,  wears: Color, motion: motion::thinking, summary: "three dots pulse in turn" },
        Facts { id: "wink",     hold: 1600, fade: 300, resolves: 0,    poster: 800,  blinks: true,  wears: Shape, motion: motion::wink,     summary: "closes one eye" },
        Facts { id: "wide",     hold: 1800, fade: 550, resolves: 0,    poster: 800,  blinks: true,  wears: Shape, motion: motion::wide,     summary: "opens both eyes wide" },
        Facts { id: "alert",    hold: 2400, fade: 450, resolves: 2000, poster: 750,  blinks: false, wears: Color, motion: motion::alert,    summary: "a leaning \"!\" slides and buzzes" },
        Facts { id: "notify",   hold: 2200, fade: 500, resolves: 0,    poster: 900,  blinks: true,  wears: Shape, motion: motion::notify,   summary: "a badge pops up" },
        Facts { id: "exclaim",  hold: 2000, fade: 450, resolves: 0,    poster: 800,  blinks: false, wears: Color, motion: motion::exclaim,  summary: "an upright \"!\"" },
        Facts { id: "sleep",    hold: 2400, fade: 500, resolves: 0,    poster: 450,  blinks: false, wears: Color, motion: motion::sleep,    summary: "a small dot bobs" },
        Facts { id: "egg",      hold: 1800, fade: 400, resolves: 0,    poster: 800,  blinks: true,  wears: Color, motion: motion::egg,      summary: "turns into an egg" },
        Facts { id: "hexagon",  hold: 1600, fade: 400, resolves: 0,    poster: 800,  blinks: true,  wears: Color, motion: motion::hexagon,  summary: "turns into a hexagon" },
        Facts { id: "play",     hold: 2000, fade: 500, resolves: 0,    poster: 900,  blinks: true,  wears: Color, motion: motion::play,     summary: "a triangle with a swoosh" },
        Facts { id: "orbit",    hold: 3400, fade: 600, resolves: 2500, poster: 1200, blinks: false, wears: Color, motion: motion::orbit,    summary: "spins inside six rings" },
        Facts { id: "burst",    hold: 2600, fade: 400, resolves: 2400, poster: 450,  blinks: false, wears: Color, motion: motion::burst,    summary: "shrinks, gathers sparks and grows back" },
        Facts { id: "comet",    hold: 2400, fade: 450, resolves: 2400, poster: 1150, blinks: false, wears: Color, motion: motion::comet,    summary: "shrinks while ribbons circle it" },
        Facts { id: "swirl",    hold: 1300, fade: 300, resolves: 1300, poster: 500,  blinks: true,  wears: ShapeAndExpression, motion: motion::swirl, summary: "three rings sweep past" },
    ]
};

impl State {
    /// Every state, in the catalogue's order.
    pub const ALL: [Self; 15] = {
        use State::*;
        [
            Idle, Thinking, Wink, Wide, Alert, Notify, Exclaim, Sleep, Egg, Hexagon, Play, Orbit, Burst,
            Comet, Swirl,
        ]
    };

    /// The states of the default cycle: all but `swirl`, which is a transition and was not measured.
    pub fn cycle() -> impl Iterator<Item = Self> {
        Self::ALL.into_iter().filter(|&state| state != Self::Swirl)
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

    /// The shortest block that lets any fade finish and this state's states end.
    pub fn floor(self) -> Time {
        Self::ALL.into_iter().map(Self::fade).fold(Time::from_millis(self.facts().resolves), Time::max)
    }

    /// How often its motion repeats, if it does.
    pub(crate) fn period(self) -> Option<Time> {
        match self {
            Self::Thinking => Some(motion::THINKING_PERIOD),
            Self::Sleep => Some(motion::SLEEP_PERIOD),
            _ => None,
        }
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
