//! `botctl schema`.

use std::process::ExitCode;

use clap::{Arg, ArgMatches, Command};

use super::{args, console};
use crate::error::Result;
use crate::job::SCHEMAS;
use crate::read::names;

pub fn command() -> Command {
    Command::new("schema")
        .about("Print a JSON Schema, with which an editor can check and complete a file")
        .arg(Arg::new("kind").value_name("KIND").required(true).help("montage, skin, clip or suite"))
        .after_help(args::examples(&["botctl schema montage > montage.schema.json"]))
}

pub fn run(matches: &ArgMatches) -> Result<ExitCode> {
    let kind = args::get_text(matches, "kind");
    let mut schema = names::choose("kind", kind, &SCHEMAS)?();
    schema["$schema"] = "http://json-schema.org/draft-07/schema#".into();
    schema["title"] = format!("botctl {}", kind.trim().to_lowercase()).into();
    console::print(format_args!("{schema:#}"))?;
    Ok(ExitCode::SUCCESS)
}
