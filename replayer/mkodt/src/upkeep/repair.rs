//! A record with the changes that are meant to mend it.

use std::collections::HashSet;
use std::sync::Arc;

use dacapo_format::iced::WidgetPath;
use dacapo_format::{Edit, Id, Interaction};
use dacapo_protocol::{Likeness, SeenNode};
use dacapo_target::NodePath;

use super::draft::Draft;
use super::steps;

/// What speaks for a change, before any replay.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Evidence {
    /// It puts another node in the lost one's place.
    Replacement(Replacement),
    /// It gives a widget of an iced application other words.
    Rewording(Reworded),
    /// It drops the answer to a message box that no longer appears.
    BoxIsGone,
    /// Another record has proved it.
    ProvedElsewhere,
    /// It adds the answer to a box that is new.
    NewBox(NewBox),
    /// It gives a choice to a widget of another kind.
    OtherKind(Box<OtherKind>),
}

impl Evidence {
    pub(super) fn new_box(&self) -> Option<&NewBox> {
        match self {
            Self::NewBox(new_box) => Some(new_box),
            _ => None,
        }
    }

    pub(super) fn other_kind(&self) -> Option<&OtherKind> {
        match self {
            Self::OtherKind(kind) => Some(kind),
            _ => None,
        }
    }
}

/// A box or a dialog that a step now brings up, and the answer that it is given.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct NewBox {
    pub(super) opener: Id,
    /// Whether that is a person's input.
    pub(super) is_asked_for: bool,
    pub(super) answer: Id,
    /// That of the button which is pressed.
    pub(super) caption: String,
    /// The other buttons, each as its caption and the step that would press it.
    pub(super) rivals: Vec<(String, Interaction)>,
    /// All that came with the box.
    pub(super) nodes: Vec<SeenNode>,
    /// Whether something that the opener did or asked now waits for the answer.
    pub(super) has_moved_work: bool,
}

/// A widget that takes the choices of a lost one of another kind.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct OtherKind {
    /// A step on the lost one.
    pub(super) old: Interaction,
    /// Whether that had a node for each line, as radios do.
    pub(super) is_old_group: bool,
    /// The new one's node, or one for each line.
    pub(super) new: Vec<SeenNode>,
    pub(super) is_new_group: bool,
    /// Those that the new one offers.
    pub(super) lines: Vec<String>,
    /// Whether it has the lost one's name or label, and its place.
    pub(super) keeps_name: bool,
    /// The mended choices, as they would be with another value.
    pub(super) other_choices: Vec<Interaction>,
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
    pub(super) steps: HashSet<Id>,
    /// What it does that no edit says.
    pub(super) words: Option<String>,
}

impl Change {
    /// Whether it has given this step to a widget of another kind.
    pub(super) fn is_of_kind(&self, step: &Id) -> bool {
        self.evidence.other_kind().is_some() && self.steps.contains(step)
    }
}

/// A record with its changes so far.
#[derive(Clone)]
pub(super) struct Repair {
    pub(super) original: Arc<Draft>,
    pub(super) draft: Draft,
    pub(super) changes: Vec<Change>,
    /// Whether the replay that it passed compared effects.
    pub(super) has_effects: bool,
    /// The highest number among the IDs in its files, which may have more than its steps do.
    pub(super) last_serial: u64,
}

impl Repair {
    pub(super) fn new(draft: Draft) -> Self {
        Self {
            original: Arc::new(draft.clone()),
            draft,
            changes: Vec::new(),
            has_effects: false,
            last_serial: 0,
        }
    }

    /// With one more change. `None` if the edits change nothing.
    pub(super) fn with(&self, evidence: Evidence, edits: &[Edit]) -> Option<Self> {
        let mut draft = self.draft.clone();
        let mut change = Change {
            evidence,
            edits: Vec::new(),
            steps: HashSet::new(),
            words: None,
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
        Some(self.changed(draft, change))
    }

    /// With one more change, which has added or rewritten these `steps` of `draft`.
    pub(super) fn with_steps(
        &self,
        evidence: Evidence,
        draft: Draft,
        steps: Vec<Id>,
        words: String,
    ) -> Self {
        let change = Change {
            evidence,
            edits: Vec::new(),
            steps: HashSet::from_iter(steps),
            words: Some(words),
        };
        self.changed(draft, change)
    }

    fn changed(&self, draft: Draft, change: Change) -> Self {
        let mut changes = self.changes.clone();
        changes.push(change);
        Self {
            original: self.original.clone(),
            draft,
            changes,
            has_effects: false,
            last_serial: self.last_serial,
        }
    }

    /// The lowest number that no ID has, and none has had.
    pub(super) fn free_serial(&self) -> u64 {
        let used = self
            .draft
            .steps
            .iter()
            .filter_map(|it| steps::serial(&it.id));
        used.fold(self.last_serial, u64::max) + 1
    }

    /// Whether it has steps that the baseline does not know yet.
    pub(super) fn has_new_steps(&self) -> bool {
        self.changes.iter().any(|change| change.words.is_some())
    }

    pub(super) fn edits(&self) -> impl Iterator<Item = &Edit> {
        self.changes.iter().flat_map(|change| &change.edits)
    }
}
