//! Decides whose a key is, when no field has taken it.
//!
//! In order: an open popup's; Tab, and Escape while there is something to abandon; the focused
//! widget's; a shortcut; a menu's; the focused widget's again, if it passes keys on; and last Enter
//! and Escape for the window's buttons.

use dacapo_model::{Key, NodeId, Shortcut};

use super::direction::Direction;
use crate::hit_target::{HitTarget, Part};
use crate::keyboard::{Handled, context_menu_keys};
use crate::menu_tree::Entry;
use crate::primitives::popup::Anchor;
use crate::state::is_reachable;
use crate::widget_view::EventContext;

impl EventContext<'_> {
    pub(super) fn key(&mut self, surface: NodeId, keys: Shortcut) {
        let focus = self.state.focus_in(surface);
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
        if self.window_key(surface, focus, keys) == Handled::Yes {
            return;
        }
        if let Some(HitTarget { node, .. }) = focus
            && self.view_of(node).on_unbound_key(self, node, keys) == Handled::Yes
        {
            return;
        }
        if let Some(button) = self.button_for(surface, keys) {
            self.press(button.of(surface));
        }
    }

    fn navigation_key(&mut self, surface: NodeId, keys: Shortcut) -> Handled {
        match keys.key {
            Key::Tab if keys.modifiers.shift => self.cycle_focus(surface, Direction::Previous),
            Key::Tab => self.cycle_focus(surface, Direction::Next),
            Key::Escape if self.state.drag.is_some() => self.end_drag(),
            Key::Escape if self.state.draft.is_some() => self.state.draft = None,
            _ => return Handled::No,
        }
        Handled::Yes
    }

    /// Keys that work wherever the focus is.
    fn window_key(&mut self, surface: NodeId, focus: Option<HitTarget>, keys: Shortcut) -> Handled {
        if let Some(owner) = self.shortcut_owner(surface, keys) {
            // Unlike a click, a shortcut leaves the focus where it is.
            let focus_before = self.state.focus.clone();
            self.press(owner.into());
            self.state.focus = focus_before;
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
            caption.chars().next().is_some_and(|initial| {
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
    fn button_for(&self, surface: NodeId, keys: Shortcut) -> Option<Part> {
        let window = self.views.window_of(&self.tree()[surface])?;
        if keys == Shortcut::new(Key::Enter) {
            window.default_button
        } else if keys == Shortcut::new(Key::Escape) {
            window.cancel_button
        } else {
            None
        }
    }
}
