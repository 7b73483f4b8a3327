//! `.botctl-record.jsonl`: for each file that botctl wrote in a folder, its owner and its checksum.
//!
//! Each line stands alone, so a run can add one before each file appears, and lines that a kill or a
//! merge conflict spoiled are passed over.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::checksum::Checksum;
use super::claim::{Claim, Owner};
use super::manifest;
use crate::error::{Result, error};
use crate::limits;
use crate::paths::{folder_of, relative_name, resolved, stays_inside};
use crate::source_text::SourceText;

pub const FILE_NAME: &str = ".botctl-record.jsonl";
pub const HEADER: &str = "{\"format\":2}\n";
const FORMAT: u32 = 2;
/// The release in which output bytes last changed.
pub const OUTPUT_RELEASE: &str = "0.2.0";

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Entry {
    pub owner: Owner,
    pub xxh64: Checksum,
    #[serde(default, skip_serializing_if = "Basis::is_written")]
    pub basis: Basis,
    /// What [`OUTPUT_RELEASE`] was when it was written.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub release: Option<Cow<'static, str>>,
}

/// Why a file counts as its owner's. Only one that was written may be removed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Basis {
    #[default]
    Written,
    /// A manifest with no record beside it lists it, as those of botctl 0.1 do.
    Listed,
    /// It was there already, with the right bytes.
    Found,
}

impl Basis {
    fn is_written(&self) -> bool {
        *self == Self::Written
    }
}

#[derive(Serialize, Deserialize)]
struct Line<Text, Fields> {
    file: Text,
    #[serde(flatten)]
    entry: Fields,
}

#[derive(Deserialize)]
struct Header {
    format: u32,
}

impl Entry {
    pub fn write_line(&self, file: &str, out: &mut Vec<u8>) {
        // Neither memory nor these types can fail to take it.
        let _ = serde_json::to_writer(&mut *out, &Line { file, entry: self });
        out.push(b'\n');
    }
}

/// By each file's name within the folder. After an interrupted run, one owner may have several entries for a file.
#[derive(Clone, Default, PartialEq)]
pub struct Record(pub(super) BTreeMap<String, Vec<Entry>>);

impl Record {
    pub fn read(folder: &Path) -> Result<Self> {
        let path = folder.join(FILE_NAME);
        if !path.is_file() {
            return Ok(Self::default());
        }
        let bytes = SourceText::bytes(&path, &limits::MANIFEST_BYTES)?;
        Self::parse(&String::from_utf8_lossy(&bytes)).map_err(|error| error.about(path.display()))
    }

    pub fn parse(text: &str) -> Result<Self> {
        let mut record = Self::default();
        for line in text.lines() {
            if let Ok(Line::<String, Entry> { file, entry }) = serde_json::from_str(line) {
                record.0.entry(file).or_default().push(entry);
            } else if let Ok(Header { format }) = serde_json::from_str(line)
                && format != FORMAT
            {
                return Err(error!(
                    "its format is {format}, and this version of botctl reads format {FORMAT}"
                ));
            }
        }
        record.0.retain(|name, _| stays_inside(name));
        Ok(record)
    }

    /// The record of a claim's folder, with what a manifest there lists if no record knows that manifest.
    pub fn for_claim(claim: &Claim, records: &mut Records) -> Result<Self> {
        let mut record = Self::read(&claim.folder)?;
        for entry in record.0.values_mut().flatten().filter(|entry| claim.formerly.contains(&entry.owner)) {
            entry.owner = claim.owner.clone();
        }
        let path = claim.folder.join(manifest::FILE_NAME);
        if !path.is_file() || record.0.contains_key(manifest::FILE_NAME) || records.know(&path) {
            return Ok(record);
        }
        let Ok(stored) = manifest::read(&path) else { return Ok(record) };
        let lists = |start: &str| stored.files.iter().any(|name| name.starts_with(start));
        let is_ours = match &claim.owner {
            Owner::Suite(_) => stored.frames.is_none(),
            owner if *owner == Owner::report() => lists("report.json"),
            _ => claim.owns(&Owner::frames()) && lists("frame_"),
        };
        let listed = stored.files.into_iter().map(|name| (name, claim.owner.clone()));
        for (name, owner) in
            listed.chain([(manifest::FILE_NAME.into(), claim.on_manifest().owner)]).filter(|_| is_ours)
        {
            let path = claim.folder.join(&name);
            if let Some(xxh64) = Checksum::of_file(&path) {
                let entry = Entry { owner, xxh64, basis: Basis::Listed, release: None };
                record.0.entry(claim.name_of(&path)).or_insert(vec![entry]);
            }
        }
        Ok(record)
    }

    pub(super) fn entries(&self, name: &str) -> &[Entry] {
        self.0.get(name).map_or(&[], Vec::as_slice)
    }

    /// Whether the file still has the bytes that were recorded.
    pub fn vouches_for(&self, name: &str, path: &Path) -> bool {
        let found = Checksum::of_file(path);
        self.entries(name).iter().any(|entry| Some(entry.xxh64) == found)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn release_of(&self, name: &str) -> Option<&str> {
        self.entries(name).iter().find_map(|entry| entry.release.as_deref())
    }

    pub fn owners(&self, name: &str) -> Vec<&Owner> {
        self.entries(name).iter().map(|entry| &entry.owner).collect()
    }

    /// The files that have an owner of which `is_wanted` holds.
    pub fn files(&self, is_wanted: impl Fn(&Owner) -> bool) -> impl Iterator<Item = &str> {
        self.0
            .iter()
            .filter(move |(_, entries)| entries.iter().any(|entry| is_wanted(&entry.owner)))
            .map(|(name, _)| &**name)
    }

    pub(super) fn to_text(&self) -> Vec<u8> {
        let mut text = Vec::from(HEADER);
        for (name, entries) in &self.0 {
            entries.iter().for_each(|entry| entry.write_line(name, &mut text));
        }
        text
    }
}

/// The records of any folders, each read once.
#[derive(Default)]
pub struct Records(BTreeMap<PathBuf, Record>);

impl Records {
    /// Whether a file is in the record of its own folder or of one above it.
    pub fn know(&mut self, path: &Path) -> bool {
        let path = resolved(folder_of(path)).join(path.file_name().unwrap_or_default());
        path.ancestors().skip(1).any(|folder| self.of(folder).0.contains_key(&relative_name(&path, folder)))
    }

    /// Whether a lone file's output once wrote more beside it, as a sheet does.
    pub(super) fn have_files_of(&mut self, claim: &Claim) -> bool {
        let atlas = claim.name_of(&claim.named.with_extension("json"));
        self.of(&claim.folder).owners(&atlas).into_iter().any(|owner| claim.owns(owner))
    }

    fn of(&mut self, folder: &Path) -> &Record {
        self.0.entry(folder.into()).or_insert_with(|| Record::read(folder).unwrap_or_default())
    }
}
