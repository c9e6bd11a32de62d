//! A record with the changes that are meant to mend it.

use std::sync::Arc;

use dacapo_format::iced::WidgetPath;
use dacapo_format::{Edit, Id};
use dacapo_protocol::Likeness;
use dacapo_target::NodePath;

use super::draft::Draft;

/// What speaks for a change, before any replay.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Evidence {
    /// It puts another node in the lost one's place.
    Replacement(Replacement),
    /// It gives a widget of an iced application other words.
    Rewording(Reworded),
    /// It drops the answer to a message box that no longer appears.
    BoxIsGone,
    /// Another record has proved it.
    ProvedElsewhere,
}

/// A node that is taken for a lost one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Replacement {
    pub(super) likeness: Likeness,
    pub(super) lost: NodePath,
    pub(super) found: NodePath,
    /// The other candidates, the likeliest first, be they new or not.
    pub(super) rivals: Vec<NodePath>,
}

/// A widget that is taken for a lost one in other words.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Reworded {
    pub(super) likeness: Likeness,
    pub(super) old: WidgetPath,
    pub(super) new: WidgetPath,
    /// Whether a click on it is known to send nothing.
    pub(super) is_mute: bool,
}

impl Reworded {
    /// The old words, each with the new.
    pub(super) fn changes(&self) -> Vec<(&str, &str)> {
        self.old.changes_to(&self.new)
    }

    /// Whether its label is words as before, or an icon as before.
    pub(super) fn keeps_sort(&self) -> bool {
        is_icon(&self.old.label) == is_icon(&self.new.label)
    }
}

/// A glyph of an icon font is named by its code point.
fn is_icon(label: &str) -> bool {
    let digits = label.strip_prefix("U+");
    digits.is_some_and(|it| u32::from_str_radix(it, 16).is_ok())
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
    pub(super) original: Arc<Draft>,
    pub(super) draft: Draft,
    pub(super) changes: Vec<Change>,
    /// Whether the replay that it passed compared effects.
    pub(super) has_effects: bool,
}

impl Repair {
    pub(super) fn new(draft: Draft) -> Self {
        Self {
            original: Arc::new(draft.clone()),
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
            if let Some(edited) = draft.edited(edit) {
                draft = edited.draft;
                change.edits.push(edit.clone());
                change.steps.extend(match change.evidence {
                    // The answers are gone, and what they did is left to the steps that asked.
                    Evidence::BoxIsGone => edited.openers,
                    _ => edited.changed,
                });
            }
        }
        if change.edits.is_empty() {
            return None;
        }
        let mut changes = self.changes.clone();
        changes.push(change);
        Some(Self {
            original: self.original.clone(),
            draft,
            changes,
            has_effects: false,
        })
    }

    pub(super) fn edits(&self) -> impl Iterator<Item = &Edit> {
        self.changes.iter().flat_map(|change| &change.edits)
    }
}
