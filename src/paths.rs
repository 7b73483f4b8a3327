//! What paths mean, whoever gives them.

use std::path::{Component, Path, PathBuf};

/// The path that means stdin or stdout.
pub const STDIO: &str = "-";

/// Expands a leading `~`, which a shell leaves alone inside quotes.
pub fn from_home(path: &Path) -> PathBuf {
    let expanded = path.strip_prefix("~").ok().and_then(|rest| Some(std::env::home_dir()?.join(rest)));
    match expanded {
        // Joining nothing adds the final slash that `strip_prefix` dropped.
        Some(expanded) if ends_in_slash(path) => expanded.join(""),
        expanded => expanded.unwrap_or_else(|| path.into()),
    }
}

fn ends_in_slash(path: &Path) -> bool {
    path.to_string_lossy().ends_with(std::path::is_separator)
}

/// A path is a folder if it ends in a slash, is one already, or is new and has no extension.
pub fn is_folder(path: &Path) -> bool {
    path != STDIO && (ends_in_slash(path) || path.is_dir() || path.extension().is_none() && !path.exists())
}

/// The folder that a file is in.
pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

pub fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into()
}

/// A path within `folder`, with forward slashes on every system.
pub fn relative_name(path: &Path, folder: &Path) -> String {
    let parts =
        path.strip_prefix(folder).unwrap_or(path).components().filter(|part| *part != Component::CurDir);
    parts.map(|part| part.as_os_str().to_string_lossy()).collect::<Vec<_>>().join("/")
}

/// Whether a relative path stays inside the folder that it is joined to, on every system.
pub fn stays_inside(name: &str) -> bool {
    let is_plain = |part| matches!(part, Component::Normal(_) | Component::CurDir);
    !name.contains(['\\', ':']) && Path::new(name).components().all(is_plain)
}

/// The one spelling of a path, with no links in it. It need not exist yet.
pub fn resolved(path: &Path) -> PathBuf {
    let Ok(path) = std::path::absolute(Path::new(".").join(path)) else { return path.into() };
    let resolve = |existing: &Path| {
        let mut resolved = existing.canonicalize().ok()?;
        for part in path.strip_prefix(existing).ok()?.components() {
            if part == Component::ParentDir { _ = resolved.pop() } else { resolved.push(part) }
        }
        Some(resolved)
    };
    path.ancestors().find_map(resolve).unwrap_or_else(|| path.clone())
}

/// A file's name as it goes in a URL.
pub fn url_encoded(name: &str) -> String {
    let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || b"-_.".contains(&byte);
    name.bytes()
        .map(|byte| if is_plain(byte) { char::from(byte).into() } else { format!("%{byte:02X}") })
        .collect()
}
