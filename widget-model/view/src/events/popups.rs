//! Opening and closing menus, and moving about in them.

use dacapo_model::widgets::menu::Open;
use dacapo_model::{Key, NodeId, Shortcut};

use super::direction::Direction;
use crate::keyboard::Handled;
use crate::menu_tree::{Entry, MenuTree};
use crate::primitives::popup::Anchor;
use crate::state::OpenPopup;
use crate::widget_view::EventContext;

impl EventContext<'_> {
    pub(crate) fn menus(&self) -> MenuTree<'_> {
        MenuTree::new(self.tree(), self.views)
    }

    /// Opens a menu that is in no other, in place of any that are open.
    pub(crate) fn open_menu(&mut self, menu: NodeId, anchor: Anchor) {
        self.state.popups.clear();
        self.push_menu(menu, anchor);
    }

    /// The pointer has come onto an entry, of a menu or of a bar.
    pub(crate) fn hover(&mut self, entry: NodeId) {
        if let Some(menu) = self.menus().parent_menu(entry) {
            self.hover_in_menu(menu, entry);
            return;
        }
        // Once one of a bar's menus is open, pointing at another is enough.
        let first = self.state.popups.first();
        if first.is_some_and(|open| open.node != entry) {
            self.open_menu(entry, Anchor::Below(entry.into()));
        }
    }

    /// Opens a menu of the bar with its first entry highlighted.
    pub(super) fn open_bar_menu_by_key(&mut self, menu: NodeId) {
        self.open_menu(menu, Anchor::Below(menu.into()));
        self.move_highlight(Direction::Next);
    }

    /// A key, while a popup is open.
    pub(super) fn popup_key(&mut self, keys: Shortcut) {
        let Some(&open) = self.state.popups.last() else {
            return;
        };
        if let Some((field, menu)) = open.edit_menu {
            self.edit_menu_key(field, menu, keys);
            return;
        }
        if self.view_of(open.node).on_popup_key(self, open.node, keys) == Handled::Yes {
            return;
        }
        let entry = self.highlighted_entry(open);
        let submenu = entry.filter(|entry| self.menus().is_menu(*entry));
        if let Some(submenu) = submenu
            && matches!(keys.key, Key::Enter | Key::Space | Key::Right)
        {
            self.hover(submenu);
            self.move_highlight(Direction::Next);
            return;
        }
        match keys.key {
            Key::Escape => self.close_last_popup(),
            Key::Tab | Key::F(10) => self.state.popups.clear(),
            Key::Down => self.move_highlight(Direction::Next),
            Key::Up => self.move_highlight(Direction::Previous),
            Key::Left if self.state.popups.len() > 1 => self.close_last_popup(),
            Key::Left => self.open_neighbour_in_bar(Direction::Previous),
            Key::Right => self.open_neighbour_in_bar(Direction::Next),
            Key::Enter | Key::Space => {
                if let Some(entry) = entry {
                    self.press(entry.into());
                }
            }
            _ => {}
        }
    }

    fn push_menu(&mut self, menu: NodeId, anchor: Anchor) {
        if !self.commit_draft() {
            return;
        }
        self.give(menu, Open);
        self.state.popups.push(OpenPopup::new(menu, anchor));
    }

    fn close_last_popup(&mut self) {
        self.state.popups.pop();
    }

    fn hover_in_menu(&mut self, menu: NodeId, entry: NodeId) {
        let Some(depth) = self.state.popups.iter().position(|open| open.node == menu) else {
            return;
        };
        let entries = self.menus().entries(menu);
        self.state.popups[depth].highlight = position_of(&entries, entry);

        let submenu = self.state.popups.get(depth + 1);
        if submenu.is_some_and(|open| open.node == entry) {
            return;
        }
        self.state.popups.truncate(depth + 1);
        if self.menus().is_menu(entry) {
            self.push_menu(entry, Anchor::Beside(entry.into()));
        }
    }

    fn highlighted_entry(&self, open: OpenPopup) -> Option<NodeId> {
        let position = open.highlight?;
        self.menus().entries(open.node).get(position)?.node()
    }

    fn move_highlight(&mut self, direction: Direction) {
        let Some(&open) = self.state.popups.last() else {
            return;
        };
        // The handler of its opening may have destroyed it.
        if !self.exists(open.node) {
            return;
        }
        let entries = self.menus().entries(open.node);
        if let Some((position, _)) = self.next_enabled(&entries, open.highlight, direction)
            && let Some(open) = self.state.popups.last_mut()
        {
            open.highlight = Some(position);
        }
    }

    fn open_neighbour_in_bar(&mut self, direction: Direction) {
        let menus = self.menus();
        let current = self.state.popups[0].node;
        if !menus.is_menu(current) {
            return;
        }
        let Some(bar) = self.tree()[current].parent() else {
            return;
        };
        let entries = menus.entries(bar);
        let position = position_of(&entries, current);
        if let Some((_, next)) = self.next_enabled(&entries, position, direction)
            && menus.is_menu(next)
        {
            self.open_bar_menu_by_key(next);
        }
    }

    /// The next entry that can be used, and its position, going round past the ends.
    fn next_enabled(
        &self,
        entries: &[Entry],
        from: Option<usize>,
        direction: Direction,
    ) -> Option<(usize, NodeId)> {
        direction.cycle(from, entries.len()).find_map(|position| {
            let id = entries[position].node()?;
            self.tree().status(id).enabled.then_some((position, id))
        })
    }
}

fn position_of(entries: &[Entry], id: NodeId) -> Option<usize> {
    entries.iter().position(|entry| *entry == Entry::Node(id))
}
