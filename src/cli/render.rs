//! `botctl render`.

use std::path::Path;
use std::process::ExitCode;
use std::time::Instant;

use clap::ArgMatches;
use indicatif::DecimalBytes;

use super::args;
use super::console::{self, Meter, counted};
use crate::error::{Result, error};
use crate::export::{Disk, Export, Totals};
use crate::input::{Atlas, Command, STDIO, Use};
use crate::job::{Job, Plan, Product};

pub fn command() -> clap::Command {
    clap::Command::new("render")
        .about("Write frames, a sprite sheet, an animation, a video, or all the targets of a suite")
        .arg(args::file("A montage, a clip or a suite; - is stdin [default: the default cycle]"))
        .arg(
            args::out(
                "The file or folder to write; - is stdout. With {option} in it, a list for that option makes one for each value",
            )
            .required(true),
        )
        .args(args::options(Use::Render))
        .after_help(args::examples(&[
            "botctl render montages/default.toml --out frames/",
            "botctl render --state orbit --format svg --fps 60 --out orbit/",
            "botctl render --state idle,thinking --skin mint --size 128 --out '{state}.webp'",
"botctl render --state idle,thinking,alert --format sheet --out bot.png",
"botctl render --state wink --preset slack-emoji --out wink.gif",
        ]))
}

pub fn run(matches: &ArgMatches) -> Result<ExitCode> {
    write_and_summarise(Command::Render, matches)
}

pub fn write_and_summarise(command: Command, matches: &ArgMatches) -> Result<ExitCode> {
    let started = Instant::now();
    let out = args::get_path(matches, "out").unwrap_or(Path::new(STDIO));
    let plan = args::plan(matches, command, out)?;
    if plan.jobs.is_empty() {
        return Err(error!("the suite has no targets"));
    }
    let totals = write(&plan, matches)?;
    if !matches.get_flag("quiet") && out != STDIO {
        let frames =
            if plan.frame_count() > 1 { format!("{} frames, ", plan.frame_count()) } else { String::new() };
        let files = counted(totals.files, "file");
        let removed = if totals.removed > 0 {
            format!("; {} from before removed", totals.removed)
        } else {
            String::new()
        };
        let (size, seconds) = (DecimalBytes(totals.bytes), started.elapsed().as_secs_f64());
        console::note(format_args!(
            "Wrote {}: {frames}{files}, {size}{removed}, in {seconds:.2} s",
            out.display()
        ));
    }
    Ok(ExitCode::SUCCESS)
}

/// `--out package.png` must not replace package.json, which the user never named.
fn protect_namesakes(job: &Job) -> Result<()> {
    let Product::Sheet(sheet) = &job.product else { return Ok(()) };
    let companions = [("json", "\"spriteSourceSize\""), ("css", "-frames {")];
    for (extension, mark) in &companions[..if sheet.atlas == Atlas::Css { 2 } else { 1 }] {
        let path = job.out.with_extension(extension);
        if std::fs::read(&path).is_ok_and(|old| !String::from_utf8_lossy(&old).contains(mark)) {
            return Err(error!("the sheet would replace {}, which is not a sheet's", path.display())
                .help("give the sheet another name"));
        }
    }
    Ok(())
}

pub fn write(plan: &Plan, matches: &ArgMatches) -> Result<Totals> {
    write_with(plan, matches, |disk| disk)
}

pub fn write_with(plan: &Plan, matches: &ArgMatches, adjust: fn(Disk) -> Disk) -> Result<Totals> {
    plan.jobs.iter().try_for_each(protect_namesakes)?;
    let meter = Meter::new(plan.frame_count(), matches.get_flag("quiet"));
    let disk = adjust(Disk::new(&plan.inputs, &meter));
    Export { sink: &disk, progress: &meter }.run(plan)?;
    Ok(disk.totals())
}

/// Prints the paths that the user did not spell out as `out`.
pub fn print_chosen_names(plan: &Plan, out: Option<&Path>) -> Result<()> {
    plan.jobs
        .iter()
        .filter(|job| Some(job.out.as_path()) != out)
        .try_for_each(|job| console::print(job.out.display()))
}
