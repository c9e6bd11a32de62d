//! Decides whose a key is, when no field has taken it.
//!
//! In order: an open popup's; Tab, and Escape while there is something to abandon; the focused
//! widget's; a field's undo; a shortcut; a menu's; the focused widget's again, if it passes keys
//! on; and last Enter and Escape for the window's buttons.

use dacapo_model::{Key, NodeId, Shortcut};

use super::direction::Direction;
use crate::editing::EditCommand;
use crate::hit_target::HitTarget;
use crate::key_press::KeyPress;
use crate::keyboard::{Handled, context_menu_keys};
use crate::menu_tree::Entry;
use crate::primitives::popup::Anchor;
use crate::state::is_reachable;
use crate::widget_view::EventContext;

impl EventContext<'_> {
    pub(super) fn key(&mut self, surface: NodeId, press: KeyPress) {
        let keys = press.keys;
        let focus = self.state.focus_in(surface);
        if press.is_repeat && matches!(keys.key, Key::Enter | Key::Space | Key::Escape) {
            self.repeat_of_pressing_key(surface, keys);
            return;
        }
        if !self.state.popups.is_empty() {
            self.popup_key(keys);
            return;
        }
        if self.navigation_key(surface, keys) == Handled::Yes {
            return;
        }
        if let Some(target) = focus
            && !keys.modifiers.ctrl
            && !keys.modifiers.alt
            && self.view_of(target.node).on_key(self, target, keys) == Handled::Yes
        {
            return;
        }
        if let Some(field) = focus
            && self.history_key(surface, field, keys) == Handled::Yes
        {
            return;
        }
        for meaning in press.meanings() {
            if self.window_key(surface, focus, meaning) == Handled::Yes {
                return;
            }
        }
        if let Some(HitTarget { node, .. }) = focus
            && self.view_of(node).on_unbound_key(self, node, keys) == Handled::Yes
        {
            return;
        }
        if let Some(button) = self.button_for(surface, keys) {
            self.press_in_place(button);
        }
    }

    /// A key that presses things does so once, however long it is held, or it would go on to press
    /// whatever the first press has brought up. Only a widget that passes keys on gets its repeats.
    fn repeat_of_pressing_key(&mut self, surface: NodeId, keys: Shortcut) {
        if self.state.popups.is_empty()
            && self.shortcut_owner(surface, keys).is_none()
            && let Some(HitTarget { node, .. }) = self.state.focus_in(surface)
        {
            self.view_of(node).on_unbound_key(self, node, keys);
        }
    }

    /// Undo and redo are the field's while it has a step, and then the application's.
    fn history_key(&mut self, surface: NodeId, field: HitTarget, keys: Shortcut) -> Handled {
        let Some(command) = EditCommand::for_keys(keys) else {
            return Handled::No;
        };
        // What has been committed is in the document, which is the application's to undo.
        let is_applications =
            self.is_typing_committed(field.node) && self.shortcut_owner(surface, keys).is_some();
        if is_applications || !self.has_step_for(field.node, command) {
            return Handled::No;
        }
        self.run_edit_command(field, command);
        Handled::Yes
    }

    /// Unlike a click, a key that presses something from afar leaves the focus where it is.
    fn press_in_place(&mut self, target: HitTarget) {
        let focus_before = self.state.focus.clone();
        self.press(target);
        self.state.focus = focus_before;
    }

    fn navigation_key(&mut self, surface: NodeId, keys: Shortcut) -> Handled {
        match keys.key {
            Key::Tab if keys.modifiers.shift => self.cycle_focus(surface, Direction::Previous),
            Key::Tab => self.cycle_focus(surface, Direction::Next),
            Key::Escape if self.state.drag.is_some() => self.end_drag(),
            Key::Escape if self.state.draft.is_some() => self.state.abandon_draft(),
            _ => return Handled::No,
        }
        Handled::Yes
    }

    /// Keys that work wherever the focus is.
    fn window_key(&mut self, surface: NodeId, focus: Option<HitTarget>, keys: Shortcut) -> Handled {
        if let Some(owner) = self.shortcut_owner(surface, keys) {
            self.press_in_place(owner.into());
        } else if let Some(menu) = self.bar_menu_for(surface, keys) {
            self.open_bar_menu_by_key(menu);
        } else if keys == context_menu_keys() {
            self.open_nearest_context_menu(surface, focus);
        } else {
            return Handled::No;
        }
        Handled::Yes
    }

    /// The widget with this shortcut: in this window, or else in those that own it.
    fn shortcut_owner(&self, surface: NodeId, keys: Shortcut) -> Option<NodeId> {
        // Enter or Escape that means a button here is not for the windows behind.
        if self.button_for(surface, keys).is_some() {
            return self.shortcut_owner_in(surface, keys);
        }
        let tree = self.tree();
        tree.lineage(surface)
            .filter(|id| tree.surface_of(*id) == Some(*id))
            .find_map(|window| self.shortcut_owner_in(window, keys))
    }

    fn shortcut_owner_in(&self, window: NodeId, keys: Shortcut) -> Option<NodeId> {
        let tree = self.tree();
        tree.family(window).find(|id| {
            self.views.shortcut_of(&tree[*id]) == Some(keys)
                && tree.surface_of(*id) == Some(window)
                && is_reachable(tree, *id)
        })
    }

    /// F10 opens the first menu of the bar, and Alt and a letter the one that starts with it.
    fn bar_menu_for(&self, surface: NodeId, keys: Shortcut) -> Option<NodeId> {
        let tree = self.tree();
        let menus = self.menus();
        let is_opened_by_keys = |menu: NodeId| {
            let caption = tree[menu].widget().label().unwrap_or_default();
            caption
                .to_lowercase()
                .chars()
                .next()
                .is_some_and(|initial| {
                    keys == Shortcut::new(Key::F(10)) || keys == Shortcut::new(initial).alt()
                })
        };
        let children = tree[surface].children();
        let bar = children.iter().find(|child| menus.is_bar(**child))?;
        let mut entries = menus.entries(*bar).into_iter().filter_map(Entry::node);
        entries.find(|id| menus.is_menu(*id) && is_opened_by_keys(*id) && is_reachable(tree, *id))
    }

    fn open_nearest_context_menu(&mut self, surface: NodeId, focus: Option<HitTarget>) {
        let tree = self.tree();
        let start = focus.map_or(surface, |target| target.node);
        let menu = tree.lineage(start).find_map(|id| tree.context_menu(id));
        if let Some(menu) = menu {
            self.open_menu(menu, focus.map_or(Anchor::Pointer, Anchor::Below));
        }
    }

    /// The button of a window that these keys press.
    pub(super) fn button_for(&self, surface: NodeId, keys: Shortcut) -> Option<HitTarget> {
        let window = self.views.window_of(self.tree().get(surface)?)?;
        if keys == Shortcut::new(Key::Enter) {
            let button = window.default_target(surface)?;
            is_reachable(self.tree(), button.node).then_some(button)
        } else if keys == Shortcut::new(Key::Escape) {
            Some(window.cancel_button?.of(surface))
        } else {
            None
        }
    }
}
