//! The list of commands, and the way into each.

use std::process::ExitCode;

use clap::{ArgMatches, Command};

use super::{args, console};
use crate::error::Result;

const FAILURE: u8 = 2;

struct Subcommand {
    define: fn() -> Command,
    run: fn(&ArgMatches) -> Result<ExitCode>,
}

macro_rules! subcommands {
    ($($name:ident),+; $($describer:ident),+) => {
        &[
            $((stringify!($name), Subcommand { define: super::$name::command, run: super::$name::run }),)+
            $((stringify!($describer), Subcommand {
                define: super::$describer::command,
                run: |matches| super::$describer::run(matches, command()),
            }),)+
        ]
    };
}

/// The last two describe the rest, and so are handed them.
const SUBCOMMANDS: &[(&str, Subcommand)] = subcommands!(
    render,
    still,
    board,
    favicon,
    check,
    sample,
    play,
    info,
    list,
    new,
    schema; completions, man
);

fn command() -> Command {
    Command::new("botctl")
        .version(env!("CARGO_PKG_VERSION"))
        .about("Renders a morphing blob avatar to exact frames")
        .subcommand_required(true)
        .arg_required_else_help(true)
        .max_term_width(110)
        .subcommands(SUBCOMMANDS.iter().map(|(_, subcommand)| (subcommand.define)()))
        .after_help(args::examples(&[
            "botctl still --state alert --at 1.2s",
            "botctl render --out frames/",
            "botctl list",
        ]))
}

/// Runs botctl with the process's arguments.
pub fn main() -> ExitCode {
    let matches = command().get_matches();
    let chosen = SUBCOMMANDS
        .iter()
        .find_map(|(name, subcommand)| Some((subcommand, matches.subcommand_matches(name)?)));
    let Some((subcommand, matches)) = chosen else { return FAILURE.into() };
    match (subcommand.run)(matches) {
        Ok(code) => code,
        Err(error) if error.is_closed_pipe() => ExitCode::SUCCESS,
        Err(error) => {
            console::show_error(&error);
            FAILURE.into()
        }
    }
}
