//! `botctl man`.

use std::process::ExitCode;

use clap::{ArgMatches, Command};
use clap_mangen::Man;

use super::{args, render};
use crate::error::{Result, error};
use crate::output::{Claim, Owner, Sink, write_to_stream};
use crate::paths::STDIO;

pub fn command() -> Command {
    Command::new("man")
        .about("Print the man page, or write one for each command")
        .arg(args::out("The folder for botctl.1, botctl-render.1 and the rest").value_name("DIR"))
        .arg(args::force())
        .after_help(args::examples(&["botctl man > botctl.1", "botctl man --out man1/"]))
}

pub fn run(matches: &ArgMatches, botctl: Command) -> Result<ExitCode> {
    let mut botctl = botctl.disable_help_subcommand(true);
    botctl.build();
    let folder = args::get_path(matches, "out").filter(|&folder| folder != STDIO);
    let page = |command: &Command| {
        let (man, mut page) = (Man::new(command.clone()), Vec::new());
        man.render(&mut page).map_err(|cause| error!("cannot make a man page: {cause}"))?;
        Ok((man.get_filename(), page))
    };
    let Some(folder) = folder else {
        return write_to_stream(STDIO.as_ref(), &page(&botctl)?.1).map(|()| ExitCode::SUCCESS);
    };
    let pages =
        [&botctl].into_iter().chain(botctl.get_subcommands()).map(page).collect::<Result<Vec<_>>>()?;
    let (claim, inputs) = (
        Claim::in_folder(folder, Owner::Folder("man".into()), pages.iter().map(|(name, _)| name)),
        [].into(),
    );
    let write = |sink: &dyn Sink| {
        pages.iter().try_for_each(|(name, page)| sink.put(&claim, &folder.join(name), page, None))
    };
    let disk = render::open_disk(vec![&claim], &inputs, matches)?;
    disk.audit(|_, sink| write(sink)).and_then(|()| write(&disk))?;
    disk.close(|_| Vec::new()).map(|_| ExitCode::SUCCESS)
}
