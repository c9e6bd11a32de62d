//! Signs that results which agree with each other are not of the run that a merge is meant for.
//!
//! None is proof: a person may merge twice, or run one shard again. So each is a warning.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use dacapo_report::{Report, Run, TestResult};
use dacapo_store::NewFile;

/// In a folder of results, it holds the checksums of those that the last merge took.
const NOTE_FILE: &str = ".mkodt/merged.json";
const ADVICE: &str = "name the run that you mean with --run-id";

/// Which shards and whole runs an earlier merge has taken.
#[derive(Default)]
pub(super) struct MergeNotes {
    taken_before: BTreeSet<u32>,
    /// By folder, what this merge takes.
    taken_now: Vec<(PathBuf, Vec<u32>)>,
}

impl MergeNotes {
    /// Enters the results that were found in a folder.
    pub(super) fn add(&mut self, folder: &Path, parts: &[Report]) {
        let note = fs::read(folder.join(NOTE_FILE)).unwrap_or_default();
        let before: Vec<u32> = serde_json::from_slice(&note).unwrap_or_default();
        self.taken_before.extend(before);
        let now: Vec<u32> = parts.iter().map(checksum).collect();
        if !now.is_empty() {
            self.taken_now.push((folder.to_owned(), now));
        }
    }

    /// A folder that cannot be written still merges, and only goes without this sign.
    pub(super) fn save(&self) {
        for (folder, checksums) in &self.taken_now {
            let path = folder.join(NOTE_FILE);
            let note = serde_json::to_vec(checksums).unwrap_or_default();
            let _ = fs::create_dir_all(path.parent().unwrap_or(folder));
            let _ = NewFile::replace(&path, &note);
        }
    }

    fn was_taken(&self, part: &Report) -> bool {
        !self.taken_before.is_empty() && self.taken_before.contains(&checksum(part))
    }
}

/// For a merge that has not been told which run it is of.
pub(super) fn warnings(parts: &[Report], notes: &MergeNotes) -> Vec<String> {
    let signs = [
        all_old(parts),
        merged_before(parts, notes),
        other_scripts(parts),
        other_commit(parts),
        unproved_pipeline(),
    ];
    let signs = signs.into_iter().flatten();
    signs.map(|sign| format!("{sign}: {ADVICE}")).collect()
}

/// It leaves out what a merge changes when it writes a whole run over itself.
///
/// The times tell two runs apart, even in the first release's results, which have no date.
fn checksum(part: &Report) -> u32 {
    let microseconds = |test: &TestResult| (test.seconds * 1e6).round() as u64;
    let times: Vec<u64> = part.tests.iter().map(microseconds).collect();
    let identity = (&part.run.started, part.shard, times);
    crc32fast::hash(&serde_json::to_vec(&identity).unwrap_or_default())
}

fn all_old(parts: &[Report]) -> Option<String> {
    let sign = "all these results are over 12 hours old, so the run may never have started";
    let are_old = parts.iter().all(Report::is_of_earlier_night);
    are_old.then(|| sign.to_owned())
}

fn merged_before(parts: &[Report], notes: &MergeNotes) -> Option<String> {
    let taken: Vec<&Report> = parts.iter().filter(|it| notes.was_taken(it)).collect();
    if taken.len() == parts.len() {
        return Some("these very results were merged before, and none has run since".to_owned());
    }
    // One that has an ID is known to be of the same run as the newer ones.
    let part = taken.iter().find(|part| part.run.id.is_none())?;
    Some(format!(
        "{} was merged before, and others have run since, so it may be of an earlier run",
        part.name_as_part()
    ))
}

fn other_scripts(parts: &[Report]) -> Option<String> {
    let checksums: BTreeSet<u32> = parts.iter().filter_map(|part| part.run.scripts).collect();
    let lacks_id = parts.iter().any(|part| part.run.id.is_none());
    let sign = "a script changed between the shards, so some may be of an earlier run";
    (lacks_id && checksums.len() > 1).then(|| sign.to_owned())
}

fn other_commit(parts: &[Report]) -> Option<String> {
    let commits: Vec<&String> = parts.iter().flat_map(|part| &part.run.commit).collect();
    let theirs = commits.first()?;
    let ours = Run::default().with_commit_of(Path::new(".")).commit?;
    let sign = format!("the tests ran on commit {theirs}, and {ours} is checked out here");
    (!commits.contains(&&ours)).then_some(sign)
}

/// For results that no pipeline has named: those of Slurm, or with no ID.
fn unproved_pipeline() -> Option<String> {
    let surrounding = Run::begin(None);
    if surrounding.is_of_job_array() {
        return None;
    }
    let pipeline = surrounding.id?;
    Some(format!(
        "nothing shows that the results are of this pipeline, {pipeline}, \
         and not of an earlier one"
    ))
}
