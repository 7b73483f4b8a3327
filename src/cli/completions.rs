//! `botctl completions`.

use std::process::ExitCode;

use clap::builder::PossibleValuesParser;
use clap::{Arg, ArgMatches, Command, ValueHint, value_parser};
use clap_complete::Shell;

use super::{args, console};
use crate::error::Result;
use crate::job::WRITERS;
use crate::read::ids;

pub fn command() -> Command {
    Command::new("completions")
        .about("Print a shell's completion script")
        .arg(
            Arg::new("shell")
                .value_name("SHELL")
                .required(true)
                .ignore_case(true)
                .value_parser(value_parser!(Shell)),
        )
        .after_help(args::examples(&[
            "botctl completions bash > botctl.bash",
            "botctl completions zsh > _botctl",
        ]))
}

pub fn run(matches: &ArgMatches, botctl: Command) -> Result<ExitCode> {
    let takes =
        |arg: &Arg| args::flags().find(|option| arg.get_id() == option.name()).map(|option| option.key.takes);
    let suggest = |arg: Arg| match takes(&arg) {
        Some(takes) if !takes.ids().is_empty() => arg.value_parser(PossibleValuesParser::new(takes.ids())),
        Some(takes) if takes.a_path() => arg.value_hint(ValueHint::FilePath),
        _ if arg.get_id() == "command" => arg.value_parser(PossibleValuesParser::new(ids(WRITERS))),
        _ => arg,
    };
    let mut command = botctl.mut_subcommands(|subcommand| subcommand.mut_args(suggest));
    let mut script = Vec::new();
    clap_complete::generate(
        matches.get_one("shell").copied().unwrap_or(Shell::Bash),
        &mut command,
        "botctl",
        &mut script,
    );
    console::print(String::from_utf8_lossy(&script).trim_end())?;
    Ok(ExitCode::SUCCESS)
}
