//! `botctl check`.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::{Arg, ArgMatches};

use super::console::{self, Meter, counted};
use super::{args, render, verdict};
use crate::error::{Result, error};
use crate::export::{Disk, Export, folder_of};
use crate::golden::{Checker, Report, stray_images};
use crate::input::{Command, Document, STDIO, Use, manifest};
use crate::job::{Job, Plan, is_folder};

const DIFFERENT: u8 = 1;

pub fn command() -> clap::Command {
    clap::Command::new("check")
        .about("Compare what would be written with golden files, byte for byte")
        .arg(args::file("A suite, a montage or a clip [default: suite.toml among the goldens, else the default cycle]"))
        .arg(args::path("golden", "The folder or file to compare with [default: the suite's folder]").long("golden"))
        .arg(args::switch("update", "Write the goldens instead").conflicts_with_all(["pixels", "report"]))
        .arg(args::switch("pixels", "Accept identical pixels in another encoding"))
        .arg(args::path("report", "Write pictures of the failures and an index.html here").long("report").value_name("DIR"))
        .arg(Arg::new("command").long("command").value_name("NAME").help(
            "Whose output the goldens are: render, still, board or favicon [default: still for one PNG or SVG, else render]",
        ))
        .args(args::options(Use::Suite))
        .after_help(args::examples(&[
            "botctl check --state idle --golden goldens/idle/ --update",
            "botctl check --state idle --golden goldens/idle/ --report report/",
            "botctl check golden/suite.toml",
        ]))
}

pub fn run(matches: &ArgMatches) -> Result<ExitCode> {
    let (plan, golden) = plan(matches)?;
    for video in plan.jobs.iter().filter(|job| job.is_video()) {
        let problem = error!(
            "{} is not checked: ffmpeg's bytes differ from one machine to the next",
            video.out.display()
        );
        if plan.jobs.iter().all(Job::is_video) {
            return Err(problem.help("check the same animation as apng or webp"));
        }
        console::show_warning(&problem);
    }
    if plan.jobs.is_empty() {
        console::print("FAILED: the set is empty: there are no targets to check")?;
        return Ok(DIFFERENT.into());
    }
    if matches.get_flag("update") {
        return update(&plan, &golden, matches);
    }

    let report_folder = args::get_path(matches, "report");
    report_folder.map_or(Ok(()), |folder| check_report_folder(folder, &plan))?;
    let meter = Meter::new(plan.frame_count(), matches.get_flag("quiet"));
    let disk = Disk::new(&plan.inputs, &meter);
    let names_from = if golden.is_dir() { golden.as_path() } else { golden.parent().unwrap_or(&golden) };
    let report = report_folder.map(|folder| Report::new(folder, names_from.into(), &disk));
    let checker = Checker::new(&plan.inputs, matches.get_flag("pixels"), report.as_ref());
    Export { sink: &checker, progress: &meter }.run(&plan)?;
    if golden.is_dir() && !golden.join(manifest::FILE_NAME).exists() {
        checker.expect_no_other_images(&golden);
    }
    let verdict = checker.verdict();
    let page = report.map(|report| report.finish(&verdict)).transpose()?;
    drop(meter);

    if verdict.failures.is_empty() {
        if !matches.get_flag("quiet") {
            console::print(format_args!(
                "ok: {} checked, all the same as the goldens",
                counted(verdict.checked, "file")
            ))?;
        }
        return Ok(ExitCode::SUCCESS);
    }
    // A reader that has gone away must not turn a failure into a success.
    let _ = console::print(verdict::explain(&verdict, &golden, page.as_deref()));
    Ok(DIFFERENT.into())
}

fn plan(matches: &ArgMatches) -> Result<(Plan, PathBuf)> {
    let (mut file, mut golden) = (args::get_path(matches, "file"), args::get_path(matches, "golden"));
    // The suite and its folder are easily given the other way round.
    if file.is_some_and(Path::is_dir) && golden.is_none()
        || file.is_none() && golden.is_some_and(|path| path.ends_with("suite.toml"))
    {
        std::mem::swap(&mut file, &mut golden);
    }
    let suite = golden.unwrap_or(Path::new("golden")).join("suite.toml");
    let names_a_source = ["state", "command"].iter().any(|name| matches.contains_id(name));
    let file = file.or((!names_a_source && suite.exists()).then_some(&suite));

    args::with_planner(matches, |mut planner| {
        let is_suite =
            matches!(file.map(|file| planner.document(file)).transpose()?, Some(Document::Suite(_)));
        let golden = match (golden, file) {
            (Some(golden), _) if golden != STDIO => golden,
            (None, Some(file)) if is_suite => folder_of(file),
            _ => {
                let help = "name a folder or a file with --golden, or write a suite in golden/suite.toml";
                return Err(error!("there are no goldens to compare with").help(help));
            }
        };
        let is_still = !is_suite && planner.names_one_picture(file, golden)?;
        let command = match matches.get_one::<String>("command") {
            Some(name) => Command::parse(name)?,
            None if is_still => Command::Still,
            None => Command::Render,
        };
        Ok((planner.plan(command, file, golden)?, golden.into()))
    })
}

/// A report replaces the one before it, so its folder must hold nothing else of botctl's, and no goldens.
fn check_report_folder(folder: &Path, plan: &Plan) -> Result<()> {
    let holds_goldens = plan.jobs.iter().any(|job| is_within(&job.out, folder));
    if holds_goldens || golden_folders(plan).any(|goldens| is_within(folder, &goldens)) {
        return Err(error!("the report cannot go among the goldens").help("only --update writes there"));
    }
    let is_a_report =
        manifest::listed_files(folder).is_ok_and(|files| files.iter().any(|name| name == "report.json"));
    match [manifest::FILE_NAME, "index.html"].iter().find(|name| !is_a_report && folder.join(name).exists()) {
        Some(name) => Err(error!("{} is not a report's", folder.join(name).display())
            .help("give the report a folder of its own")),
        None => Ok(()),
    }
}

/// The folders that hold nothing but goldens.
fn golden_folders(plan: &Plan) -> impl Iterator<Item = PathBuf> {
    let of_jobs = plan
        .jobs
        .iter()
        .filter(|job| plan.suite_folder.is_none() && is_folder(&job.out))
        .map(|job| job.out.clone());
    plan.suite_folder.clone().into_iter().chain(of_jobs)
}

/// Neither needs to exist yet.
fn is_within(path: &Path, folder: &Path) -> bool {
    let resolve = |path: &Path| {
        let path = std::path::absolute(path).ok()?;
        path.ancestors()
            .find_map(|existing| Some(existing.canonicalize().ok()?.join(path.strip_prefix(existing).ok()?)))
    };
    resolve(path).zip(resolve(folder)).is_some_and(|(path, folder)| path.starts_with(folder))
}

fn update(plan: &Plan, golden: &Path, matches: &ArgMatches) -> Result<ExitCode> {
    let totals = render::write_with(plan, matches, |disk| disk.without_video())?;
    let mut folders: Vec<_> = golden_folders(plan).map(|folder| (folder, "")).collect();
    if folders.is_empty() {
        // The folder of a lone file may be a whole repository, so the rules must not reach into its subfolders.
        folders = plan.jobs.iter().map(|job| (folder_of(&job.out).into(), "/")).collect();
        folders.dedup();
    }
    for (folder, anchor) in folders {
        let rules = ["svg", "json", "css", "webmanifest"]
            .map(|extension| format!("{anchor}*.{extension} -text\n"))
            .concat();
        let path = folder.join(".gitattributes");
        if !fs::read_to_string(&path).is_ok_and(|own| {
            own.contains("* -text") || ["*.svg -text", "*.json -text"].iter().all(|rule| own.contains(rule))
        }) {
            console::save(
                &path,
                format!("# Goldens are compared byte for byte: keep their line endings.\n{rules}").as_bytes(),
            )?;
        }
        if anchor.is_empty() && folder.join(manifest::FILE_NAME).exists() {
            for stray in stray_images(&folder, &plan.inputs) {
                let warning = error!("{} is left over, but botctl did not write it", stray.display());
                console::show_warning(&warning.help("move or delete it, or the check will fail"));
            }
        }
    }
    if !matches.get_flag("quiet") {
        let (changed, files) = (totals.changed, counted(totals.files, "file"));
        console::print(format_args!(
            "updated {}: {changed} of {files} changed, {} removed",
            golden.display(),
            totals.removed
        ))?;
    }
    Ok(ExitCode::SUCCESS)
}
