//! Words for a failed check: what is wrong, and the command to run next.

use std::path::Path;

use super::console::counted;
use crate::golden::{Difference, Failure, Verdict};

const MOST_LISTED: usize = 8;

pub fn explain(verdict: &Verdict, golden: &Path, report: Option<&Path>) -> String {
    let (failures, again) = (&verdict.failures, this_command());
    if verdict.is_empty() {
        return format!(
            "FAILED: the set is empty: no golden was found at {}\nTo create it: {again} --update",
            golden.display()
        );
    }
    let count = |kind: Difference| failures.iter().filter(|failure| failure.difference == kind).count();
    let (missing, left_over) = (count(Difference::Missing), count(Difference::LeftOver));
    let counts =
        [(failures.len() - missing - left_over, "changed"), (missing, "missing"), (left_over, "left over")];
    let counts: Vec<_> = counts
        .iter()
        .filter(|(count, _)| *count > 0)
        .map(|(count, what)| format!("{count} {what}"))
        .collect();

    let mut lines =
        vec![format!("FAILED: {}, of {} checked", counts.join(", "), counted(verdict.checked, "file"))];
    lines.extend(failures.iter().take(MOST_LISTED).map(describe));
    if failures.len() > MOST_LISTED {
        lines.push(format!("  and {} more", failures.len() - MOST_LISTED));
    }
    if count(Difference::LineEndings) > 0 {
        lines.push("Git probably converted the line endings. --update restores them and adds a .gitattributes to commit.".into());
    }
    if count(Difference::Encoding) > 0 {
        lines.push(format!("To accept other encodings: {again} --pixels"));
    }
    match report {
        Some(page) => lines.push(format!("To see the differences, open {}", page.display())),
        None if failures.iter().any(|failure| {
            matches!(failure.difference, Difference::Pixels { .. } | Difference::Size { .. })
        }) =>
        {
            lines.push(format!("To see the differences: {again} --report report/"));
        }
        None => {}
    }
    lines.push(format!("If the change is meant: {again} --update"));
    lines.join("\n")
}

fn describe(Failure { path, origin, difference, .. }: &Failure) -> String {
    let when = origin.map(|origin| format!(" ({}, {})", origin.time, origin.state)).unwrap_or_default();
    format!("  {}{when}: {difference}", path.display().to_string().replace(char::is_control, "?"))
}

/// The command line, quoted for a shell, without the flags that say what to do about differences.
fn this_command() -> String {
    let mut words = vec!["botctl".to_owned()];
    let mut arguments = std::env::args_os().skip(1).map(|word| word.to_string_lossy().into_owned());
    while let Some(word) = arguments.next() {
        let is_plain = word.chars().all(|letter| letter.is_alphanumeric() || "-_./,:=".contains(letter));
        match word.as_str() {
            "--report" => drop(arguments.next()),
            flag if flag == "--pixels" || flag.starts_with("--report=") => {}
            _ if is_plain => words.push(word),
            _ => words.push(format!("'{}'", word.replace('\'', r"'\''"))),
        }
    }
    words.join(" ")
}
