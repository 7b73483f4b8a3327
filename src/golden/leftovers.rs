//! Finds files among the goldens that no longer belong there.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use crate::input::manifest;

const IMAGE_EXTENSIONS: [&str; 8] = ["png", "svg", "gif", "apng", "webp", "ico", "jpg", "jpeg"];

/// What `folder` holds besides `names`: files that its manifest lists, and images. Inputs do not count.
pub fn left_over(folder: &Path, names: &[String], inputs: &BTreeSet<PathBuf>) -> BTreeSet<PathBuf> {
    let listed = manifest::listed_files(folder).unwrap_or_default();
    let mut found = BTreeSet::new();
    add_images(folder, &mut found);
    if listed != names {
        found.extend(listed.iter().map(|name| folder.join(name)));
    }
    for name in names {
        found.remove(&folder.join(name));
    }
    found.retain(|path| path.canonicalize().is_ok_and(|path| !inputs.contains(&path)));
    found
}

/// The images in a folder that its manifest does not list, which `--update` therefore leaves alone.
pub fn stray_images(folder: &Path, inputs: &BTreeSet<PathBuf>) -> BTreeSet<PathBuf> {
    left_over(folder, &manifest::listed_files(folder).unwrap_or_default(), inputs)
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
