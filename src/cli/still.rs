//! `botctl still`.

use std::path::Path;
use std::process::ExitCode;

use clap::ArgMatches;

use super::{args, render};
use crate::error::Result;
use crate::job::{Command, Use};

pub fn command() -> clap::Command {
    clap::Command::new("still")
        .about("Write one picture, as PNG or SVG")
        .arg(args::file("A montage or a clip; - is stdin [default: idle, or with --at the default cycle]"))
        .arg(args::out(
            "The file to write; - is stdout [default: such as alert-1.2s.png, whose name is printed]",
        ))
        .arg(args::force())
        .args(args::options(Use::Command(Command::Still)))
        .after_help(args::examples(&[
            "botctl still --state alert --at 1.2s",
            "botctl still --skin mint --view avatar --size 256 --out me.svg",
            "botctl still --color red,blue --out 'bot-{color}.png'",
        ]))
}

pub fn run(matches: &ArgMatches) -> Result<ExitCode> {
    let out = args::get_path(matches, "out");
    let plan = args::plan(matches, Command::Still, out.unwrap_or(Path::new("")))?;
    render::write(&plan, matches)?;
    render::print_chosen_names(&plan, out)?;
    Ok(ExitCode::SUCCESS)
}
