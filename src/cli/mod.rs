//! The command line: flags in, messages and an exit code out.

mod args;
mod board;
mod check;
mod commands;
mod completions;
mod console;
mod favicon;
mod info;
mod list;
mod man;
mod new;
mod play;
mod render;
mod sample;
mod schema;
mod still;
mod verdict;

pub use commands::main;
