//! Following a rename in the IDs of a part's hand-written lines, which hold their paths.
//!
//! A scenario stores blocks and answers under those IDs where the part does something else for it.
//! The part's own edit cannot reach them.

use dacapo_target::NodePath;

use super::operation::Edit;
use super::pruning::AnswerChange;
use crate::answers::{Answers, Moment};
use crate::baseline::Baseline;
use crate::id::Id;
use crate::steps::with_path_renamed;

/// An edit, and the parts that its record includes.
pub(super) struct PartLines<'a> {
    pub(super) edit: &'a Edit,
    pub(super) parts: &'a [String],
}

impl PartLines<'_> {
    pub(super) fn follow_in_baseline(&self, baseline: &mut Baseline) {
        for block in &mut baseline.blocks {
            if let Some(new) = self.renamed(&block.id) {
                block.id = new;
            }
        }
    }

    pub(super) fn follow_in_answers(&self, answers: &mut Answers) -> Vec<AnswerChange> {
        let mut changes = Vec::new();
        for exchange in &mut answers.exchanges {
            if let Moment::Step(id) = &exchange.moment
                && let Some(new) = self.renamed(id)
            {
                let moment = Moment::Step(new);
                changes.push(AnswerChange::Moved(exchange.heading(), moment.clone()));
                exchange.moment = moment;
            }
        }
        changes
    }

    fn renamed(&self, id: &Id) -> Option<Id> {
        if !self.edit.renames_nodes() || !self.parts.iter().any(|part| id.is_within(part)) {
            return None;
        }
        let rename = |path: &NodePath| self.edit.rename(path);
        Some(with_path_renamed(&id.key(), rename)?.as_str().into())
    }
}
