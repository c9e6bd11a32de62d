//! What can be said of a change without a replay.

use std::collections::HashSet;

use dacapo_format::answers::Moment;
use dacapo_format::{Baseline, Datum, Edit, Id, Interaction};
use dacapo_protocol::Likeness;
use dacapo_target::Names;

use crate::upkeep::names::{are_opposites, have_same_intent, is_respelling};
use crate::upkeep::repair::{Change, Evidence, Repair, Replacement, Reworded};

/// That one change of a repair is right.
pub(super) struct Claim<'a> {
    pub(super) repair: &'a Repair,
    /// Among the repair's changes.
    pub(super) index: usize,
    pub(super) change: &'a Change,
}

impl<'a> Claim<'a> {
    pub(super) fn new(repair: &'a Repair, index: usize) -> Self {
        Self {
            repair,
            index,
            change: &repair.changes[index],
        }
    }

    pub(super) fn is_mended(&self, step: &Interaction) -> bool {
        self.change.steps.contains(&step.id)
    }

    /// The mended steps that are no checkpoints.
    pub(super) fn mended_inputs(&self) -> impl Iterator<Item = &Interaction> {
        let steps = self.repair.draft.steps.iter();
        steps.filter(|step| self.is_mended(step) && !step.is_checkpoint())
    }

    pub(super) fn replacement(&self) -> Option<&Replacement> {
        match &self.change.evidence {
            Evidence::Replacement(replacement) => Some(replacement),
            _ => None,
        }
    }

    pub(super) fn reworded(&self) -> Option<&Reworded> {
        match &self.change.evidence {
            Evidence::Rewording(reworded) => Some(reworded),
            _ => None,
        }
    }

    pub(super) fn likeness(&self) -> Option<Likeness> {
        Some(self.replacement()?.likeness)
    }

    /// Whether the new node has the lost one's label or its name, however that is spelt.
    pub(super) fn keeps_name(&self) -> bool {
        if let Some(reworded) = self.reworded() {
            let mut changes = reworded.changes().into_iter();
            return reworded.likeness == Likeness::Same
                || changes.all(|(old, new)| is_respelling(old, new));
        }
        self.replacement().is_some_and(|it| {
            it.likeness == Likeness::Same || is_respelling(&it.lost.name(), &it.found.name())
        })
    }

    /// Whether the new node, or a container of it, is named as the opposite of the lost one's.
    pub(super) fn is_opposite(&self) -> bool {
        if let Some(kind) = self.change.evidence.other_kind() {
            // The labels of radios are lines, of which the same is chosen as before.
            let labels = kind.old.label.as_deref().zip(kind.new[0].label.as_deref());
            let is_single = !kind.is_old_group && !kind.is_new_group;
            return is_single
                && (labels.is_some_and(|(old, new)| are_opposites(old, new))
                    || are_opposites(&kind.old.path.name(), &kind.new[0].path.name()));
        }
        if let Some(reworded) = self.reworded() {
            let mut changes = reworded.changes().into_iter();
            return changes.any(|(old, new)| are_opposites(old, new));
        }
        let Some(Replacement { lost, found, .. }) = self.replacement() else {
            return false;
        };
        let mut gone = lost
            .names()
            .filter(|old| found.names().all(|it| it != *old));
        gone.any(|old| {
            let mut come = found
                .names()
                .filter(|new| lost.names().all(|it| it != *new));
            come.any(|new| are_opposites(&old, &new))
        })
    }

    /// Whether a reworded label has gained or lost a word such as Cancel, Yes or Delete.
    pub(super) fn changes_intent(&self) -> bool {
        let mut changes = self.reworded().into_iter().flat_map(Reworded::changes);
        changes.any(|(old, new)| !have_same_intent(old, new))
    }

    /// Whether the new node is pressed, ticked or turned to, and is given no text and no number.
    pub(super) fn is_command(&self) -> bool {
        let Some(Replacement { found, .. }) = self.replacement() else {
            return false;
        };
        let gives_value = |step: &Interaction| {
            let value = step.arguments().first();
            step.path.normalised() == found.normalised()
                && matches!(value, Some(Datum::Char(_) | Datum::Double(_)))
        };
        self.mended_inputs().next().is_some() && !self.mended_inputs().any(gives_value)
    }

    /// Whether it is in the container that the lost one was in, however that is spelt.
    ///
    /// A frame further in or out does not count. It may have been put around the node, but it may
    /// as well have been there all along, with a namesake in it.
    pub(super) fn keeps_container(&self) -> bool {
        if self.reworded().is_some() {
            return self.keeps_name();
        }
        let Some(Replacement { lost, found, .. }) = self.replacement() else {
            return false;
        };
        let old = lost.parent().unwrap_or_default();
        let new = found.parent().unwrap_or_default();
        let mut pairs = old.names().zip(new.names());
        old.depth() == new.depth() && pairs.all(|(old, new)| is_respelling(&old, &new))
    }

    /// The path of what was renamed or moved: the new node, or a container of it.
    ///
    /// `None` if a container was only taken away. What was around it has not changed.
    pub(super) fn renamed_node(&self) -> Option<&Names> {
        match self.change.edits.last()? {
            Edit::SubPath { old, new } if !old.as_path().is_within(new.as_path()) => Some(new),
            _ => None,
        }
    }

    /// Whether anything is compared from the first mended step on.
    pub(super) fn is_checked(&self) -> bool {
        let steps = self.repair.draft.steps.iter();
        let mut from_mended = steps.skip_while(|step| !self.is_mended(step));
        let asking = self.asking_steps();
        let compares = |step: &Interaction| step.is_checkpoint() || asking.contains(&step.id);
        self.compared_baseline().is_some() || from_mended.any(compares)
    }

    /// The steps that have a stored question, which every replay compares.
    fn asking_steps(&self) -> HashSet<&Id> {
        let mut steps = HashSet::new();
        for exchange in self
            .repair
            .draft
            .answers
            .iter()
            .flat_map(|it| &it.exchanges)
        {
            if exchange.verb.is_question()
                && let Moment::Step(id) = &exchange.moment
            {
                steps.insert(id);
            }
        }
        steps
    }

    pub(super) fn is_in_baseline(&self) -> bool {
        let found = self.compared_baseline().zip(self.new_node());
        found.is_some_and(|(baseline, node)| baseline.mentions(&node))
    }

    pub(super) fn is_made_in_baseline(&self) -> bool {
        let found = self.compared_baseline().zip(self.new_node());
        found.is_some_and(|(baseline, node)| baseline.makes(&node))
    }

    fn new_node(&self) -> Option<Names> {
        Names::try_from(&self.replacement()?.found).ok()
    }

    /// A baseline that the script does not compare bears nothing out.
    fn compared_baseline(&self) -> Option<&Baseline> {
        if self.repair.has_effects {
            self.repair.draft.baseline.as_ref()
        } else {
            None
        }
    }
}
