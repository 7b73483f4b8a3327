//! What a job means to write, and on whose behalf.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::checksum::Checksum;
use super::manifest;
use crate::paths::{file_name, folder_of, relative_name, resolved};

/// Tells apart the outputs that share a folder, from one run to the next.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Owner {
    /// An output that was given a file's path: that file's name.
    File(String),
    /// An output that was given only the folder: what it puts there.
    Folder(String),
    /// The same, written by `check --update`.
    Goldens(String),
    Suite(String),
    /// All the folder's suites, which share its manifest.
    Suites,
    /// A file among goldens that is none of botctl's.
    User,
}

impl Owner {
    pub fn frames() -> Self {
        Self::Folder("frames".into())
    }

    pub fn report() -> Self {
        Self::Folder("report".into())
    }

    fn name(&self) -> Option<&str> {
        if let Self::File(name) | Self::Folder(name) | Self::Goldens(name) = self { Some(name) } else { None }
    }

    /// A suite is known by the way from the folder to its file, which is the same in every checkout.
    /// The way is hashed, since the folder may be published and its record with it.
    pub fn suite(file: &Path, folder: &Path) -> Self {
        let (file, folder) = (resolved(file), resolved(folder));
        let (up, shared) = (0..)
            .zip(folder.ancestors())
            .find(|(_, shared)| file.starts_with(shared))
            .unwrap_or((0, &folder));
        let way = "../".repeat(up) + &relative_name(&file, shared);
        match way.rsplit_once('/') {
            Some((folders, name)) => Self::Suite(format!("{name} in {}", Checksum::of(folders.as_bytes()))),
            None => Self::Suite(way),
        }
    }

    /// Whether this is a suite that lay beside the one at `file`, and is gone.
    pub fn is_gone_from_beside(&self, file: &Path, folder: &Path) -> bool {
        let Self::Suite(known_as) = self else { return false };
        let names = [Some(&**known_as), known_as.rsplit_once(" in ").map(|(name, _)| name)];
        names
            .into_iter()
            .flatten()
            .map(|name| file.with_file_name(name))
            .any(|old| !old.exists() && Self::suite(&old, folder) == *self)
    }

    /// A suite that is no file is known only by what it says.
    pub fn piped_suite(text: &str) -> Self {
        Self::Suite(Checksum::of(text.as_bytes()).to_string())
    }
}

#[derive(Clone, Debug)]
pub struct Claim {
    /// The folder whose record lists its files.
    pub folder: PathBuf,
    pub owner: Owner,
    /// The file or folder that the user named.
    pub named: PathBuf,
    /// The path as it was typed, before any list made several outputs of it.
    pub target: Arc<str>,
    /// The files that it may write besides, as far as can be told before it is made.
    pub chosen: Vec<PathBuf>,
    /// One that people also keep for themselves, and that the output can do without.
    pub optional: Option<PathBuf>,
    /// Goldens are all recorded.
    pub is_golden: bool,
    /// What a suite was called before its file was renamed.
    pub formerly: Vec<Owner>,
}

impl Claim {
    /// For an output that was given a folder and chooses these names in it.
    pub fn in_folder(folder: &Path, owner: Owner, names: impl IntoIterator<Item = impl AsRef<Path>>) -> Self {
        let chosen = names.into_iter().map(|name| folder.join(name)).collect();
        Self {
            folder: folder.into(),
            owner,
            named: folder.into(),
            target: folder.to_string_lossy().into(),
            chosen,
            optional: None,
            is_golden: false,
            formerly: Vec::new(),
        }
    }

    /// For an output that is one `file`, and maybe others `beside` it. The user `named` that file or its folder.
    pub fn of_file(named: &Path, file: &Path, beside: impl IntoIterator<Item = String>) -> Self {
        let name = file_name(file);
        let owner = if file == named { Owner::File(name) } else { Owner::Folder(name) };
        let chosen = (file != named)
            .then(|| file.into())
            .into_iter()
            .chain(beside.into_iter().map(|name| file.with_file_name(name)));
        Self {
            named: named.into(),
            chosen: chosen.collect(),
            ..Self::in_folder(folder_of(file), owner, None::<&str>)
        }
    }

    pub fn make_golden(&mut self) {
        self.is_golden = true;
        if let Owner::Folder(name) = &self.owner {
            self.owner = Owner::Goldens(name.clone());
        }
    }

    /// One file that the user named needs no record.
    pub fn is_recorded(&self) -> bool {
        self.is_golden || !self.chosen.is_empty() || !matches!(self.owner, Owner::File(_))
    }

    /// Whether what `owner` wrote is this output's own.
    pub fn owns(&self, owner: &Owner) -> bool {
        match (&self.owner, owner) {
            // A folder of goldens holds one output, whatever its format.
            (Owner::Goldens(_), other) if matches!(other, Owner::Goldens(_)) || *other == Owner::frames() => {
                true
            }
            (own, other) if own.name().is_some() => own.name() == other.name(),
            (own, other) => own == other || self.formerly.contains(other),
        }
    }

    /// The claim on the manifest of a folder whose files this output lists.
    pub fn on_manifest(&self) -> Self {
        let owner = if matches!(self.owner, Owner::Suite(_)) { Owner::Suites } else { self.owner.clone() };
        Self {
            is_golden: self.is_golden,
            target: self.target.clone(),
            ..Self::in_folder(&self.folder, owner, [manifest::FILE_NAME])
        }
    }

    pub fn is_optional(&self, path: &Path) -> bool {
        self.optional.as_deref() == Some(path)
    }

    /// What the record calls a file.
    pub fn name_of(&self, path: &Path) -> String {
        relative_name(path, &self.folder)
    }
}
