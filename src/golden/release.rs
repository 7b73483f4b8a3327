//! Tells whether goldens were written by a release with other output bytes.

use std::collections::BTreeMap;
use std::fmt;
use std::path::Path;

use crate::output::{Claim, OUTPUT_RELEASE, Record, manifest};

/// How the `.gitattributes` that `--update` writes begins.
pub const ATTRIBUTES_COMMENT: &str = "# Goldens are compared byte for byte";

/// The one release that kept no record.
const FIRST: &str = "0.1";

pub struct OtherRelease(String);

impl OtherRelease {
    /// Among files that have changed, each with its claim.
    pub fn find<'a>(changed: impl Iterator<Item = (&'a Claim, &'a Path)>) -> Option<Self> {
        let mut folders = BTreeMap::new();
        let mut releases = changed.filter_map(|(claim, path)| {
            let (record, is_unrecorded) = folders.entry(&claim.folder).or_insert_with(|| {
                let record = Record::read(&claim.folder).unwrap_or_default();
                let is_unrecorded = record.is_empty() && has_goldens(&claim.folder);
                (record, is_unrecorded)
            });

            record.release_of(&claim.name_of(path)).or(is_unrecorded.then_some(FIRST)).map(String::from)
        });
        releases.find(|release| release != OUTPUT_RELEASE).map(Self)
    }
}

fn has_goldens(folder: &Path) -> bool {
    let attributes = std::fs::read_to_string(folder.join(".gitattributes"));
    folder.join(manifest::FILE_NAME).is_file()
        || attributes.is_ok_and(|text| text.starts_with(ATTRIBUTES_COMMENT))
}

impl fmt::Display for OtherRelease {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let numbers = |release: &str| {
            Vec::from_iter(release.split('.').map(|number| number.parse::<u32>().unwrap_or(0)))
        };
        let (theirs, ours) = (self.0.escape_debug(), env!("CARGO_PKG_VERSION"));
        let subject = if self.0 == FIRST {
            "Unless their .botctl-record.jsonl was lost, these goldens"
        } else {
            "These goldens"
        };
        write!(
            f,
            "{subject} were written by botctl {theirs}, whose output bytes differ from those of this {ours}. "
        )?;
        if numbers(&self.0) > numbers(OUTPUT_RELEASE) {
            write!(f, "Upgrade botctl to {theirs} or later, and do not update them with this one.")
        } else {
            write!(
                f,
                "To upgrade them, read \"Output bytes\" in CHANGELOG.md, look at the differences, and run the check with --update."
            )
        }
    }
}
