//! What a run wrote, and what it has to say about the files that it left.

use super::prune::Pruned;
use crate::error::Error;

#[derive(Default)]
pub struct Totals {
    pub files: usize,
    pub bytes: u64,
    /// Files that were not already there with the same bytes.
    pub changed: usize,
    pub pruned: Pruned,
    pub(super) warnings: Vec<Error>,
}

impl Totals {
    pub fn warnings(&self) -> impl Iterator<Item = Error> {
        let left = [
            (
                &self.pruned.stale,
                "these are no longer written, but are left since nothing shows that botctl wrote them",
            ),
            (&self.pruned.edited, "these are no longer written, but are left since someone has changed them"),
        ];
        let left = left.into_iter().filter(|(paths, _)| !paths.is_empty());
        self.warnings.iter().cloned().chain(
            left.map(|(paths, why)| Error::new(why).listing(paths).help("delete those that you do not need")),
        )
    }
}
