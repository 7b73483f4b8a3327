//! `botctl sample`.

use std::io::{self, BufWriter};
use std::process::ExitCode;

use clap::{ArgMatches, Command};

use super::args;
use crate::error::{Error, Result};
use crate::formats::write_geometry;
use crate::job::{self, Use};
use crate::limits;

pub fn command() -> Command {
    Command::new("sample")
        .about("Print each frame's geometry as JSON Lines")
        .arg(args::file("A montage or a clip; - is stdin [default: the default cycle]"))
        .args(args::options(Use::Command(job::Command::Sample)))
        .after_help(args::examples(&[
            "botctl sample --state orbit --at 1.2s",
            "botctl sample montages/default.toml --fps 10",
        ]))
}

pub fn run(matches: &ArgMatches) -> Result<ExitCode> {
    let file = args::get_path(matches, "file");
    let sequence = args::with_planner(matches, file, |planner| planner.sequence(job::Command::Sample, file))?;
    limits::FRAMES.check(sequence.schedule.count() as usize)?;
    write_geometry(&sequence, &mut BufWriter::with_capacity(1 << 16, io::stdout()))
        .map_err(|cause| Error::caused("cannot write to stdout", &cause))?;
    Ok(ExitCode::SUCCESS)
}
