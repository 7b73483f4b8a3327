//! `botctl favicon`.

use std::path::Path;
use std::process::ExitCode;

use clap::ArgMatches;

use super::{args, console, render};
use crate::error::Result;
use crate::input::{Command, Use};
use crate::job::{Favicon, Product};

/// With `sizes` on the ICO, Chromium prefers the SVG.
const LINK_TAGS: &str = r#"<link rel="icon" href="/favicon.ico" sizes="32x32">
<link rel="icon" href="/favicon.svg" type="image/svg+xml">
<link rel="apple-touch-icon" href="/apple-touch-icon.png">
<link rel="manifest" href="/site.webmanifest">"#;

pub fn command() -> clap::Command {
    clap::Command::new("favicon")
        .about("Write a favicon, or a site's whole set of icons")
        .arg(args::out("A .svg, .ico or .png file, or a folder for the whole set [default: favicon.svg]"))
        .args(args::options(Use::Favicon))
        .mut_arg("view", |view| {
            view.help("stage, avatar, icon or a half-width in units [default: icon, widened to fit]")
        })
        .after_help(args::examples(&[
            "botctl favicon",
            "botctl favicon --skin ocean --out public/",
            "botctl favicon --state idle,notify,alert --out 'status/{state}.svg'",
        ]))
}

pub fn run(matches: &ArgMatches) -> Result<ExitCode> {
    let out = args::get_path(matches, "out");
    let plan = args::plan(matches, Command::Favicon, out.unwrap_or(Path::new("favicon.svg")))?;
    render::write(&plan, matches)?;
    if plan.jobs.iter().any(|job| matches!(job.product, Product::Favicon(Favicon { only: None, .. }))) {
        console::print(LINK_TAGS)?;
    } else {
        render::print_chosen_names(&plan, out)?;
    }
    Ok(ExitCode::SUCCESS)
}
