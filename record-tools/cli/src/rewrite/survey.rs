//! What an edit would do to one record, found out without writing anything.

use std::io::Write;
use std::path::{Path, PathBuf};

use dacapo_format::{AnswerChange, Baseline, Edit, Editing};
use dacapo_model::sentence;
use dacapo_store::{RowFiles, RowIndex, baselines, say_error};

use super::error::RewriteError;
use crate::answers;
use crate::describe::{Side, print_side};
use crate::sources::Record;

/// What the edit does to one record. It holds no interactions, as a tree may not fit in memory.
pub(super) struct Survey {
    pub(super) record: PathBuf,
    /// How many interactions are changed or dropped.
    pub(super) changed: u64,
    /// The file of its baseline, if it has one.
    pub(super) baseline: Option<PathBuf>,
    changes_baseline: bool,
    /// What is done to its answers.
    pub(super) answer_changes: Vec<AnswerChange>,
    /// The files of its rows of data, as they are after the edit.
    pub(super) rows: Vec<RowFiles>,
    /// How many of those it changes.
    pub(super) changed_rows: usize,
}

impl Survey {
    /// Each change is printed to `preview`, if there is one.
    pub(super) fn of(
        edit: &Edit,
        record: &Path,
        index: &mut RowIndex,
        mut preview: Option<&mut impl Write>,
    ) -> Result<Self, RewriteError> {
        let baseline_path = baselines::path_of(record);
        let baseline = read_baseline(&baseline_path)?;
        let mut editing = start_editing(edit, record, baseline.clone())?;
        let mut changed = 0;
        let mut moves_line = false;
        let mut any_is_kept = false;
        for before in Record::open(record)? {
            let before = before?;
            let after = editing
                .apply(&before)
                .map_err(|error| RewriteError::Edit(record.to_owned(), error))?;
            any_is_kept |= after.is_some();
            if after.as_ref().is_some_and(|after| after.is_same(&before)) {
                continue;
            }
            changed += 1;
            moves_line |= before.id.line().is_some() && !before.is_checkpoint();
            if let Some(output) = &mut preview {
                if changed == 1 {
                    writeln!(output, "{}:", record.display())?;
                }
                print_side(Side::Old, &before, output)?;
                if let Some(after) = &after {
                    print_side(Side::New, after, output)?;
                }
            }
        }
        if changed > 0 && !any_is_kept {
            return Err(RewriteError::Emptied(record.to_owned()));
        }

        let edited = editing.finish();
        // A hand-written line's block goes by the line's words and order.
        let changes_baseline = edited.baseline != baseline || (moves_line && baseline.is_some());
        let (rows, changed_rows) = edited_rows(edit, record, index)?;
        if let Some(output) = preview {
            if changed_rows > 0 {
                writeln!(output, "The files of {changed_rows} row(s) follow.")?;
            }
            if changes_baseline {
                writeln!(output, "{} follows.", baseline_path.display())?;
            }
            let changes = answers::changes_in_words(record, &edited.answer_changes);
            write!(output, "{changes}")?;
        }
        for warning in &edited.warnings {
            let path = dacapo_store::answers::path_of(record);
            say_error!("recordtools: warning: {}: {warning}", path.display());
        }
        Ok(Self {
            record: record.to_owned(),
            changed,
            baseline: baseline.is_some().then_some(baseline_path),
            changes_baseline,
            answer_changes: edited.answer_changes,
            rows,
            changed_rows,
        })
    }

    /// A rename of a node that no step touches changes the baseline alone.
    pub(super) fn is_affected(&self) -> bool {
        let changes_baselines = self.changes_baseline || self.changed_rows > 0;
        self.changed > 0 || changes_baselines || !self.answer_changes.is_empty()
    }

    /// The file of its baseline, if the edit changes that.
    pub(super) fn changed_baseline(&self) -> Option<&Path> {
        if self.changes_baseline {
            self.baseline.as_deref()
        } else {
            None
        }
    }
}

/// The files of a record's rows after an edit, and how many of them it changes.
fn edited_rows(
    edit: &Edit,
    record: &Path,
    index: &mut RowIndex,
) -> Result<(Vec<RowFiles>, usize), RewriteError> {
    let mut rows = RowFiles::of(record, index).map_err(RewriteError::Row)?;
    // Only such a record is held in memory.
    if rows.is_empty() {
        return Ok((rows, 0));
    }
    let steps: Vec<_> = Record::open(record)?.collect::<Result<_, _>>()?;
    let shared = answers::read(record)?;
    let mut changed = 0;
    for row in &mut rows {
        let start = |baseline| Editing::new(edit, baseline, sentence);
        let edited = row.edited(start, &steps, shared.as_ref());
        let edited = edited.map_err(RewriteError::Row)?;
        changed += usize::from(edited != *row);
        *row = edited;
    }
    Ok((rows, changed))
}

/// An edit of a record that has this baseline, and the answers that lie beside it.
pub(super) fn start_editing<'a>(
    edit: &'a Edit,
    record: &Path,
    baseline: Option<Baseline>,
) -> Result<Editing<'a>, RewriteError> {
    let editing = Editing::new(edit, baseline, sentence).with_answers(answers::read(record)?);
    editing.map_err(|error| RewriteError::Edit(record.to_owned(), error))
}

pub(super) fn read_baseline(path: &Path) -> Result<Option<Baseline>, RewriteError> {
    baselines::read_optional(path).map_err(|error| RewriteError::Baseline(path.to_owned(), error))
}
