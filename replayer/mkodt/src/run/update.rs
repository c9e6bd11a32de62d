//! `--update`: the application only offers new baselines. They are taken if the whole test passes.
//!
//! Under `--live` it offers new answers too, which go the same way.

use std::io;
use std::path::{Path, PathBuf};

use dacapo_protocol::{Failure, codes};
use dacapo_report::{TestResult, Verdict};
use dacapo_store::{
    ChangedFile, Fingerprint, NewBaselines, Operation, Snapshot, Transaction, answers, baselines,
    read_text,
};
use tempfile::TempDir;

use super::baseline_set::{BaselineSet, bytes_after, changed_lines};
use super::parts::SharedParts;
use super::verdict;
use crate::suite::parts::parts_of;
use crate::suite::workspace::Test;

/// The update of one test, through all its runs.
pub(super) struct Update {
    record: PathBuf,
    /// The record as it was before the test.
    replayed: Option<Fingerprint>,
    answers: PathBuf,
    /// Those answers, and the records and answers of its parts, as they were before the test.
    replayed_too: Vec<(PathBuf, Option<Fingerprint>)>,
    baselines: BaselineSet,
    /// That of the first run that passed or, until there is one, of the last run.
    offered: NewBaselines,
    has_passed: bool,
    /// What to say if the real world's answers made a later run's baselines differ.
    unsteady_answers: Option<String>,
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
        let shared = answers::path_of(&record);
        let answers = test.row().map(|row| row.own(&shared)).unwrap_or(shared);
        let mut files = vec![answers.clone()];
        for part in parts_of(test, &record) {
            files.extend([answers::path_of(&part), part]);
        }
        let with_state = |file: PathBuf| {
            let state = Fingerprint::of_file(&file).unwrap_or(None);
            (file, state)
        };
        Ok(Self {
            // A record that cannot be read gets its error from the replay.
            replayed: Fingerprint::of_file(&record).unwrap_or(None),
            replayed_too: files.into_iter().map(with_state).collect(),
            answers,
            baselines: BaselineSet::of(test, &record),
            record,
            offered: NewBaselines::default(),
            has_passed: false,
            unsteady_answers: None,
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
        let offered = self.without_shared_answers(offered);
        if !self.has_passed {
            self.has_passed = result.verdict == Verdict::Passed;
            self.offered = offered;
        } else if result.verdict == Verdict::Passed
            && let Some(failure) = self.baselines.disagreement(&self.offered, &offered)
        {
            match self.answers_disagreement(&offered) {
                // The first run's baselines go with its answers, so a replay of those is steady.
                Some(warning) => self.unsteady_answers = Some(warning),
                None => verdict::fail(result, failure),
            }
        }
        Ok(())
    }

    /// A row gets a file of answers only if they are not those of its record.
    fn without_shared_answers(&self, mut offered: NewBaselines) -> NewBaselines {
        let shared = answers::path_of(&self.record);
        if !self.answers.exists()
            && let Ok(Some(shared)) = answers::read_optional(&shared)
            && offered.bytes(&self.answers) == Some(shared.to_string().as_bytes())
        {
            offered.take(&self.answers);
        }
        offered
    }

    /// The baselines of the first run that has passed, for somebody else to decide on.
    pub(super) fn into_offer(self) -> NewBaselines {
        self.offered
    }

    /// In words, how a later run's answers differ from those of the first, if they do.
    fn answers_disagreement(&self, later: &NewBaselines) -> Option<String> {
        let first = bytes_after(&self.offered, &self.answers);
        let later = bytes_after(later, &self.answers);
        if first == later {
            return None;
        }
        let text = String::from_utf8_lossy;
        let lines = changed_lines(&text(&first), &text(&later)).join("\n");
        Some(format!(
            "two runs got different answers, and so gave different baselines. Those of the first \
             are kept, and the next --live is likely to fail\n{lines}"
        ))
    }

    /// Once the test has passed, leaves to its parts what is theirs.
    pub(super) fn share(&mut self, parts: &SharedParts, result: &mut TestResult) {
        if result.verdict == Verdict::Passed
            && let Err(error) = parts.share(&self.record, &mut self.offered)
        {
            result.fail_with_error(failure(&error));
        }
    }

    /// Takes the baselines if the test has passed, and says in its result what became of them.
    pub(super) fn conclude(mut self, operation: &Operation, result: &mut TestResult) {
        if let Err(error) = self.take(operation, result) {
            result.fail_with_error(failure(&error));
        }
        if result.verdict != Verdict::Passed {
            self.put_back.dedup();
            result.warnings.extend(self.put_back);
        } else {
            result.warnings.extend(self.unsteady_answers);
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
        for (file, replayed) in &self.replayed_too {
            if Fingerprint::of_file(file)? != *replayed {
                let reason = format!("{} was changed during the replay", file.display());
                return Err(io::Error::other(reason));
            }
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
    let is_text = baselines::is_effects(&file.path) || answers::is_answers(&file.path);
    if is_text
        && let Ok(old) = read_text(kept)
        && let Ok(new) = read_text(&file.path)
    {
        for line in changed_lines(&old, &new) {
            text += &format!("\n  {line}");
        }
    }
    text + &format!("\n  `mkodt --undo` brings back {}", kept.display())
}
