//! Recordings: clips as CSV.

mod clock;
mod columns;
mod marks;
mod meta;
pub mod recording;
mod table;
