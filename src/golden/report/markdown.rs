//! `summary.md`, for a CI job's page.

use super::gallery::Gallery;
use crate::error::Error;
use crate::golden::verdict::Verdict;

/// The page has the rest.
const MOST_LINES: usize = 40;

pub fn write(verdict: &Verdict, gallery: &Gallery) -> String {
    let outcome = if verdict.failures.is_empty() { "passed" } else { "failed" };
    let mut text = format!("### botctl check {outcome}: {}\n", verdict.headline());
    text.extend(verdict.other_release.iter().map(|release| format!("\n{}\n", escaped(&release.to_string()))));
    let lines =
        Vec::from_iter(verdict.groups().iter().flat_map(|group| group.lines(|path| gallery.name(path))));
    if lines.is_empty() {
        return text;
    }
    text += "\n";
    text.extend(lines.iter().take(MOST_LINES).map(|line| format!("- {}\n", escaped(line))));
    if lines.len() > MOST_LINES {
        text += &format!("- and {} more lines\n", lines.len() - MOST_LINES);
    }
    text + "\nThe report's `index.html` shows each difference. If they are meant, run the check with `--update`.\n"
}

pub fn of_error(problem: &Error) -> String {
    let quoted =
        String::from_iter(problem.to_string().split(['\n', '\r']).map(|line| format!("    {line}\n")));
    format!("### botctl check could not run\n\n{quoted}")
}

/// Names stay text, whatever marks they have.
fn escaped(line: &str) -> String {
    let marks_something = |at: usize, letter: char| {
        let starts_a_block =
            line[..at].bytes().all(|byte| byte.is_ascii_digit() || byte == b' ') && "#+-.)=".contains(letter);
        starts_a_block || "\\`*_[]<>|&~$@".contains(letter)
    };
    line.char_indices()
        .flat_map(|(at, letter)| marks_something(at, letter).then_some('\\').into_iter().chain([letter]))
        .collect()
}
