//! `botctl check`.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::{Arg, ArgMatches};

use super::console::{self, Meter, counted};
use super::{args, render, verdict};
use crate::error::{Error, Result, error};
use crate::golden::{ATTRIBUTES_COMMENT, Checker, Report, golden_folders};
use crate::job::{Command, Document, Job, Plan, Use, run_plan};
use crate::output::{Record, create_new};
use crate::paths::{STDIO, folder_of, resolved};

const DIFFERENT: u8 = 1;

pub fn command() -> clap::Command {
    clap::Command::new("check")
        .about("Compare what would be written with golden files, byte for byte")
        .arg(args::files("A suite, a montage or a clip [default: suite.toml among the goldens, else the default cycle]"))
        .arg(args::path("golden", "The folder or file to compare with [default: the suite's folder]").long("golden"))
        .arg(args::switch("update", "Write the goldens instead").conflicts_with_all(["pixels", "report"]))
        .arg(args::switch("pixels", "Accept identical pixels in another encoding"))
        .arg(args::path("report", "Write an index.html that shows the failures, and a summary.md, here").long("report").value_name("DIR"))
        .arg(Arg::new("command").long("command").value_name("NAME").help(
            "Whose output the goldens are: render, still, board or favicon [default: still for one PNG or SVG, else render]",
        ))
        .arg(args::force())
        .args(args::options(Use::Suite))
        .after_help(args::examples(&[
            "botctl check --state idle --golden goldens/idle/ --update",
            "botctl check --state idle --golden goldens/idle/ --report report/",
            "botctl check golden/suite.toml",
        ]))
}

pub fn run(matches: &ArgMatches) -> Result<ExitCode> {
    check(matches).inspect_err(|problem| _ = retract_report(problem, matches))
}

/// An earlier run's report must not pass for that of one that could not finish.
fn retract_report(problem: &Error, matches: &ArgMatches) -> Result<()> {
    let Some(claim) = args::get_path(matches, "report").map(Report::claim) else { return Ok(()) };
    if Record::read(&claim.folder)?.files(|owner| claim.owns(owner)).next().is_none() {
        return Ok(());
    }
    let inputs = BTreeSet::from_iter(args::get_path(matches, "file").map(resolved));
    let disk = render::open_disk(vec![&claim], &inputs, matches)?;
    Report::new(&claim, PathBuf::new(), &disk).abandon(problem)?;
    disk.close(|_| Vec::new()).map(drop)
}

fn check(matches: &ArgMatches) -> Result<ExitCode> {
    let (plan, golden) = plan(matches)?;
    for video in plan.jobs.iter().filter(|job| job.is_external()) {
        let problem = error!(
            "{} is not checked: ffmpeg's bytes differ from one machine to the next",
            video.out.display()
        );
        if plan.jobs.iter().all(Job::is_external) {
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
    let claim = report_folder.map(Report::claim);
    let disk = render::open_disk(claim.iter().collect(), &plan.inputs, matches)?;
    disk.audit_unseen()?;
    let meter = Meter::new(plan.frame_count(), matches.get_flag("quiet"));
    let names_from = if golden.is_dir() { golden.as_path() } else { golden.parent().unwrap_or(&golden) };
    let report = claim.as_ref().map(|claim| Report::new(claim, names_from.into(), &disk));
    let checker = Checker::new(&plan.inputs, matches.get_flag("pixels"), report.as_ref());
    run_plan(&plan, &checker, &meter)?;
    let verdict = checker.verdict(&Vec::from_iter(plan.claims()))?;
    let page = report.map(|report| report.finish(&verdict)).transpose()?;
    drop(meter);
    disk.close(|_| Vec::new())?.warnings().for_each(|warning| console::show_warning(&warning));

    if verdict.failures.is_empty() {
        if !matches.get_flag("quiet") {
            console::print(format_args!(
                "ok: {} checked, all the same as the goldens",
                counted(verdict.checked(), "file")
            ))?;
        }
        return Ok(ExitCode::SUCCESS);
    }
    // A reader that has gone away must not turn a failure into a success.
    let _ = console::print(verdict::explain(&verdict, &golden, page.as_deref()));
    Ok(DIFFERENT.into())
}

fn plan(matches: &ArgMatches) -> Result<(Plan, PathBuf)> {
    let (file, golden) = (args::get_path(matches, "file"), args::get_path(matches, "golden"));
    if let Some(folder) = file.filter(|file| file.is_dir()) {
        return Err(error!("{} is a folder", folder.display()).help("name a folder of goldens with --golden"));
    }
    let suite = golden.unwrap_or(Path::new("golden")).join("suite.toml");
    let names_a_source = ["state", "command"].iter().any(|name| matches.contains_id(name));
    let file = file.or((!names_a_source && suite.exists()).then_some(&suite));

    args::with_planner(matches, file, |mut planner| {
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
        Ok((planner.plan(command, file, golden)?.into_goldens(), golden.into()))
    })
}

/// A report's pictures would be left over among the goldens.
fn check_report_folder(folder: &Path, plan: &Plan) -> Result<()> {
    let report = resolved(folder);
    let holds_goldens = plan.jobs.iter().any(|job| resolved(&job.out).starts_with(&report));
    if holds_goldens
        || golden_folders(plan.claims()).iter().any(|goldens| report.starts_with(resolved(goldens)))
    {
        return Err(error!("the report cannot go among the goldens, or in a folder that holds them")
            .help("only --update writes there"));
    }
    Ok(())
}

fn update(plan: &Plan, golden: &Path, matches: &ArgMatches) -> Result<ExitCode> {
    let totals = render::write(plan, matches)?;
    let whole_folders = golden_folders(plan.claims());
    for folder in BTreeSet::from_iter(plan.claims().map(|claim| &*claim.folder)) {
        // The folder of a lone file may be a whole repository, so the rules must not reach into its subfolders.
        guard_line_endings(folder, if whole_folders.contains(folder) { "" } else { "/" })?;
    }
    if let stale @ 1.. = totals.pruned.stale.len() {
        let files = counted(stale, "left-over file");
        let _ = console::print(format_args!(
            "FAILED: the goldens are written, but the check needs {files} deleted"
        ));
        return Ok(DIFFERENT.into());
    }
    if !matches.get_flag("quiet") {
        let (changed, files, removed) =
            (totals.changed, counted(totals.files, "file"), totals.pruned.removed);
        console::print(format_args!(
            "updated {}: {changed} of {files} changed, {removed} removed",
            golden.display()
        ))?;
    }
    Ok(ExitCode::SUCCESS)
}

fn guard_line_endings(folder: &Path, anchor: &str) -> Result<()> {
    let rules = ["svg", "json", "css", "webmanifest"]
        .map(|extension| format!("{anchor}*.{extension} -text\n"))
        .concat();
    let path = folder.join(".gitattributes");
    let has_rules = |own: String| {
        own.contains("* -text") || ["*.svg -text", "*.json -text"].iter().all(|rule| own.contains(rule))
    };
    if path.symlink_metadata().is_err() {
        let text = format!("{ATTRIBUTES_COMMENT}: keep their line endings.\n{rules}");
        create_new(&path, text.as_bytes()).map_err(|cause| Error::io("write", &path, &cause))?;
    } else if !fs::read_to_string(&path).is_ok_and(has_rules) {
        let warning = error!("{} is not botctl's own, so it is left as it is", path.display());
        console::show_warning(
            &warning.help(format!("to keep git from changing line endings, add:\n{}", rules.trim_end())),
        );
    }
    Ok(())
}
