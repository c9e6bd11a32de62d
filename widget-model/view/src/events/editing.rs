//! Typing in a field, undoing that, and the field's own menu.

use dacapo_model::{Key, NodeId, Shortcut};
use iced::widget::text_editor;

use super::direction::Direction;
use crate::editing::{EditCommand, EditMenu, FieldRequest, History};
use crate::hit_target::HitTarget;
use crate::primitives::popup::Anchor;
use crate::state::OpenPopup;
use crate::widget_view::EventContext;

impl EventContext<'_> {
    pub(super) fn typed(&mut self, node: NodeId, text: String) {
        self.change_text(node, |cx| cx.view_of(node).on_typed(cx, node, text));
    }

    pub(super) fn text_action(&mut self, node: NodeId, action: text_editor::Action) {
        let view = self.view_of(node);
        if action.is_edit() {
            self.change_text(node, |cx| view.on_text_action(cx, node, action));
        } else {
            view.on_text_action(self, node, action);
        }
    }

    /// Whether the command is an undo or a redo, for which this field has a step.
    pub(super) fn has_step_for(&self, node: NodeId, command: EditCommand) -> bool {
        let Some(history) = self.state.histories.get(&node) else {
            return false;
        };
        self.undoable_text(node).is_some_and(|text| match command {
            EditCommand::Undo => history.can_undo(&text),
            EditCommand::Redo => history.can_redo(&text),
            _ => false,
        })
    }

    /// Whether what was typed in this field was a draft, which the application has since been given.
    pub(super) fn is_typing_committed(&self, node: NodeId) -> bool {
        let history = self.state.histories.get(&node);
        history.is_some_and(|history| history.was_draft) && self.state.draft_of(node).is_none()
    }

    pub(super) fn run_edit_command(&mut self, field: HitTarget, command: EditCommand) {
        self.state.popups.clear();
        let step = match command {
            EditCommand::Undo => History::undo,
            EditCommand::Redo => History::redo,
            _ => {
                let request = FieldRequest::Run(command);
                self.state.field_request.set(Some((field, request)));
                return;
            }
        };
        if self.has_step_for(field.node, command)
            && let Some(restored) = self.state.histories.get_mut(&field.node).and_then(step)
        {
            let request = FieldRequest::MoveCaret(restored.caret);
            self.state.field_request.set(Some((field, request)));
            self.view_of(field.node)
                .on_restored(self, field.node, restored);
        }
    }

    /// Unlike an application's menu, it leaves the field's draft as it is.
    pub(super) fn open_edit_menu(&mut self, field: HitTarget, mut menu: EditMenu, anchor: Anchor) {
        // The click that asks for it has failed to bring the focus if another's draft was refused.
        let mut focused = self.state.focus.values();
        if !focused.any(|focus| focus.node == field.node) {
            return;
        }
        menu.can_undo = self.has_step_for(field.node, EditCommand::Undo);
        menu.can_redo = self.has_step_for(field.node, EditCommand::Redo);
        self.state.popups = vec![OpenPopup {
            edit_menu: Some((field, menu)),
            ..OpenPopup::new(field.node, anchor)
        }];
    }

    pub(super) fn highlight_edit_command(&mut self, position: Option<usize>) {
        if let Some(open) = self.state.popups.last_mut() {
            open.highlight = position;
        }
    }

    pub(super) fn edit_menu_key(&mut self, field: HitTarget, menu: EditMenu, keys: Shortcut) {
        let highlight = self.state.popups.last().and_then(|open| open.highlight);
        let is_allowed = |position: &usize| menu.allows(EditCommand::ALL[*position]);
        let next = |direction: Direction| {
            let mut positions = direction.cycle(highlight, EditCommand::ALL.len());
            positions.find(is_allowed)
        };
        match keys.key {
            Key::Escape | Key::Tab | Key::F(10) => self.state.popups.clear(),
            Key::Down => self.highlight_edit_command(next(Direction::Next)),
            Key::Up => self.highlight_edit_command(next(Direction::Previous)),
            Key::Enter | Key::Space => {
                if let Some(position) = highlight.filter(is_allowed) {
                    self.run_edit_command(field, EditCommand::ALL[position]);
                }
            }
            _ => {}
        }
    }

    /// Makes a change, and notes what came of it, as a handler may have corrected the text.
    fn change_text(&mut self, node: NodeId, change: impl FnOnce(&mut Self)) {
        // The application may have moved the focus here from a field whose text still waits.
        let draft = self.state.draft.as_ref();
        if draft.is_some_and(|draft| draft.node != node) && !self.commit_draft() {
            self.state.set_draft_aside();
        }
        if !self.exists(node) {
            return;
        }
        let before = self.undoable_text(node);
        change(self);
        if let Some(before) = before
            && let Some(after) = self.undoable_text(node)
        {
            let is_draft = self.state.draft_of(node).is_some();
            let history = self.state.histories.entry(node).or_default();
            history.record(&before, &after);
            history.was_draft = is_draft;
        }
    }

    fn undoable_text(&self, id: NodeId) -> Option<String> {
        let node = self.tree().get(id)?;
        self.views.of(node).undoable_text(self.state, id, node)
    }
}
