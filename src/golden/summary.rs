//! A verdict in a few lines, for the terminal, the report and a CI job's page alike.

use std::collections::BTreeMap;
use std::path::Path;

use super::diagnose::Difference;
use super::verdict::{Failure, Verdict};
use crate::output::manifest;
use crate::paths::file_name;

/// The failures of one target.
pub struct Group<'a> {
    pub target: &'a str,
    /// How many files it would write, if that is known.
    files: Option<usize>,
    pub failures: Vec<&'a Failure>,
}

impl Verdict {
    /// Such as "2 changed, 1 missing, of 40 files checked".
    pub fn headline(&self) -> String {
        let changed = self.failures.iter().filter(|failure| failure.is_a_change()).count();
        let counts = [
            (changed, "changed"),
            (self.count(&Difference::Missing), "missing"),
            (self.count(&Difference::LeftOver), "left over"),
        ];
        let counts =
            counts.iter().filter(|(count, _)| *count > 0).map(|(count, what)| format!("{count} {what}, "));
        let (counts, files) = (String::from_iter(counts), if self.checked() == 1 { "file" } else { "files" });
        format!(
            "{}of {} {files} checked",
            if counts.is_empty() { "no differences, " } else { &counts },
            self.checked()
        )
    }

    pub fn groups(&self) -> Vec<Group<'_>> {
        let mut by_target = BTreeMap::<&str, Vec<_>>::new();
        self.failures.iter().for_each(|failure| by_target.entry(&failure.target).or_default().push(failure));
        let groups = self.targets.iter().filter_map(|(target, files)| {
            Some(Group { target, files: Some(*files), failures: by_target.remove(&**target)? })
        });
        groups.collect()
    }
}

impl<'a> Group<'a> {
    /// Some of a target's failures.
    pub fn of(target: &'a str, failures: &[&'a Failure]) -> Self {
        Self { target, files: None, failures: failures.into() }
    }

    /// One line for all that changed, and then every file that is missing, left over or unreadable, by `name`.
    pub fn lines(&self, name: impl Fn(&Path) -> String) -> Vec<String> {
        let describe = |Failure { path, origin, difference, .. }: &Failure| {
            let when =
                origin.map(|origin| format!(" ({}, {})", origin.time, origin.state)).unwrap_or_default();
            match difference {
                Difference::Content { .. } if path.ends_with(manifest::FILE_NAME) => {
                    format!("{}: it lists other files or times", name(path))
                }
                _ => format!("{}{when}: {difference}", name(path)),
            }
        };
        let (changed, mut others): (Vec<&Failure>, Vec<_>) = self.failures.iter().partition(|failure| {
            failure.is_a_change() && !matches!(failure.difference, Difference::Unreadable { .. })
        });
        let mut lines = Vec::from_iter(changed.first().map(|first| match changed.len() {
            1 => describe(first),
            count => {
                let of_all = self.files.map(|files| format!(" of {files}")).unwrap_or_default();
                format!(
                    "{}: {count}{of_all} files changed, first {}",
                    name(self.target.as_ref()),
                    describe(first)
                )
            }
        }));
        others.sort_by_key(|failure| &failure.path);
        let runs = others.chunk_by(|a, b| a.difference == b.difference && follows(&a.path, &b.path));
        lines.extend(runs.map(|run| match run {
            [first, .., last] => {
                let what = match &first.difference {
                    Difference::Missing => "missing".into(),
                    Difference::Unreadable { reason } => format!("unreadable: {reason}"),
                    _ => "left over".into(),
                };
                format!("{} to {}: all {} are {what}", name(&first.path), file_name(&last.path), run.len())
            }
            _ => describe(run[0]),
        }));
        lines.iter().map(|line| line.replace(char::is_control, "?")).collect()
    }
}

/// The number of a frame of a sequence.
pub fn frame_number(path: &Path) -> Option<u32> {
    path.file_stem()?.to_str()?.strip_prefix("frame_")?.parse().ok()
}

fn follows(path: &Path, next: &Path) -> bool {
    let is_next =
        frame_number(path).zip(frame_number(next)).is_some_and(|(a, b)| a.checked_add(1) == Some(b));
    is_next && (path.parent(), path.extension()) == (next.parent(), next.extension())
}
