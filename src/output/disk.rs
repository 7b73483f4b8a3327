//! The sink that writes files.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, Metadata};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use super::audit::{Audit, refusal};
use super::checksum::Checksum;
use super::claim::Claim;
use super::ledger::Ledger;
use super::prune::prune;
use super::record::{Basis, Entry, OUTPUT_RELEASE, Record, Records};
use super::sink::{Origin, Sink, through_a_file};
use super::stream::{stream_into, write_to_stream};
use super::totals::Totals;
use super::turn::Turn;
use super::whole_file;
use crate::error::{Error, Result, error};
use crate::formats::{Spool, in_memory};
use crate::lock::lock;
use crate::paths::{STDIO, folder_of, resolved};
use crate::temporary::{self, Temporary};

/// Each is an open file, and some systems allow only 256. Past these, checksums alone keep files safe.
const MOST_TURNS: usize = 64;

pub struct Rules<'a> {
    /// Canonical paths that must be neither replaced nor removed.
    pub inputs: &'a BTreeSet<PathBuf>,
    /// Other people's files may be replaced.
    pub force: bool,
    /// Hears of a folder that another run is in.
    pub on_wait: &'a (dyn Fn(&Path) + Sync),
}

pub struct Disk<'a> {
    rules: Rules<'a>,
    claims: Vec<&'a Claim>,
    /// By each spelling of a folder that the claims have.
    ledgers: BTreeMap<&'a Path, Arc<Ledger>>,
    ready_folders: Mutex<BTreeSet<PathBuf>>,
    totals: Mutex<Totals>,
    turns: BTreeMap<PathBuf, Turn>,
}

/// Where a file goes, and what is there now.
struct Place {
    path: PathBuf,
    existing: Option<Metadata>,
}

impl<'a> Disk<'a> {
    /// Waits for its turn in the claims' folders.
    pub fn open(claims: Vec<&'a Claim>, rules: Rules<'a>) -> Result<Self> {
        let mut records = Records::default();
        let recorded: Vec<_> =
            claims.iter().filter(|claim| claim.is_recorded() || records.have_files_of(claim)).collect();
        let folders = recorded
            .iter()
            .flat_map(|claim| [Some(&*claim.folder), claim.chosen.first().map(|path| folder_of(path))]);
        let folders: BTreeMap<_, _> = BTreeSet::from_iter(folders.flatten())
            .into_iter()
            .map(|folder| (resolved(folder), folder))
            .collect();
        // Every run takes its turns in the same order, so no two wait for each other.
        let mut turns = BTreeMap::new();
        for (real, folder) in folders.into_iter().take(MOST_TURNS) {
            let turn = Turn::take(&real, &|| (rules.on_wait)(folder));
            turns.insert(real, turn.map_err(|cause| Error::io("write in the folder", folder, &cause))?);
        }
        let (mut ledgers, mut by_real_path, mut records) =
            (BTreeMap::new(), BTreeMap::new(), Records::default());
        for &claim in recorded {
            if !ledgers.contains_key(&*claim.folder) {
                let (real, before) = (resolved(&claim.folder), Record::for_claim(claim, &mut records)?);
                let ledger = Ledger::new(claim.folder.clone(), before, turns.contains_key(&real));
                ledgers
                    .insert(&*claim.folder, Arc::clone(by_real_path.entry(real).or_insert(Arc::new(ledger))));
            }
        }
        Ok(Self { rules, claims, ledgers, ready_folders: Mutex::default(), totals: Mutex::default(), turns })
    }

    /// Fails if any claim would replace a file that it may not. Whether a file already has the right bytes
    /// shows only when they are made, so `rehearse` is asked to run the claim at an index into a sink.
    pub fn audit(&self, rehearse: impl Fn(usize, &dyn Sink) -> Result<()>) -> Result<()> {
        let (mut doubtful, mut foreign) = (Vec::new(), BTreeSet::new());
        for (index, claim) in self.claims.iter().enumerate() {
            self.place(claim, &claim.named)?;
            if claim.chosen.len() > 1
                && self.turns.get(&resolved(&claim.named)).is_some_and(Turn::made_the_folder)
            {
                continue;
            }
            let is_foreign = |path: &&PathBuf| {
                let found = path.symlink_metadata().ok();
                found.is_some_and(|found| !claim.is_optional(path) && !self.may_replace(claim, path, &found))
            };
            let found: Vec<_> = claim.chosen.iter().filter(is_foreign).cloned().collect();
            doubtful.extend((!found.is_empty()).then_some(index));
            foreign.extend(found);
        }
        let audit = Audit::new(foreign);
        doubtful.into_iter().try_for_each(|index| rehearse(index, &audit))?;
        audit.verdict()
    }

    /// As [`Disk::audit`], for files whose bytes cannot be known beforehand.
    pub fn audit_unseen(&self) -> Result<()> {
        self.audit(|index, sink| {
            let claim = self.claims[index];
            claim.chosen.iter().try_for_each(|path| sink.write_external(claim, path, &|_| Ok(())))
        })
    }

    /// Removes what the claims' outputs no longer write, and settles the records. `strays` gives the files
    /// in a folder that are to be noted as the user's.
    pub fn close(self, strays: impl Fn(&Path) -> Vec<PathBuf>) -> Result<Totals> {
        let mut totals = std::mem::take(&mut *lock(&self.totals));
        let mut by_ledger = BTreeMap::<_, (&Ledger, Vec<&Claim>)>::new();
        for &claim in &self.claims {
            if let Some(ledger) = self.ledger(claim) {
                by_ledger.entry(&ledger.folder).or_insert((ledger, Vec::new())).1.push(claim);
            }
        }
        for (folder, (ledger, claims)) in by_ledger {
            let failed = |cause| Error::io("write the record in", folder, &cause);
            let kept = prune(ledger, &claims, |path| self.is_input(path), &mut totals.pruned)?;
            ledger.close(kept.clone()).map_err(failed)?;
            if let found @ [_, ..] = &strays(folder)[..] {
                totals.pruned.edited.retain(|path| !found.contains(path));
                found.iter().for_each(|path| ledger.leave_to_user(claims[0].name_of(path)));
                ledger.close(kept).map_err(failed)?;
                totals
                    .warnings
                    .push(error!("these are not botctl's, so they are left and not checked").listing(found));
            }
        }
        Ok(totals)
    }

    fn ledger(&self, claim: &Claim) -> Option<&Ledger> {
        self.ledgers.get(&*claim.folder).map(|ledger| &**ledger)
    }

    fn is_input(&self, path: &Path) -> bool {
        let same_name = |input: &PathBuf| {
            input.file_name().zip(path.file_name()).is_some_and(|(a, b)| a.eq_ignore_ascii_case(b))
        };
        self.rules.inputs.iter().any(same_name) && self.rules.inputs.contains(&resolved(path))
    }

    /// The one rule, for a file that does not have the right bytes.
    fn may_replace(&self, claim: &Claim, path: &Path, found: &Metadata) -> bool {
        let is_own = || {
            let entry = self.ledger(claim).zip(Checksum::of_file(path));
            found.is_file() && entry.is_some_and(|(ledger, sum)| ledger.own_entry(claim, path, sum).is_some())
        };
        let is_forced = self.rules.force && !claim.is_optional(path);
        path == claim.named || !found.is_dir() && !self.is_input(path) && (is_forced || is_own())
    }

    /// `None` for stdout, a pipe or a device. A link is followed only if the user named it.
    fn place(&self, claim: &Claim, path: &Path) -> Result<Option<Place>> {
        let is_named = path == claim.named;
        if is_named && (path == STDIO || path.metadata().is_ok_and(|found| !found.is_file())) {
            return Ok(None);
        }
        let unnamed_folders = path.ancestors().skip(1).take_while(|folder| folder.starts_with(&claim.named));
        if let Some(link) =
            unnamed_folders.filter(|&folder| folder != claim.named).find(|folder| folder.is_symlink())
        {
            return Err(error!(
                "{} is a link, and botctl follows only those that it is given",
                link.display()
            ));
        }
        let follow = |link: &PathBuf| Some(folder_of(link).join(link.read_link().ok().filter(|_| is_named)?));
        let path =
            if is_named { std::iter::successors(Some(path.into()), follow).take(40).last() } else { None }
                .unwrap_or(path.into());
        let existing = path.symlink_metadata().ok();
        if existing.is_some() && self.is_input(&path) {
            return Err(error!("{} is an input, and would be overwritten", path.display()));
        }
        Ok(Some(Place { path, existing }))
    }

    /// As [`Disk::place`], with its folder made.
    fn prepare(&self, claim: &Claim, path: &Path) -> Result<Option<Place>> {
        let Some(place) = self.place(claim, path)? else { return Ok(None) };
        let (folder, mut ready) = (folder_of(&place.path), lock(&self.ready_folders));
        if !ready.contains(folder) {
            fs::create_dir_all(folder).map_err(|cause| Error::io("create the folder", folder, &cause))?;
            temporary::sweep(folder);
            ready.insert(folder.into());
        }
        Ok(Some(place))
    }

    /// Has `fill` write a temporary file, which then takes the place.
    fn replace(
        &self,
        claim: &Claim,
        path: &Path,
        place: &Place,
        fill: impl FnOnce(&Temporary) -> Result<()>,
    ) -> Result<()> {
        let failed = |cause| Error::io("write", path, &cause);
        let file =
            Temporary::create(folder_of(&place.path), place.existing.as_ref().is_some_and(Metadata::is_file))
                .map_err(failed)?;
        fill(&file)?;
        let (length, checksum) = (
            file.path().metadata().map_err(failed)?.len(),
            fs::File::open(file.path()).and_then(Checksum::of_stream).map_err(failed)?,
        );
        // Making it may have taken minutes, in which anyone may have saved a file there.
        let place = Place { path: place.path.clone(), existing: place.path.symlink_metadata().ok() };
        self.deliver(claim, path, &place, length, checksum, || {
            file.publish(&place.path, place.existing.as_ref())
        })
    }

    /// Calls `publish` unless the file is there already: replacing one makes some file systems flush it,
    /// and wakes every tool that watches it.
    fn deliver(
        &self,
        claim: &Claim,
        path: &Path,
        place: &Place,
        length: u64,
        xxh64: Checksum,
        publish: impl FnOnce() -> io::Result<()>,
    ) -> Result<()> {
        let could_be_same = |found: &Metadata| found.is_symlink() || found.len() == length;
        let is_same = place.existing.as_ref().is_some_and(could_be_same)
            && Checksum::of_file(&place.path) == Some(xxh64);
        if !is_same && place.existing.as_ref().is_some_and(|found| !self.may_replace(claim, path, found)) {
            return if claim.is_optional(path) {
                self.leave(claim, path)
            } else {
                Err(refusal(&[path.into()]))
            };
        }
        if let Some(ledger) = self.ledger(claim) {
            let was_only_found =
                || ledger.own_entry(claim, path, xxh64).is_none_or(|entry| entry.basis == Basis::Found);
            let basis = if is_same && path != claim.named && was_only_found() {
                Basis::Found
            } else {
                Basis::Written
            };
            let entry =
                Entry { owner: claim.owner.clone(), xxh64, basis, release: Some(OUTPUT_RELEASE.into()) };
            ledger.enter(claim.name_of(path), entry).map_err(|cause| Error::io("write", path, &cause))?;
        }
        self.count(length, !is_same);
        if is_same { Ok(()) } else { publish().map_err(|cause| Error::io("write", path, &cause)) }
    }

    fn leave(&self, claim: &Claim, path: &Path) -> Result<()> {
        self.ledger(claim).inspect(|ledger| ledger.leave_to_user(claim.name_of(path)));
        let warning = error!("{} is not botctl's own, so it is left as it is", path.display());
        lock(&self.totals).warnings.push(warning.help("to see botctl's, write to an empty folder"));
        Ok(())
    }

    fn count(&self, bytes: u64, has_changed: bool) {
        let mut totals = lock(&self.totals);
        totals.files += 1;
        totals.bytes += bytes;
        totals.changed += usize::from(has_changed);
    }
}

impl Sink for Disk<'_> {
    fn put(&self, claim: &Claim, path: &Path, bytes: &[u8], _: Option<Origin>) -> Result<()> {
        let Some(place) = self.prepare(claim, path)? else {
            self.count(bytes.len() as u64, true);
            return write_to_stream(path, bytes);
        };
        let publish = || whole_file::write(&place.path, place.existing.as_ref(), bytes);
        self.deliver(claim, path, &place, bytes.len() as u64, Checksum::of(bytes), publish)
    }

    fn stream(
        &self,
        claim: &Claim,
        path: &Path,
        write: &mut dyn FnMut(&mut dyn Spool) -> io::Result<()>,
    ) -> Result<()> {
        let Some(place) = self.prepare(claim, path)? else {
            return self.put(claim, path, &in_memory(write)?, None);
        };
        self.replace(claim, path, &place, |file| {
            let mut spool = BufWriter::with_capacity(1 << 16, file.as_file());
            write(&mut spool).and_then(|()| spool.flush()).map_err(|cause| Error::io("write", path, &cause))
        })
    }

    fn write_unseekable(
        &self,
        claim: &Claim,
        path: &Path,
        write: &mut dyn FnMut(&mut dyn Write) -> io::Result<()>,
    ) -> Result<()> {
        match self.place(claim, path)? {
            None => stream_into(path, write),
            Some(_) => self.stream(claim, path, &mut |out| write(out)),
        }
    }

    fn write_external(&self, claim: &Claim, path: &Path, write: &dyn Fn(&Path) -> Result<()>) -> Result<()> {
        // Another program's bytes cannot be goldens.
        if let Some(ledger) = self.ledger(claim).filter(|_| claim.is_golden) {
            ledger.keep(claim.name_of(path));
            return Ok(());
        }
        match self.prepare(claim, path)? {
            None => self.put(claim, path, &through_a_file(write)?, None),
            Some(place) => self.replace(claim, path, &place, |file| write(file.path())),
        }
    }
}

impl Drop for Disk<'_> {
    /// Inner folders first, so that those made for nothing can all go.
    fn drop(&mut self) {
        while self.turns.pop_last().is_some() {}
    }
}
