//! `--update`: the application only offers new baselines. They are taken if the whole test passes.

use std::io;
use std::path::{Path, PathBuf};

use dacapo_protocol::{Failure, codes};
use dacapo_report::{TestResult, Verdict};
use dacapo_store::{
    ChangedFile, Fingerprint, NewBaselines, Operation, Snapshot, Transaction, baselines, read_text,
};
use tempfile::TempDir;

use super::baseline_set::{BaselineSet, changed_lines};
use crate::suite::workspace::Test;

/// The update of one test, through all its runs.
pub(super) struct Update {
    record: PathBuf,
    /// The record as it was before the test.
    replayed: Option<Fingerprint>,
    baselines: BaselineSet,
    /// That of the first run that passed or, until there is one, of the last run.
    offered: NewBaselines,
    has_passed: bool,
    /// What to say of the files that were put back, unless the offer is taken after all.
    put_back: Vec<String>,
}

/// Where the application of one run leaves its new baselines.
pub(super) struct Staging {
    folder: TempDir,
    /// An application of the first release knows no such folder, and writes over the baselines.
    before: Snapshot,
}

impl Staging {
    pub(super) fn folder(&self) -> &Path {
        self.folder.path()
    }
}

impl Update {
    pub(super) fn new(test: &Test, record: PathBuf) -> io::Result<Self> {
        dacapo_store::recover(&record)?;
        Ok(Self {
            // A record that cannot be read gets its error from the replay.
            replayed: Fingerprint::of_file(&record).unwrap_or(None),
            baselines: BaselineSet::of(test, &record),
            record,
            offered: NewBaselines::default(),
            has_passed: false,
            put_back: Vec::new(),
        })
    }

    pub(super) fn begin_run(&self, temporary: &Path) -> io::Result<Staging> {
        Ok(Staging {
            folder: TempDir::with_prefix_in("mkodt-", temporary)?,
            before: Snapshot::take(&self.record, self.baselines.paths())?,
        })
    }

    /// Gathers a run's offer, and fails the run if that does not agree with an earlier one's.
    pub(super) fn end_run(
        &mut self,
        staging: &Staging,
        may_have_replayed: bool,
        result: &mut TestResult,
    ) -> io::Result<()> {
        let offered = if may_have_replayed && !NewBaselines::are_announced(staging.folder()) {
            let displaced = staging.before.put_back()?;
            self.put_back.extend(displaced.warnings);
            // What the application says of these files is no longer so.
            for path in displaced.baselines.paths() {
                let outdated = format!("wrote {}", path.display());
                result.remarks.retain(|remark| *remark != outdated);
            }
            displaced.baselines
        } else if result.verdict == Verdict::Passed {
            NewBaselines::load(staging.folder())?
        } else {
            // An application that was killed may have left half an offer, which is never taken.
            NewBaselines::load(staging.folder()).unwrap_or_default()
        };
        if !self.has_passed {
            self.has_passed = result.verdict == Verdict::Passed;
            self.offered = offered;
        } else if result.verdict == Verdict::Passed
            && let Some(failure) = self.baselines.disagreement(&self.offered, &offered)
        {
            result.verdict = Verdict::Failed;
            result.code = failure.code;
            result.failure = Some(failure);
        }
        Ok(())
    }

    /// Takes the baselines if the test has passed, and says in its result what became of them.
    pub(super) fn conclude(mut self, operation: &Operation, result: &mut TestResult) {
        if let Err(error) = self.take(operation, result) {
            result.fail_with_error(failure(&error));
        }
        if result.verdict != Verdict::Passed {
            self.put_back.dedup();
            result.warnings.extend(self.put_back);
        }
    }

    fn take(&self, operation: &Operation, result: &mut TestResult) -> io::Result<()> {
        let offered = &self.offered;
        if result.verdict != Verdict::Passed {
            let has_offer = offered.paths().next().is_some();
            if has_offer && result.verdict == Verdict::Flaky {
                // The run is green, so a remark could go unseen.
                let warning = "no baseline was updated, as the test passed only when retried";
                result.warnings.push(warning.to_owned());
            } else if has_offer {
                let remark = "no baseline was updated, as the test did not pass";
                result.remarks.push(remark.to_owned());
            }
            return Ok(());
        }
        if offered.are_in_place()? {
            let remark = |path: &Path| format!("{} is up to date", path.display());
            result.remarks.extend(offered.paths().map(remark));
            return Ok(());
        }

        let mut transaction = Transaction::begin(operation, &[&self.record])?;
        if Fingerprint::of_file(&self.record)? != self.replayed {
            return Err(io::Error::other("the record was changed during its replay"));
        }
        offered.stage(&mut transaction)?;
        let changed = transaction.commit()?;
        result.remarks.extend(changed.iter().map(describe));
        Ok(())
    }
}

pub(super) fn failure(error: &io::Error) -> Failure {
    let cause = format!("no baseline was updated: {error}");
    Failure::new(codes::RECORD, cause, "Mend that, and run it again.")
}

fn describe(file: &ChangedFile) -> String {
    let path = file.path.display();
    let Some(kept) = &file.kept else {
        return format!("wrote {path}, which is new");
    };
    let mut text = format!("wrote {path}");
    if baselines::is_effects(&file.path)
        && let Ok(old) = read_text(kept)
        && let Ok(new) = read_text(&file.path)
    {
        for line in changed_lines(&old, &new) {
            text += &format!("\n  {line}");
        }
    }
    text + &format!("\n  `mkodt --undo` brings back {}", kept.display())
}
