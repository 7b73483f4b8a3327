//! `botctl favicon`.

use std::path::Path;
use std::process::ExitCode;

use clap::ArgMatches;

use super::{args, console, render};
use crate::error::Result;
use crate::job::{Command, Favicon, Product, Use};
use crate::paths::{relative_name, url_encoded};

/// What frameworks call the folder that they serve.
const WEB_ROOTS: [&str; 9] =
    ["public", "static", "dist", "build", "site", "_site", "www", "wwwroot", "htdocs"];

pub fn command() -> clap::Command {
    clap::Command::new("favicon")
        .about("Write a favicon, or a site's whole set of icons")
        .arg(args::out("A .svg, .ico or .png file, or a folder for the whole set [default: favicon.svg]"))
        .arg(args::force())
        .args(args::options(Use::Command(Command::Favicon)))
        .mut_arg("view", |view| {
            view.help("stage, avatar, icon, fit or a half-width in units [default: icon, widened to fit]")
        })
        .after_help(args::examples(&[
            "botctl favicon",
            "botctl favicon --skin ocean --out public/",
            "botctl favicon --state idle,notify,alert --out 'status/{state}.svg'",
        ]))
}

pub fn run(matches: &ArgMatches) -> Result<ExitCode> {
    let out = args::get_path(matches, "out");
    let plan = args::plan(matches, Command::Favicon, out.unwrap_or(Path::new("")))?;
    render::write(&plan, matches)?;
    if let Some(set) =
        plan.jobs.iter().find(|job| matches!(job.product, Product::Favicon(Favicon { only: None, .. })))
    {
        console::print(link_tags(&set.out))?;
    } else {
        render::print_chosen_names(&plan, out)?;
    }
    Ok(ExitCode::SUCCESS)
}

/// The paths are relative, so they hold wherever the site is served. With `sizes` on the ICO, Chromium prefers the SVG.
fn link_tags(folder: &Path) -> String {
    let root =
        folder.ancestors().find(|root| WEB_ROOTS.iter().any(|name| root.ends_with(name))).unwrap_or(folder);
    let way = relative_name(folder, root);
    let way: String = way.split_terminator('/').map(|name| url_encoded(name) + "/").collect();
    console::note(format_args!("For a page in {}:", root.display()));
    format!(
        r#"<link rel="icon" href="{way}favicon.ico" sizes="32x32">
<link rel="icon" href="{way}favicon.svg" type="image/svg+xml">
<link rel="apple-touch-icon" href="{way}apple-touch-icon.png">
<link rel="manifest" href="{way}site.webmanifest">"#
    )
}
