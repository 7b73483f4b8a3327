//! `botctl new`.

use std::path::Path;
use std::process::ExitCode;

use clap::{Arg, ArgMatches, Command};

use super::{args, console};
use crate::error::{Error, Result, error};
use crate::output::{create_new, write_to_stream};
use crate::paths::STDIO;
use crate::read::names;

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
    if path == STDIO {
        return write_to_stream(path, template.as_bytes()).map(|()| ExitCode::SUCCESS);
    }
    if path.extension().is_none_or(|end| end != "toml") {
        return Err(error!("the file is TOML, so name it {}", path.with_extension("toml").display()));
    }
    create_new(path, template.as_bytes()).map_err(|cause| match path.symlink_metadata() {
        Ok(_) => error!("{} already exists", path.display()),
        Err(_) => Error::io("write", path, &cause),
    })?;
    console::note(format_args!("Created {}", path.display()));
    Ok(ExitCode::SUCCESS)
}
