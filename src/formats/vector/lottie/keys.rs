//! A Lottie property. Its keys are spelled out one at a time as they are written, since all of them
//! together can take gigabytes.

use std::borrow::Cow;

use serde::{Serialize, Serializer};

use super::values::{Number, Value};
use crate::formats::vector::reduce::{Ease, Key};
use crate::formats::vector::reel::Reel;
use crate::time::Time;

/// Turns times into frame numbers.
#[derive(Clone, Copy)]
pub struct Clock {
    pub fps: f64,
    pub length: Time,
}

impl Clock {
    pub fn of(reel: &Reel) -> Self {
        Self { fps: reel.takes[0].vector.sequence.schedule.fps().value(), length: reel.length() }
    }

    pub fn frame(self, time: Time) -> Number {
        Number::new(time.seconds() * self.fps, 3)
    }

    pub fn past_the_end(self) -> Number {
        Number::new((self.length.seconds() * self.fps).ceil() + 1.0, 0)
    }
}

#[derive(Serialize)]
pub struct Animatable<'a> {
    #[serde(rename = "a")]
    is_animated: u8,
    #[serde(rename = "k")]
    content: Content<'a>,
    #[serde(rename = "sid", skip_serializing_if = "Option::is_none")]
    slot: Option<&'static str>,
}

impl Animatable<'_> {
    /// An app can replace it by this name.
    pub fn in_slot(self, slot: Option<&'static str>) -> Self {
        Self { slot, ..self }
    }
}

#[derive(Serialize)]
#[serde(untagged)]
enum Content<'a> {
    Fixed(Value),
    Keyed(Keys<'a>),
}

pub fn fixed<'a>(value: Value) -> Animatable<'a> {
    Animatable { is_animated: 0, content: Content::Fixed(value), slot: None }
}

pub fn keyed<'a>(
    clock: Clock,
    keys: impl Into<Cow<'a, [Key]>>,
    spell: impl Fn(&[f64]) -> Value + 'a,
) -> Animatable<'a> {
    let keys = keys.into();
    if let [only] = &*keys {
        return fixed(spell(&only.value));
    }
    Animatable {
        is_animated: 1,
        content: Content::Keyed(Keys { clock, keys, spell: Box::new(spell) }),
        slot: None,
    }
}

type Spell<'a> = dyn Fn(&[f64]) -> Value + 'a;

struct Keys<'a> {
    clock: Clock,
    keys: Cow<'a, [Key]>,
    spell: Box<Spell<'a>>,
}

impl Serialize for Keys<'_> {
    /// Android and Flutter drop the last key, and before the first they show what follows it. Either
    /// loses a jump at a track's end, so the first value is held from the start and the last past the end.
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self { clock, keys, spell } = self;
        let start = clock.frame(Time::ZERO);
        let opening = keys.first().filter(|first| clock.frame(first.time) != start);
        let mut rows = (opening.map(|first| (start, first, Ease::LINEAR)).into_iter())
            .chain(keys.iter().map(|key| (clock.frame(key.time), key, key.ease)))
            .chain(keys.last().map(|last| (clock.past_the_end(), last, Ease::LINEAR)))
            .peekable();
        serializer.collect_seq(std::iter::from_fn(|| {
            let (frame, key, ease) = rows.next()?;
            // Players divide by a segment's length, so one that has none is a hold.
            let onward =
                rows.peek().map(|&(next, ..)| if next == frame { Onward::HOLD } else { Onward::along(ease) });
            let value = match spell(&key.value) {
                Value::List(numbers) => KeyValue::List(numbers),
                single => KeyValue::Single([single]),
            };
            Some(Keyframe { frame, value, onward })
        }))
    }
}

#[derive(Serialize)]
struct Keyframe {
    #[serde(rename = "t")]
    frame: Number,
    #[serde(rename = "s")]
    value: KeyValue,
    #[serde(flatten)]
    onward: Option<Onward>,
}

/// In a key, every value is a list.
#[derive(Serialize)]
#[serde(untagged)]
enum KeyValue {
    List(Vec<Number>),
    Single([Value; 1]),
}

/// How a key gets to the next.
#[derive(Serialize)]
#[serde(untagged)]
enum Onward {
    Hold { h: u8 },
    Glide { o: Handle, i: Handle },
}

#[derive(Serialize)]
struct Handle {
    x: Number,
    y: Number,
}

impl Onward {
    const HOLD: Self = Self::Hold { h: 1 };

    fn along(ease: Ease) -> Self {
        let handles = if ease == Ease::LINEAR {
            [[0.0; 2], [1.0; 2]]
        } else {
            [[0.333, ease.0[0]], [0.667, ease.0[1]]]
        };
        let [o, i] = handles.map(|[x, y]| Handle { x: Number::new(x, 3), y: Number::new(y, 3) });
        Self::Glide { o, i }
    }
}
