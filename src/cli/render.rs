//! `botctl render`.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Instant;

use clap::ArgMatches;
use indicatif::DecimalBytes;

use super::args;
use super::console::{self, Meter, counted};
use crate::error::{Result, error};
use crate::golden::{golden_folders, stray_images};
use crate::job::{Command, Plan, Silence, Use, run_job, run_plan};
use crate::output::{Claim, Disk, Rules, Totals};
use crate::paths::STDIO;

pub fn command() -> clap::Command {
    clap::Command::new("render")
        .about("Write frames, a sprite sheet, an animation, a video, or all the targets of a suite")
        .arg(args::files("A montage, a clip or a suite; several are a set; - is stdin [default: the default cycle]"))
        .arg(
            args::out(
                "The file or folder to write; - is stdout. With {option} in it, a list for that option makes one for each value; {label} makes one for each animation of a set",
            )
            .required(true),
        )
        .arg(args::force())
        .args(args::options(Use::Command(Command::Render)))
        .after_help(args::examples(&[
            "botctl render montages/default.toml --out frames/",
            "botctl render --state orbit --format svg --fps 60 --out orbit/",
            "botctl render --state idle,thinking --skin mint --size 128 --out '{state}.webp'",
            "botctl render --state idle,thinking,alert --format sheet --out bot.png",
            "botctl render --out bot.lottie",
"botctl render --audio talk.mp3 --subtitles talk.srt --size 1080x1920 --place top --out short.mp4",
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
    let (totals, frames) = write_counting(&plan, matches)?;
    if !matches.get_flag("quiet") && out != STDIO {
        let frames = if frames > 1 { format!("{frames} frames, ") } else { String::new() };
        let files = counted(totals.files, "file");
        let removed = if totals.pruned.removed > 0 {
            format!("; {} from before removed", totals.pruned.removed)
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

pub fn write(plan: &Plan, matches: &ArgMatches) -> Result<Totals> {
    write_counting(plan, matches).map(|(totals, _)| totals)
}

/// Also gives the number of frames.
fn write_counting(plan: &Plan, matches: &ArgMatches) -> Result<(Totals, usize)> {
    let manifest = plan.suite.as_ref().map(Claim::on_manifest);
    let disk = open_disk(plan.claims().chain(&manifest).collect(), &plan.inputs, matches)?;
    disk.audit(|index, sink| match (plan.jobs.get(index), &manifest) {
        (Some(job), _) => run_job(job, sink, &Silence).map(drop),
        (None, Some(claim)) => sink.write_external(claim, &claim.chosen[0], &|_| Ok(())),
        (None, None) => Ok(()),
    })?;
    let meter = Meter::new(plan.frame_count(), matches.get_flag("quiet"));
    let frames = run_plan(plan, &disk, &meter)?;
    drop(meter);
    let goldens = golden_folders(plan.claims().filter(|claim| claim.is_golden));
    let strays = |folder: &Path| {
        if goldens.contains(folder) { stray_images(folder, &plan.inputs, |_| true) } else { Vec::new() }
    };
    let totals = disk.close(strays)?;
    totals.warnings().for_each(|warning| console::show_warning(&warning));
    Ok((totals, frames))
}

pub fn open_disk<'a>(
    claims: Vec<&'a Claim>,
    inputs: &'a BTreeSet<PathBuf>,
    matches: &ArgMatches,
) -> Result<Disk<'a>> {
    Disk::open(claims, Rules { inputs, force: matches.get_flag("force"), on_wait: &console::show_waiting })
}

/// Prints the paths that the user did not spell out as `out`.
pub fn print_chosen_names(plan: &Plan, out: Option<&Path>) -> Result<()> {
    plan.jobs
        .iter()
        .filter(|job| Some(job.out.as_path()) != out)
        .try_for_each(|job| console::print(job.out.display()))
}
