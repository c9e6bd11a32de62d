//! Gives inputs to the recipient, in the order in which the person made them: text that waits in a
//! draft goes before whatever was done next.

use std::any::{Any, TypeId};

use dacapo_model::{Input, NodeId, Tree};

use crate::recipient::InputResult;
use crate::state::is_reachable;
use crate::widget_view::{EventContext, WidgetView};

impl EventContext<'_> {
    pub(crate) fn tree(&self) -> &Tree {
        self.recipient.app().tree()
    }

    /// Whether a handler or a listener would hear the notification `N` from a node.
    pub(crate) fn hears<N: Any>(&self, node: NodeId) -> bool {
        self.recipient.app().hears(node, TypeId::of::<N>())
    }

    /// Gives an input, after any text that waits to be committed. `None` if it was not given.
    pub(crate) fn give(&mut self, node: NodeId, input: impl Into<Input>) -> Option<InputResult> {
        let input = input.into();
        if !self.is_wanted(node, &input) {
            return None;
        }
        // An input to the node that is being typed in takes its draft into account itself.
        if self.state.draft_of(node).is_none() {
            // The commit's handlers may hide, disable or destroy the node.
            let can_go_on = self.commit_draft() && self.is_wanted(node, &input);
            if !can_go_on {
                return None;
            }
        }
        Some(self.recipient.input(node, input))
    }

    /// Gives the text that waits. `false` if it was refused, and what would follow should not
    /// happen.
    pub(crate) fn commit_draft(&mut self) -> bool {
        let Some(draft) = self.state.draft.take() else {
            return true;
        };
        if !is_reachable(self.tree(), draft.node) {
            return true;
        }
        let node = &self.tree()[draft.node];
        let view = self.views.of(node);
        let is_taken = if let Some(reason) = view.draft_error(node, &draft.text) {
            self.state.refusal = Some((draft.node, reason));
            false
        } else if let Some(input) = view.commit_input(self.state, draft.node, node, &draft.text) {
            self.give_text(draft.node, input)
        } else {
            true
        };
        if !is_taken && view.keeps_refused_draft() {
            self.state.draft = Some(draft);
        }
        is_taken
    }

    /// Gives an input that holds typed text. `false` if it was refused, and the reason is then kept
    /// for the field to show.
    pub(crate) fn give_text(&mut self, node: NodeId, input: impl Into<Input>) -> bool {
        self.state.refusal = match self.give(node, input) {
            Some(InputResult::Refused(reason)) => Some((node, reason)),
            _ => None,
        };
        self.state.refusal.is_none()
    }

    pub(super) fn view_of(&self, node: NodeId) -> &'static dyn WidgetView {
        self.views.of(&self.tree()[node])
    }

    pub(super) fn exists(&self, node: NodeId) -> bool {
        self.tree().get(node).is_some()
    }

    fn is_wanted(&self, node: NodeId, input: &Input) -> bool {
        is_reachable(self.tree(), node) && !self.recipient.app().ignores(node, input)
    }
}
