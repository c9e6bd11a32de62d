//! What an edit would do to one record, found out without writing anything.

use std::io::Write;
use std::path::{Path, PathBuf};

use dacapo_format::{Baseline, Edit, Editing};
use dacapo_model::sentence;
use dacapo_store::baselines;

use super::error::RewriteError;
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
}

impl Survey {
    /// Each change is printed to `preview`, if there is one.
    pub(super) fn of(
        edit: &Edit,
        record: &Path,
        mut preview: Option<&mut impl Write>,
    ) -> Result<Self, RewriteError> {
        let baseline_path = baselines::path_of(record);
        let baseline = read_baseline(&baseline_path)?;
        let mut editing = Editing::new(edit, baseline.clone(), sentence);
        let mut changed = 0;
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

        let changes_baseline = editing.finish() != baseline;
        if changes_baseline && let Some(output) = preview {
            writeln!(output, "{} follows.", baseline_path.display())?;
        }
        Ok(Self {
            record: record.to_owned(),
            changed,
            baseline: baseline.is_some().then_some(baseline_path),
            changes_baseline,
        })
    }

    /// A rename of a node that no step touches changes the baseline alone.
    pub(super) fn is_affected(&self) -> bool {
        self.changed > 0 || self.changes_baseline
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

pub(super) fn read_baseline(path: &Path) -> Result<Option<Baseline>, RewriteError> {
    baselines::read_optional(path).map_err(|error| RewriteError::Baseline(path.to_owned(), error))
}
