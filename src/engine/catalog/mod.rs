//! Everything that has a built-in name: shapes, expressions and colours.

mod entry;
mod expressions;
pub mod measured;
mod palette;
mod shapes;

pub use entry::{Entry, id_of};
pub use expressions::{EXPRESSIONS, NEUTRAL, face, mirrored};
pub use palette::{BADGE_BLUE, COLORS, INK, OFF_WHITE};
pub use shapes::SHAPES;
