//! `botctl new`.

use std::path::Path;
use std::process::ExitCode;

use clap::{Arg, ArgMatches, Command};

use super::{args, console};
use crate::error::{Result, error};
use crate::input::{STDIO, names};

macro_rules! templates {
    ($($kind:literal),+) => { &[$(($kind, include_str!(concat!("../../assets/templates/", $kind, ".toml")))),+] };
}

const TEMPLATES: &[(&str, &str)] = templates!("montage", "skin", "clip", "suite");

pub fn command() -> Command {
    Command::new("new")
        .about("Write a commented file to start from")
        .arg(Arg::new("kind").value_name("KIND").required(true).help("montage, skin, clip or suite"))
        .arg(args::file("The file to create; - is stdout").required(true))
        .after_help(args::examples(&["botctl new montage story.toml", "botctl new skin -"]))
}

pub fn run(matches: &ArgMatches) -> Result<ExitCode> {
    let template = names::choose("kind", args::get_text(matches, "kind"), TEMPLATES)?;
    let path = args::get_path(matches, "file").unwrap_or(Path::new(STDIO));
    if path != STDIO && path.extension().is_none_or(|end| end != "toml") {
        return Err(error!("the file is TOML, so name it {}", path.with_extension("toml").display()));
    }
    if path != STDIO && path.symlink_metadata().is_ok() {
        return Err(error!("{} already exists", path.display()));
    }
    console::save(path, template.as_bytes())?;
    if path != STDIO {
        console::note(format_args!("Created {}", path.display()));
    }
    Ok(ExitCode::SUCCESS)
}
