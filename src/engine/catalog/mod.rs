//! Everything that has a built-in name: shapes, expressions and colours.

mod expressions;
pub mod measured;
mod palette;
mod shapes;

pub use expressions::{EXPRESSIONS, NEUTRAL, face};
pub use palette::{BADGE_BLUE, COLORS, INK, OFF_WHITE};
pub use shapes::SHAPES;

/// A built-in value and the names that it answers to.
#[derive(Debug)]
pub struct Entry<T> {
    pub id: &'static str,
    pub aliases: &'static [&'static str],
    pub value: T,
}

impl<T> Entry<T> {
    const fn new(id: &'static str, aliases: &'static [&'static str], value: T) -> Self {
        Self { id, aliases, value }
    }
}
