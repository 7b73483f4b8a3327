//! Recordings: clips as CSV.

mod columns;
mod marks;
mod meta;
pub mod recording;
mod table;
