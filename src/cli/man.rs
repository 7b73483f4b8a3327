//! `botctl man`.

use std::path::Path;
use std::process::ExitCode;

use clap::{ArgMatches, Command};
use clap_mangen::Man;

use super::{args, console};
use crate::error::{Error, Result};
use crate::input::STDIO;

pub fn command() -> Command {
    Command::new("man")
        .about("Print the man page, or write one for each command")
        .arg(args::out("The folder for botctl.1, botctl-render.1 and the rest").value_name("DIR"))
        .after_help(args::examples(&["botctl man > botctl.1", "botctl man --out man1/"]))
}

pub fn run(matches: &ArgMatches) -> Result<ExitCode> {
    let mut botctl = super::command().disable_help_subcommand(true);
    botctl.build();
    let folder = args::get_path(matches, "out").filter(|&folder| folder != STDIO);
    for command in [&botctl].into_iter().chain(botctl.get_subcommands().filter(|_| folder.is_some())) {
        let (man, mut page) = (Man::new(command.clone()), Vec::new());
        let path = folder.map_or(STDIO.into(), |folder: &Path| folder.join(man.get_filename()));
        man.render(&mut page).map_err(|cause| Error::io("write", &path, &cause))?;
        console::save(&path, &page)?;
    }
    Ok(ExitCode::SUCCESS)
}
