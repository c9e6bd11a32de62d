//! `--update`: the application only offers new baselines. They are taken if the whole test passes.

use std::io;
use std::path::{Path, PathBuf};

use dacapo_protocol::{Failure, codes};
use dacapo_report::{TestResult, Verdict};
use dacapo_store::{
    ChangedFile, Fingerprint, NewBaselines, Operation, Transaction, baselines, read_text,
};
use similar::{ChangeTag, TextDiff};
use tempfile::TempDir;

/// So many changed lines of a baseline are shown.
const SHOWN_LINES: usize = 40;

/// The folder in which one test's application leaves its new baselines.
pub(super) struct Staging {
    folder: TempDir,
    record: PathBuf,
    /// The record as it was before the test.
    replayed: Option<Fingerprint>,
}

impl Staging {
    pub(super) fn new(temporary: &Path, record: PathBuf) -> io::Result<Self> {
        Ok(Self {
            folder: TempDir::with_prefix_in("mkodt-", temporary)?,
            // A record that cannot be read gets its error from the replay.
            replayed: Fingerprint::of_file(&record).unwrap_or(None),
            record,
        })
    }

    pub(super) fn folder(&self) -> &Path {
        self.folder.path()
    }

    /// Takes the baselines if the test has passed, and says in its result what became of them.
    pub(super) fn conclude(self, operation: &Operation, result: &mut TestResult) {
        if let Err(error) = self.take(operation, result) {
            result.fail_with_error(failure(&error));
        }
    }

    fn take(&self, operation: &Operation, result: &mut TestResult) -> io::Result<()> {
        let offered = NewBaselines::load(self.folder());
        if result.verdict != Verdict::Passed {
            let has_offer = offered.is_ok_and(|offered| offered.paths().next().is_some());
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
        let offered = offered?;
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
        let lines = changed_lines(&old, &new);
        for line in lines.iter().take(SHOWN_LINES) {
            text += &format!("\n  {line}");
        }
        if lines.len() > SHOWN_LINES {
            text += &format!("\n  and {} more lines", lines.len() - SHOWN_LINES);
        }
    }
    text + &format!("\n  `mkodt --undo` brings back {}", kept.display())
}

/// The lines that have gone or come, each below the heading of its interaction.
fn changed_lines(old: &str, new: &str) -> Vec<String> {
    let mut lines = Vec::new();
    let mut unshown_heading = None;
    for change in TextDiff::from_lines(old, new).iter_all_changes() {
        let line = change.value().trim_end();
        let is_equal = change.tag() == ChangeTag::Equal;
        if line.starts_with('[') {
            unshown_heading = is_equal.then_some(line);
        }
        if !is_equal && !line.is_empty() {
            lines.extend(unshown_heading.take().map(|heading| format!("  {heading}")));
            lines.push(format!("{} {line}", change.tag()));
        }
    }
    lines
}
