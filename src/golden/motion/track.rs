//! Text whose numbers move between keys.

use std::fmt::Write;

use crate::math::Lerp;
use crate::playback::Ease;

/// An attribute's value, taken apart.
#[derive(Clone, Default, PartialEq)]
pub struct Value {
    /// With [`NUMBER`] for each number.
    pub pattern: String,
    pub numbers: Vec<f64>,
}

pub const NUMBER: char = '\0';

impl Value {
    pub fn new(pattern: &str, numbers: Vec<f64>) -> Self {
        Self { pattern: pattern.replace('_', " \0"), numbers }
    }

    pub fn text(text: &str) -> Self {
        Self { pattern: text.into(), numbers: Vec::new() }
    }

    /// A colour, or numbers and the letters between them as in path data.
    pub fn parse(text: &str) -> Self {
        if let (true, Ok(color)) = (text.starts_with('#'), text.parse::<svgtypes::Color>()) {
            return Self::new("rgb(_,_,_)", [color.red, color.green, color.blue].map(f64::from).into());
        }
        let (mut value, mut rest) = (Self::default(), text);
        while let Some(letter) = rest.chars().next() {
            let sign = usize::from(letter == '-');
            let whole = sign + rest[sign..].bytes().take_while(u8::is_ascii_digit).count();
            let decimals = rest[whole..]
                .strip_prefix('.')
                .map(|rest| 1 + rest.bytes().take_while(u8::is_ascii_digit).count());
            let length = whole + decimals.unwrap_or(0);
            if let Ok(number) = rest[..length].parse() {
                value.pattern.extend([' ', NUMBER]);
                value.numbers.push(number);
                rest = &rest[length..];
            } else {
                value.pattern.extend((letter != ' ').then_some(letter));
                rest = &rest[letter.len_utf8()..];
            }
        }
        value
    }

    pub fn write(&self, out: &mut String) {
        let mut pieces = self.pattern.split(NUMBER);
        out.extend(pieces.next());
        pieces.zip(&self.numbers).for_each(|(piece, number)| _ = write!(out, "{number:.4}{piece}"));
    }
}

#[derive(Clone)]
pub struct Key {
    pub seconds: f64,
    pub value: Value,
    /// The way on to the next.
    pub ease: Ease,
}

#[derive(Clone)]
pub struct Track(pub Vec<Key>);

impl From<Value> for Track {
    fn from(value: Value) -> Self {
        Self(vec![Key { seconds: 0.0, value, ease: Ease::Hold }])
    }
}

impl Track {
    pub fn at(&self, seconds: f64) -> Value {
        let index = self.0.partition_point(|key| key.seconds <= seconds).saturating_sub(1);
        match &self.0[index..] {
            [from, to, ..] if seconds > from.seconds && from.value.pattern == to.value.pattern => {
                let progress = from.ease.at((seconds - from.seconds) / (to.seconds - from.seconds));
                let numbers =
                    from.value.numbers.iter().zip(&to.value.numbers).map(|(a, b)| a.lerp(b, progress));
                Value { pattern: from.value.pattern.clone(), numbers: numbers.collect() }
            }
            keys => keys.first().map(|key| key.value.clone()).unwrap_or_default(),
        }
    }
}
