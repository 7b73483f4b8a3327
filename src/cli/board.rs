//! `botctl board`.

use std::process::ExitCode;

use clap::ArgMatches;

use super::{args, render};
use crate::error::Result;
use crate::job::{Command, Use};

pub fn command() -> clap::Command {
    clap::Command::new("board")
        .about("Draw the catalogue side by side, frozen and labelled")
        .arg(args::out("The PNG or SVG file to write; - is stdout").required(true))
        .arg(args::force())
        .args(args::options(Use::Command(Command::Board)))
        .mut_arg("kind", |kind| kind.long(None).help_heading(None).action(clap::ArgAction::Set))
        .mut_arg("columns", |columns| columns.help("How many cells go in a row").help_heading("Picture"))
        .mut_arg("view", |view| {
            view.help(
                "stage, avatar, icon, fit or a half-width in units [default: stage for states, else avatar]",
            )
        })
        .mut_arg("size", |size| size.help("The size of one cell [default: 256]"))
        .after_help(args::examples(&[
            "botctl board --out states.png",
            "botctl board expressions --skin ocean --background white --columns 4 --out faces.svg",
        ]))
}

pub fn run(matches: &ArgMatches) -> Result<ExitCode> {
    render::write_and_summarise(Command::Board, matches)
}
