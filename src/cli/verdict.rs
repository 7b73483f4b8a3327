//! Words for a failed check: what is wrong, and the command to run next.

use std::path::Path;

use crate::golden::{Difference, Verdict};

pub fn explain(verdict: &Verdict, golden: &Path, report: Option<&Path>) -> String {
    let again = this_command();
    if verdict.is_empty() {
        return format!(
            "FAILED: the set is empty: no golden was found at {}\nTo create it: {again} --update",
            golden.display()
        );
    }
    let mut lines = vec![format!("FAILED: {}", verdict.headline())];
    for group in verdict.groups() {
        lines.extend(group.lines(|path| path.display().to_string()).iter().map(|line| format!("  {line}")));
    }
    lines.extend(verdict.other_release.iter().map(ToString::to_string));
    if verdict.count(&Difference::LineEndings) > 0 {
        lines.push("Git probably converted the line endings. --update restores them and adds a .gitattributes to commit.".into());
    }
    if verdict.count(&Difference::Encoding) > 0 {
        lines.push(format!("To accept other encodings: {again} --pixels"));
    }
    match report {
        Some(page) => lines.push(format!("To see the differences, open {}", page.display())),
        None => lines.push(format!("To see the differences: {again} --report report/")),
    }
    lines.push(match verdict.needs_force {
        true => format!(
            "Some goldens are not as botctl wrote them. To replace those too: {again} --update --force"
        ),
        false => format!("If the change is meant: {again} --update"),
    });
    lines.join("\n")
}

/// The command line, quoted for a shell, without the flags that say what to do about differences.
fn this_command() -> String {
    let mut words = vec!["botctl".to_owned()];
    let mut arguments = std::env::args_os().skip(1).map(|word| word.to_string_lossy().into_owned());
    while let Some(word) = arguments.next() {
        let is_plain = word.chars().all(|letter| {
            letter.is_alphanumeric() || "-_./,:=".contains(letter) || std::path::is_separator(letter)
        });
        match word.as_str() {
            "--report" => drop(arguments.next()),
            flag if flag == "--pixels" || flag.starts_with("--report=") => {}
            _ if is_plain => words.push(word),
            // cmd knows no single quotes.
            _ if cfg!(windows) => words.push(format!("\"{word}\"")),
            _ => words.push(format!("'{}'", word.replace('\'', r"'\''"))),
        }
    }
    words.join(" ")
}
