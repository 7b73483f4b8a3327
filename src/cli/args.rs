//! The arguments that commands share.

use std::path::{Path, PathBuf};

use clap::builder::{PathBufValueParser, TypedValueParser};
use clap::{Arg, ArgAction, ArgMatches, ValueHint};

use super::console;
use crate::error::{Problems, Result, error};
use crate::job::{Command, Document, OPTIONS, Plan, Planner, Row, Use};
use crate::paths::from_home;
use crate::read::{Reader, scalar};

pub fn examples(lines: &[&str]) -> String {
    format!("\x1b[1;4mExamples:\x1b[0m\n  {}", lines.join("\n  "))
}

pub fn path(name: &'static str, help: &'static str) -> Arg {
    Arg::new(name)
        .value_name("PATH")
        .value_parser(PathBufValueParser::new().map(|path| from_home(&path)))
        .value_hint(ValueHint::AnyPath)
        .help(help)
}

pub fn file(help: &'static str) -> Arg {
    path("file", help).value_name("FILE")
}

/// Several are a set.
pub fn files(help: &'static str) -> Arg {
    file(help).num_args(1..)
}

pub fn out(help: &'static str) -> Arg {
    path("out", help).long("out").short('o')
}

pub fn switch(name: &'static str, help: &'static str) -> Arg {
    Arg::new(name).long(name).action(ArgAction::SetTrue).help(help)
}

pub fn force() -> Arg {
    switch("force", "Replace files in the way that this output did not write")
}

/// The options of `place`, and those that any run takes.
pub fn options(place: Use) -> impl Iterator<Item = Arg> {
    let flag = move |option: &Row| {
        // What follows a semicolon in a default is about formats that only `render` writes.
        let help = match option
            .key
            .help
            .split_once("[default: ")
            .and_then(|(text, default)| Some((text, default.split_once(';')?.0)))
        {
            Some((text, default)) if !matches!(place, Use::Command(Command::Render) | Use::Suite) => {
                format!("{text}[default: {default}]")
            }
            _ => option.key.help.into(),
        };
        let arg = Arg::new(option.name()).long(option.name()).help(help).help_heading(option.heading);
        match option.name() {
            "no-loop" => arg.action(ArgAction::SetTrue).overrides_with("loop"),
            _ if option.is_switch() => arg.action(ArgAction::SetTrue),
            _ => arg.value_name(option.placeholder).action(ArgAction::Append).allow_negative_numbers(true),
        }
    };
    flags().filter(move |option| option.applies_to(place)).map(flag).chain([
        Arg::new("jobs").long("jobs").short('j').value_name("N").help("Threads [default: all cores]"),
        switch("quiet", "No progress or summary").short('q'),
    ])
}

pub fn get_path<'a>(matches: &'a ArgMatches, name: &str) -> Option<&'a Path> {
    matches.try_get_one::<PathBuf>(name).ok().flatten().map(PathBuf::as_path)
}

/// The value of an argument that is required.
pub fn get_text<'a>(matches: &'a ArgMatches, name: &str) -> &'a str {
    matches.get_one::<String>(name).map_or("", String::as_str)
}

/// Reads the flags, hands them to `plan`, and shows what warnings the reading gave.
pub fn with_planner<T>(
    matches: &ArgMatches,
    file: Option<&Path>,
    plan: impl FnOnce(Planner) -> Result<T>,
) -> Result<T> {
    set_threads(matches)?;
    let reader = Reader::default();
    let planned = planner(matches, file, &reader).and_then(plan);
    reader.take_warnings().iter().for_each(console::show_warning);
    planned
}

/// On the command line, the file is an argument of its own.
pub fn flags() -> impl Iterator<Item = &'static Row> {
    OPTIONS.iter().filter(|option| option.name() != "file")
}

pub fn planner<'a>(matches: &ArgMatches, file: Option<&Path>, reader: &'a Reader) -> Result<Planner<'a>> {
    let mut planner = Planner::new(reader);
    planner.later_files =
        matches.try_get_many("file").ok().flatten().into_iter().flatten().skip(1).cloned().collect();
    let mut outs = String::from_iter(
        ["out", "golden"].map(|name| get_path(matches, name).unwrap_or("".as_ref()).to_string_lossy()),
    );
    let add = |planner: &mut Planner, option: &'static Row, outs: &str| {
        let is_on = matches!(matches.try_get_one(option.name()), Ok(Some(true)));
        let texts = matches.try_get_many::<String>(option.name()).ok().flatten().into_iter().flatten();
        planner.flags.add_flag(reader, option, texts.map(String::as_str).chain(is_on.then_some("true")), outs)
    };
    // The file cannot be read without its mappings, nor other flags without a suite's paths.
    let (early, late): (Vec<_>, Vec<_>) = flags().partition(|option| option.name() == "map");
    early.into_iter().try_for_each(|option| add(&mut planner, option, &outs))?;
    if let Some(Document::Suite(suite)) = file.map(|file| planner.document(file)).transpose()? {
        outs.extend(suite.entries.iter().map(|entry| &*entry.out));
    }
    Problems::collect(late.into_iter().map(|option| add(&mut planner, option, &outs)))?;
    Ok(planner)
}

/// The jobs of a command that writes to `out`.
pub fn plan(matches: &ArgMatches, command: Command, out: &Path) -> Result<Plan> {
    let file = get_path(matches, "file");
    with_planner(matches, file, |planner| planner.plan(command, file, out))
}

fn set_threads(matches: &ArgMatches) -> Result<()> {
    let Ok(Some(typed)) = matches.try_get_one::<String>("jobs") else { return Ok(()) };
    let threads = scalar::whole(typed, 1..=1024).map_err(|error| error.about("--jobs"))?;
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads as usize).build_global();
    pool.map_err(|cause| error!("cannot start {threads} threads: {cause}"))
}
