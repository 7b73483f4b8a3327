//! Finds files among the goldens that no longer belong there.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use crate::error::Result;
use crate::output::{Claim, Owner, Record, Records};
use crate::paths::resolved;

const IMAGE_EXTENSIONS: [&str; 9] = ["png", "lottie", "svg", "gif", "apng", "webp", "ico", "jpg", "jpeg"];

/// The folders that hold nothing but goldens.
pub fn golden_folders<'a>(claims: impl Iterator<Item = &'a Claim>) -> BTreeSet<&'a Path> {
    claims.filter(|claim| !matches!(claim.owner, Owner::File(_))).map(|claim| &*claim.folder).collect()
}

/// The files besides those `checked` that the claims' outputs wrote before, and the images that nobody owns.
pub fn left_over(
    claims: &[&Claim],
    checked: &BTreeSet<PathBuf>,
    inputs: &BTreeSet<PathBuf>,
) -> Result<BTreeSet<PathBuf>> {
    let (mut found, mut records, mut by_folder) = (BTreeSet::new(), Records::default(), BTreeMap::new());
    for claim in
        BTreeMap::from_iter(claims.iter().map(|claim| ((&claim.folder, &claim.owner), claim))).into_values()
    {
        if !by_folder.contains_key(&claim.folder) {
            by_folder.insert(&claim.folder, Record::for_claim(claim, &mut records)?);
        }
        found.extend(
            by_folder[&claim.folder].files(|owner| claim.owns(owner)).map(|name| claim.folder.join(name)),
        );
    }
    let checked: BTreeSet<_> = checked.iter().map(|path| Path::new(".").join(path)).collect();
    let is_unchecked = |path: &Path| !checked.contains(&Path::new(".").join(path));
    found.retain(|path| is_unchecked(path) && path.is_file() && !inputs.contains(&resolved(path)));
    for folder in golden_folders(claims.iter().copied()) {
        found.extend(stray_images(folder, inputs, is_unchecked));
    }
    Ok(found)
}

/// Among the images in a folder of which `is_doubtful` holds, those that are no input and that no record lists.
pub fn stray_images(
    folder: &Path,
    inputs: &BTreeSet<PathBuf>,
    is_doubtful: impl Fn(&Path) -> bool,
) -> Vec<PathBuf> {
    let (mut found, mut records) = (BTreeSet::new(), Records::default());
    add_images(folder, &mut found);
    found
        .into_iter()
        .filter(|path| is_doubtful(path) && !records.know(path) && !inputs.contains(&resolved(path)))
        .collect()
}

fn add_images(folder: &Path, found: &mut BTreeSet<PathBuf>) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let path = entry.path();
        let is_image = path
            .extension()
            .is_some_and(|end| IMAGE_EXTENSIONS.iter().any(|image| end.eq_ignore_ascii_case(image)));
        if entry.file_name().as_encoded_bytes().starts_with(b".") {
            continue;
        }
        if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
            add_images(&path, found);
        } else if is_image {
            found.insert(path);
        }
    }
}
