//! Typing. Plain editors give each change; passwords, paths and spinners give their text when it is committed.

use dacapo_model::widgets::{Editor, Spinner};
use dacapo_model::{Content, Input, NodeId, Tree, Widget, inputs};
use iced::widget::text_editor;

use super::{Desk, Turn};
use crate::Reception;
use crate::spot::{Part, Spot};

impl Desk {
    pub(crate) fn draft(&self, node: NodeId) -> Option<&str> {
        self.draft
            .as_ref()
            .filter(|(edited, _)| *edited == node)
            .map(|(_, text)| text.as_str())
    }

    /// iced keeps a multi-line editor's text outside the widget, so there is a copy here for each.
    pub(super) fn sync_texts(&mut self, tree: &Tree) {
        self.texts.retain(|node, _| tree.get(*node).is_some());
        for node in tree.multiline_editors() {
            let text = self
                .draft(node)
                .or(tree.widget(node).map(Editor::text))
                .unwrap_or_default();
            if self
                .texts
                .get(&node)
                .is_none_or(|content| content.text() != text)
            {
                self.texts
                    .insert(node, text_editor::Content::with_text(text));
            }
        }
    }
}

impl Turn<'_> {
    pub(super) fn typed(&mut self, spot: Spot, text: String) {
        let node = spot.node;
        if let Some(chooser) = self.desk.choosers.get_mut(&node) {
            return chooser.set_name(text);
        }
        let editor = self.tree().widget::<Editor>(node);
        if editor.is_some_and(|editor| {
            editor.is_read_only() || self.desk.draft(node).unwrap_or(editor.text()) == text
        }) {
            return;
        }
        let is_eager = editor.is_some_and(|editor| editor.content() == Content::Plain);
        self.desk.problem = None;
        if !is_eager || self.give(node, inputs::edit(&text)) == Some(Reception::Held) {
            self.desk.draft = Some((node, text));
        }
    }

    pub(super) fn text_action(&mut self, node: NodeId, action: text_editor::Action) {
        let is_edit = action.is_edit();
        let is_refused = is_edit
            && self
                .tree()
                .widget::<Editor>(node)
                .is_none_or(Editor::is_read_only);
        if let Some(content) = self.desk.texts.get_mut(&node).filter(|_| !is_refused) {
            content.perform(action);
            if is_edit {
                let text = content.text();
                self.typed(node.into(), text);
            }
        }
    }

    /// Gives the text that waits. `false` if it was refused, and what would follow should not happen.
    pub(super) fn commit_draft(&mut self) -> bool {
        let Some((node, text)) = self.desk.draft.take() else {
            return true;
        };
        let tree = self.tree();
        let input = match (tree.widget::<Editor>(node), tree.widget::<Spinner>(node)) {
            (Some(editor), _) if editor.content() != Content::Plain && editor.text() != text => {
                Some(inputs::edit(&text))
            }
            (_, Some(spinner)) => typed_value(spinner, &text)
                .filter(|value| *value != spinner.value())
                .map(inputs::spin),
            _ => None,
        };
        input.is_none_or(|input| self.give_text(node, input))
    }

    /// Enter in a one-line editor.
    pub(super) fn submit(&mut self, node: NodeId) {
        let draft = self
            .desk
            .draft
            .take_if(|(edited, _)| *edited == node)
            .map(|(_, text)| text);
        if let Some(editor) = self
            .tree()
            .widget::<Editor>(node)
            .filter(|editor| !editor.is_read_only())
        {
            self.give_text(
                node,
                inputs::submit(draft.as_deref().unwrap_or(editor.text())),
            );
        }
    }

    /// Moves a spinner by so many steps, from what has been typed if anything has.
    pub(super) fn step(&mut self, node: NodeId, steps: f64) {
        let draft = self.desk.draft.take_if(|(edited, _)| *edited == node);
        let Some(spinner) = self.tree().widget::<Spinner>(node) else {
            return;
        };
        let start = draft
            .and_then(|(_, text)| typed_value(spinner, &text))
            .unwrap_or(spinner.value());
        let value = spinner.range().clamp(start + steps * spinner.range().step);
        if value != spinner.value() && self.move_focus(Part::Field.of(node)) {
            self.give(node, inputs::spin(value));
        }
    }

    fn give_text(&mut self, node: NodeId, input: Input) -> bool {
        self.desk.problem = match self.give(node, input) {
            Some(Reception::Refused(reason)) => Some((node, reason)),
            _ => None,
        };
        self.desk.problem.is_none()
    }
}

/// A comma is a decimal point too, so no locale matters.
fn typed_value(spinner: &Spinner, text: &str) -> Option<f64> {
    let value: f64 = text.trim().replace(',', ".").parse().ok()?;
    value.is_finite().then(|| spinner.range().clamp(value))
}
