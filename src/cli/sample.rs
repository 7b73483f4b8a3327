//! `botctl sample`.

use std::io::{self, BufWriter};
use std::process::ExitCode;

use clap::{ArgMatches, Command};

use super::args;
use crate::error::Result;
use crate::export::write_geometry;
use crate::input::{Use, limits};

pub fn command() -> Command {
    Command::new("sample")
        .about("Print each frame's geometry as JSON Lines")
        .arg(args::file("A montage or a clip; - is stdin [default: the default cycle]"))
        .args(args::options(Use::Sample))
        .after_help(args::examples(&[
            "botctl sample --state orbit --at 1.2s",
            "botctl sample montages/default.toml --fps 10",
        ]))
}

pub fn run(matches: &ArgMatches) -> Result<ExitCode> {
    let reel = args::with_planner(matches, |planner| planner.reel(args::get_path(matches, "file")))?;
    limits::FRAMES.check(reel.schedule.count() as usize)?;
    write_geometry(&reel, &mut BufWriter::with_capacity(1 << 16, io::stdout()))?;
    Ok(ExitCode::SUCCESS)
}
