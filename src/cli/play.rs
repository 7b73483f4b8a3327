//! `botctl play`.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::{Arg, ArgMatches, Command};

use super::{args, console};
use crate::engine::catalog::OFF_WHITE;
use crate::error::{Error, Result, error};
use crate::job::{self, Use};
use crate::output::create_new;
use crate::paths::folder_of;
use crate::player::{Graphics, Loaded, Player};
use crate::read::Reader;

pub fn command() -> Command {
    Command::new("play")
        .about("Play in the terminal, reloading when a file changes")
        .arg(args::file("A montage or a clip [default: the default cycle]"))
        .arg(
            args::path("record", "Perform live, and save it as a clip in this new file")
                .long("record")
                .value_name("FILE"),
        )
        .arg(
            Arg::new("graphics")
                .long("graphics")
                .value_name("KIND")
                .help("kitty, iterm2, sixel or blocks [default: what the terminal has]"),
        )
        .args(args::options(Use::Command(job::Command::Play)))
        .after_help(args::examples(&[
            "botctl play montages/greeting.toml --loop",
            "botctl play --skin mint --record take.toml",
        ]))
}

pub fn run(matches: &ArgMatches) -> Result<ExitCode> {
    let record = args::get_path(matches, "record");
    // Nobody should learn only after performing that the take has nowhere to go.
    if let Some(path) = record {
        if path.symlink_metadata().is_ok()
            || !path.extension().is_some_and(|end| end.eq_ignore_ascii_case("toml"))
        {
            return Err(error!("cannot record to {}: it must be a new file, named .toml", path.display()));
        }
        tempfile::tempfile_in(folder_of(path)).map_err(|cause| Error::io("record to", path, &cause))?;
    }
    let load = || {
        let reader = Reader::default();
        let file = args::get_path(matches, "file");
        let sequence = args::planner(matches, file, &reader)
            .and_then(|planner| planner.sequence(job::Command::Play, file));
        let sequence = sequence.map(|mut sequence| {
            // A terminal's cell cannot be half transparent, and its own colour is unknown.
            if sequence.style.background.opaque().is_none() {
                sequence.style.make_opaque(std::slice::from_ref(&sequence.montage), OFF_WHITE);
            }
            sequence
        });
        Loaded { sequence, inputs: reader.inputs() }
    };
    let graphics = matches.get_one::<String>("graphics").map(|typed| Graphics::parse(typed)).transpose()?;
    let ending = Player { load: &load, graphics, is_recording: record.is_some() }.run()?;
    if let Some((path, take)) = record.zip(ending.take) {
        let path = save_take(path, &take)?;
        console::note(format_args!("Saved the take as {}", path.display()));
    }
    ending.outcome.map(|()| ExitCode::SUCCESS)
}

/// A file may have appeared at `wanted` during the performance. Neither it nor the take may be lost.
fn save_take(wanted: &Path, take: &str) -> Result<PathBuf> {
    let (mut path, stem) = (wanted.to_owned(), wanted.file_stem().unwrap_or_default().display());
    for number in 2.. {
        match create_new(&path, take.as_bytes()) {
            Ok(()) => break,
            Err(_) if path.symlink_metadata().is_ok() => path.set_file_name(format!("{stem}-{number}.toml")),
            Err(cause) => return Err(Error::io("write", &path, &cause)),
        }
    }
    Ok(path)
}
