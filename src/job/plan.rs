//! Turns a command line, and the suite that it may name, into every job that they ask for.

use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use super::command::Command;
use super::document::Document;
use super::format_choice::{choose_format, formats_named};
use super::labels::is_reserved_on_windows;
use super::matrix::OptionMatrix;
use super::product::Job;
use super::resolve::{Given, LABEL, MontageFile, resolve};
use super::suite::Suite;
use crate::animation::FrameSequence;
use crate::error::{Problems, Result, error};
use crate::limits;
use crate::output::{Claim, Owner, Record};
use crate::paths::{STDIO, is_folder, stays_inside};
use crate::read::{Mapping, Reader};

/// Jobs that are valid alone and together.
#[derive(Debug)]
pub struct Plan {
    pub jobs: Vec<Job>,
    /// A suite's claim on its folder, which holds even if it has no jobs.
    pub suite: Option<Claim>,
    /// The canonical paths of the files that were read, which no output may replace.
    pub inputs: BTreeSet<PathBuf>,
}

impl Plan {
    pub fn frame_count(&self) -> usize {
        self.jobs.iter().map(|job| job.product.frame_count()).sum()
    }

    /// One for each job, in order, and then a suite's own.
    pub fn claims(&self) -> impl Iterator<Item = &Claim> {
        self.jobs.iter().map(|job| &job.claim).chain(&self.suite)
    }

    pub fn into_goldens(mut self) -> Self {
        self.jobs.iter_mut().map(|job| &mut job.claim).chain(&mut self.suite).for_each(Claim::make_golden);
        self
    }
}

pub struct Planner<'a> {
    pub reader: &'a Reader,
    pub flags: OptionMatrix,
    /// Those on the command line after the first.
    pub later_files: Vec<PathBuf>,
    documents: BTreeMap<(PathBuf, Vec<Mapping>), Document>,
    /// In the jobs so far.
    frames: usize,
}

impl<'a> Planner<'a> {
    pub fn new(reader: &'a Reader) -> Self {
        Self {
            reader,
            flags: OptionMatrix::default(),
            later_files: Vec::new(),
            documents: BTreeMap::new(),
            frames: 0,
        }
    }

    /// With one file already read.
    #[cfg(any(fuzzing, test))]
    pub fn with(reader: &'a Reader, path: PathBuf, document: Document) -> Self {
        Self { documents: [((path, Vec::new()), document)].into(), ..Self::new(reader) }
    }

    /// With the flags' mappings.
    pub fn document(&mut self, path: &Path) -> Result<Document> {
        self.mapped_document(path, self.flags.mappings())
    }

    /// Reads a file once, however many outputs use it.
    fn mapped_document(&mut self, path: &Path, map: Vec<Mapping>) -> Result<Document> {
        Ok(match self.documents.entry((path.into(), map)) {
            Entry::Occupied(known) => known.get().clone(),
            Entry::Vacant(new) => {
                let document = Document::load(self.reader, path, &new.key().1)?;
                new.insert(document).clone()
            }
        })
    }

    /// Several are a set, named by their stems.
    fn montages(&mut self, Given { flags, target, .. }: &Given) -> Result<Vec<Arc<MontageFile>>> {
        let paths = flags.files.as_deref().or(target.files.as_deref()).unwrap_or_default();
        let cycle = flags.cycle.as_deref().or(target.cycle.as_deref());
        if paths.is_empty() && cycle.is_some() {
            return Err(error!("`cycle` picks a montage in a JSON file, and no file is given"));
        }
        Problems::collect(paths.iter().map(|path| {
            let map = flags.map.clone().or(target.map.clone()).unwrap_or_default();
            let file = self.mapped_document(path, map)?.into_montage(path.display(), cycle)?;
            let named = || MontageFile {
                montage: file.montage.clone().named(path.file_stem().unwrap_or_default().to_string_lossy()),
                output: file.output.clone(),
            };
            Ok(if paths.len() > 1 { Arc::new(named()) } else { file })
        }))
    }

    /// The files on the command line, of which this is the first.
    fn files(&self, first: Option<&Path>) -> Option<Vec<PathBuf>> {
        first.map(|first| [first.into()].into_iter().chain(self.later_files.iter().cloned()).collect())
    }

    /// Whether `out` is a PNG or SVG file that nothing tells `render` what to do with, and so is a still.
    pub fn names_one_picture(&mut self, file: Option<&Path>, out: &Path) -> Result<bool> {
        let Some((out, mut given)) = self.flags.expand(out)?.next() else { return Ok(false) };
        given.flags.files = self.files(file);
        let own = self.montages(&given)?.first().map(|file| file.output.clone()).unwrap_or_default();
        let is_image = formats_named(&out).iter().any(|format| format.as_image().is_some());
        Ok(is_image && choose_format(&out, &given.flags, &given.flags.clone().or(&own)).is_err())
    }

    /// The frames of a command that writes no file.
    pub fn sequence(mut self, command: Command, file: Option<&Path>) -> Result<FrameSequence> {
        let mut given = self.flags.given()?;
        given.flags.files = self.files(file);
        let sequence =
            resolve(command, "".as_ref(), &given, self.montages(&given)?.first().map(Arc::as_ref), &drop)?
                .export
                .sequences
                .remove(0);
        sequence.check().map(|()| sequence)
    }

    pub fn plan(mut self, command: Command, file: Option<&Path>, out: &Path) -> Result<Plan> {
        let (jobs, suite) = match file.map(|path| self.document(path)).transpose()? {
            Some(Document::Suite(suite)) if command == Command::Render && self.later_files.is_empty() => {
                let owner = file
                    .filter(|&file| file != STDIO)
                    .map_or_else(|| Owner::piped_suite(&suite.source.text), |file| Owner::suite(file, out));
                let mut claim = Claim::in_folder(out, owner, None::<&str>);
                let mut jobs = self.suite(&suite, &claim)?;
                claim.formerly = file.map_or(Vec::new(), |file| former_names(file, &claim, &jobs));
                jobs.iter_mut().for_each(|job| job.claim.formerly = claim.formerly.clone());
                (jobs, Some(claim))
            }
            _ => {
                let flags = self.flags.clone();
                flags.check_use(command)?;
                let job = |(out, mut given): (PathBuf, Given)| {
                    given.flags.files = self.files(file);
                    self.jobs(command, &out, &given)
                };
                (of_target(out, Problems::collect(flags.expand(out)?.map(job))?), None)
            }
        };
        let plan = Plan { jobs, suite, inputs: self.reader.inputs() };

        check_paths(&plan)?;
        Ok(plan)
    }

    fn jobs(&mut self, command: Command, out: &Path, given: &Given) -> Result<Vec<Job>> {
        if command != Command::Render && out.to_string_lossy().contains(LABEL) {
            return Err(error!("only `render` makes an output for each {LABEL}"));
        }
        let montages = self.montages(given)?;
        let (files, warn) =
            (Vec::from_iter(montages.iter().map(Arc::as_ref)), |warning| self.reader.warn(warning));
        Job::all(command, out, given, &files, &warn, &mut self.frames)
    }

    fn suite(&mut self, suite: &Suite, Claim { folder, owner, .. }: &Claim) -> Result<Vec<Job>> {
        if !is_folder(folder) || folder.to_string_lossy().contains('{') {
            return Err(error!("a suite goes in one folder, and {} is not one", folder.display()));
        }
        let (mut problems, mut jobs) = (Problems::default(), Vec::new());
        let options: Vec<_> =
            suite.entries.iter().map(|entry| entry.options.under(&self.flags, entry.command)).collect();
        let counts = suite
            .entries
            .iter()
            .zip(&options)
            .map(|(entry, options)| options.output_count(entry.out.as_ref()));
        limits::TARGETS.check(counts.map(Result::unwrap_or_default).fold(0, usize::saturating_add))?;

        for (entry, options) in suite.entries.iter().zip(&options) {
            let job = |(out, given): (PathBuf, Given)| {
                if !stays_inside(&out.to_string_lossy()) {
                    return Err(error!("`{}` leaves the output folder", out.display()));
                }
                let mut jobs = self.jobs(entry.command, &folder.join(out), &given)?;
                jobs.iter_mut()
                    .for_each(|job| (job.claim.folder, job.claim.owner) = (folder.clone(), owner.clone()));
                Ok(jobs)
            };
            let expanded =
                options.expand(entry.out.as_ref()).and_then(|outputs| Problems::collect(outputs.map(job)));
            let located = expanded.map_err(|error| suite.blame(entry, error));
            jobs.extend(of_target(&folder.join(&entry.out), problems.check(located).unwrap_or_default()));
        }
        problems.or(jobs)
    }
}

fn of_target(out: &Path, jobs: Vec<Vec<Job>>) -> Vec<Job> {
    let (target, mut jobs) =
        (Arc::<str>::from(out.to_string_lossy()), Vec::from_iter(jobs.into_iter().flatten()));
    jobs.iter_mut().for_each(|job| job.claim.target = target.clone());
    jobs
}

fn check_paths(plan: &Plan) -> Result<()> {
    let suite_manifest = plan.suite.iter().flat_map(|claim| claim.on_manifest().chosen);
    let mut taken = BTreeSet::new();
    for path in suite_manifest.chain(plan.jobs.iter().flat_map(Job::known_files)) {
        if let Some(name) =
            path.iter().filter(|_| cfg!(windows)).find(|name| is_reserved_on_windows(&name.to_string_lossy()))
        {
            return Err(
                error!("Windows keeps the name {} for a device", name.display()).about(path.display())
            );
        }
        // Many file systems ignore letter case.
        let parts = path.components().filter(|part| *part != Component::CurDir);
        if !taken.insert(parts.collect::<PathBuf>().to_string_lossy().to_lowercase()) {
            return Err(error!("two outputs have the path {}", path.display()));
        }
    }
    Ok(())
}

/// A suite whose file is gone has been renamed to this one, if it lay beside it and wrote some of the same files.
fn former_names(file: &Path, suite: &Claim, jobs: &[Job]) -> Vec<Owner> {
    let record = Record::read(&suite.folder).unwrap_or_default();
    let paths = jobs.iter().flat_map(Job::known_files);
    let owners: BTreeSet<_> = paths.flat_map(|path| record.owners(&suite.name_of(&path))).collect();
    owners.into_iter().filter(|owner| owner.is_gone_from_beside(file, &suite.folder)).cloned().collect()
}
