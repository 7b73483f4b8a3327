//! Removes what earlier runs wrote in a folder and this one did not, and nothing else.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::io::{self, Write};
use std::path::Path;

use super::{Progress, folder_of, temporary};
use crate::error::{Error, Result};
use crate::input::manifest;

/// Notes what is about to be written, so that the next run can tidy up if this one is cut short.
pub fn announce(folder: &Path, names: &[String]) -> io::Result<()> {
    let earlier = manifest::unfinished_files(folder);
    let files = serde_json::to_string(&earlier.iter().chain(names).collect::<BTreeSet<_>>())?;
    let mut file = temporary::create(folder)?;
    file.write_all(format!(r#"{{"format": {}, "files": {files}}}"#, manifest::FORMAT).as_bytes())?;
    temporary::publish(file, &folder.join(manifest::JOURNAL_NAME))
}

/// Keeps `names` and inputs, and says how many files went.
pub fn remove_earlier(
    folder: &Path,
    names: &[String],
    is_input: impl Fn(&Path) -> bool,
    progress: &dyn Progress,
) -> Result<usize> {
    let listed = manifest::listed_files(folder).unwrap_or_else(|unreadable| {
        progress.warn(unreadable.help("it is replaced, and no earlier file is removed"));
        Vec::new()
    });
    let kept: BTreeMap<String, &String> = names.iter().map(|name| (fold(name), name)).collect();
    // Where letter case is ignored, a name that was only respelled is still the new file's.
    let is_kept = |old: &String| {
        kept.get(&fold(old))
            .is_some_and(|&new| new == old || may_be_one_file(&folder.join(old), &folder.join(new)))
    };
    let mut removed = 0;
    for name in listed
        .into_iter()
        .chain(manifest::unfinished_files(folder))
        .filter(|name| !is_kept(name) && !is_input(&folder.join(name)))
    {
        match remove(folder, &name) {
            Ok(is_gone) => removed += usize::from(is_gone),
            Err(cause) if cause.kind() == io::ErrorKind::NotFound => {}
            Err(cause) => return Err(Error::io("remove", &folder.join(name), &cause)),
        }
    }
    // If it is still there, the next run only looks for these files again.
    let _ = fs::remove_file(folder.join(manifest::JOURNAL_NAME));
    Ok(removed)
}

/// Removes a file and the subfolders that this empties, unless a link on the way leads out of the folder.
fn remove(folder: &Path, name: &str) -> io::Result<bool> {
    let path = folder.join(name);
    let root = folder.join(".").canonicalize()?;
    if !folder_of(&path).canonicalize()?.starts_with(root) || fs::symlink_metadata(&path)?.is_dir() {
        return Ok(false);
    }
    fs::remove_file(&path)?;
    let subfolders = Path::new(name).ancestors().skip(1).filter(|parent| parent.file_name().is_some());
    subfolders.take_while(|parent| fs::remove_dir(folder.join(parent)).is_ok()).for_each(drop);
    Ok(true)
}

fn fold(name: &str) -> String {
    name.split('/').filter(|part| !matches!(*part, "" | ".")).collect::<Vec<_>>().join("/").to_lowercase()
}

#[cfg(unix)]
fn may_be_one_file(a: &Path, b: &Path) -> bool {
    use std::os::unix::fs::MetadataExt;
    let identity = |path| fs::metadata(path).map(|file| (file.dev(), file.ino())).ok();
    identity(a) == identity(b)
}

#[cfg(not(unix))]
fn may_be_one_file(_: &Path, _: &Path) -> bool {
    true
}
