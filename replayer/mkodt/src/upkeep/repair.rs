//! A record with the changes that are meant to mend it.

use dacapo_format::{Edit, Id};
use dacapo_protocol::Likeness;

use super::draft::Draft;

/// What speaks for a change, before any replay.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Evidence {
    /// It puts another node in the lost one's place, which is so much like it.
    Likeness(Likeness),
    /// It drops the answer to a message box that no longer appears.
    BoxIsGone,
    /// Another record has proved it.
    ProvedElsewhere,
}

/// The mending of one lost node.
#[derive(Clone)]
pub(super) struct Change {
    pub(super) evidence: Evidence,
    pub(super) edits: Vec<Edit>,
    /// The steps that it changed or, for a box, those that opened it.
    pub(super) steps: Vec<Id>,
}

/// A record with its changes so far.
#[derive(Clone)]
pub(super) struct Repair {
    pub(super) draft: Draft,
    pub(super) changes: Vec<Change>,
    /// Whether the replay that it passed compared effects.
    pub(super) has_effects: bool,
}

impl Repair {
    pub(super) fn new(draft: Draft) -> Self {
        Self {
            draft,
            changes: Vec::new(),
            has_effects: false,
        }
    }

    /// With one more change. `None` if the edits change nothing.
    pub(super) fn with(&self, evidence: Evidence, edits: &[Edit]) -> Option<Self> {
        let mut draft = self.draft.clone();
        let mut change = Change {
            evidence,
            edits: Vec::new(),
            steps: Vec::new(),
        };
        for edit in edits {
            if let Some((edited, steps)) = draft.edited(edit) {
                draft = edited;
                change.edits.push(edit.clone());
                change.steps.extend(steps);
            }
        }
        if change.edits.is_empty() {
            return None;
        }
        if evidence == Evidence::BoxIsGone {
            // The answers are gone, and what they did is left to the steps that asked.
            change.steps = self.inputs_before(&change.steps);
        }
        let mut repair = Self::new(draft);
        repair.changes = self.changes.clone();
        repair.changes.push(change);
        Some(repair)
    }

    /// For each of these steps, the last before it that is no checkpoint.
    fn inputs_before(&self, steps: &[Id]) -> Vec<Id> {
        let inputs = self.draft.steps.iter().filter(|step| !step.is_checkpoint());
        let mut found = Vec::new();
        for (before, step) in inputs.clone().zip(inputs.skip(1)) {
            if steps.contains(&step.id) {
                found.push(before.id.clone());
            }
        }
        found
    }

    pub(super) fn edits(&self) -> impl Iterator<Item = &Edit> {
        self.changes.iter().flat_map(|change| &change.edits)
    }
}
