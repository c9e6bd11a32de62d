//! Clicks and keys on lists and trees.

use std::any::TypeId;
use std::time::Duration;

use dacapo_model::widgets::{
    Combo, ItemActivated, ItemId, List, Placement, RowActivated, SelectMode, TreeView,
};
use dacapo_model::{Input, Key, Node, NodeId, Shortcut, inputs};

use super::Turn;
use crate::message::RowsEvent;
use crate::spot::Spot;

const DOUBLE_CLICK: Duration = Duration::from_millis(400);
const PAGE: usize = 10;

#[derive(Default)]
pub(super) struct Clicks {
    last: Option<(Spot, usize, Duration)>,
    /// A press within a multiple selection may start a drag of it all, so it selects only on its release.
    is_deferred: bool,
}

/// A list or a tree, by the positions of its rows as they are drawn.
#[derive(Clone, Copy)]
pub(crate) enum Listing<'a> {
    List(&'a List),
    Tree(&'a TreeView),
}

impl<'a> Listing<'a> {
    pub(crate) fn of(node: &'a Node) -> Option<Self> {
        node.downcast()
            .map(Self::List)
            .or_else(|| node.downcast().map(Self::Tree))
    }

    pub(crate) fn count(self) -> usize {
        match self {
            Self::List(list) => list.rows().len(),
            Self::Tree(tree) => tree.row_count(),
        }
    }

    pub(crate) fn cursor(self) -> Option<usize> {
        match self {
            Self::List(list) => list.cursor(),
            Self::Tree(tree) => tree.position(tree.cursor()?),
        }
    }

    pub(crate) fn is_selected(self, row: usize) -> bool {
        self.either(row, |list| list.is_selected(row), TreeView::is_selected)
            .unwrap_or(false)
    }

    fn is_multiple(self) -> bool {
        match self {
            Self::List(list) => list.is_multiple(),
            Self::Tree(tree) => tree.is_multiple(),
        }
    }

    fn has_several_selected(self) -> bool {
        match self {
            Self::List(list) => list.selection().nth(1).is_some(),
            Self::Tree(tree) => tree.selection().nth(1).is_some(),
        }
    }

    fn select(self, row: usize, mode: SelectMode) -> Option<Input> {
        self.either(
            row,
            |list| inputs::select_row(list, row, mode),
            |tree, id| inputs::select_branch(tree, id, mode),
        )
    }

    fn activate(self, row: usize) -> Option<Input> {
        self.either(
            row,
            |list| inputs::activate_row(list, row),
            inputs::activate_branch,
        )
    }

    fn drag(self, row: usize) -> Option<Input> {
        self.either(row, |list| inputs::drag_row(list, row), inputs::drag_branch)
    }

    fn drop(self, target: Option<(usize, Placement)>) -> Input {
        let target = target.filter(|(row, _)| *row < self.count());
        match self {
            Self::List(list) => inputs::drop_on_row(list, target),
            Self::Tree(tree) => inputs::drop_on_branch(
                tree,
                target.and_then(|(row, placement)| Some((tree.row(row)?.id, placement))),
            ),
        }
    }

    /// Opens or closes a tree's row, if that would change it. `None` does the opposite of what it is.
    fn expand(self, row: usize, open: Option<bool>) -> Option<Input> {
        let Self::Tree(tree) = self else { return None };
        let row = tree.row(row)?;
        let is_open = row.is_open.filter(|is_open| open != Some(*is_open))?;
        Some(inputs::expand(tree, row.id, !is_open))
    }

    fn either<T>(
        self,
        row: usize,
        list: impl FnOnce(&List) -> T,
        tree: impl FnOnce(&TreeView, ItemId) -> T,
    ) -> Option<T> {
        match self {
            Self::List(widget) => (row < self.count()).then(|| list(widget)),
            Self::Tree(widget) => widget.row(row).map(|row| tree(widget, row.id)),
        }
    }
}

impl Turn<'_> {
    pub(super) fn rows(&mut self, spot: Spot, event: RowsEvent) {
        let id = spot.node;
        if self.tree()[id].is::<Combo>() {
            if let RowsEvent::Release(row) = event {
                self.choose(id, row);
            }
            return;
        }
        if !self.focus_by_pointer(spot) {
            return;
        }
        let is_double = matches!(event, RowsEvent::Press(row) if self.is_double_click(spot, row));
        let was_deferred = std::mem::take(&mut self.desk.clicks.is_deferred);
        let Some(listing) = Listing::of(&self.recipient.app().tree()[id]) else {
            if let RowsEvent::Press(row) = event {
                self.pick_in_chooser(id, row, is_double);
            }
            return;
        };
        let held = self.desk.modifiers;
        let input = match event {
            RowsEvent::Press(row) if held.shift && listing.is_multiple() => {
                listing.select(row, SelectMode::Extend)
            }
            RowsEvent::Press(row) if held.ctrl && listing.is_selected(row) => {
                listing.select(row, SelectMode::Remove)
            }
            RowsEvent::Press(row) if held.ctrl && listing.is_multiple() => {
                listing.select(row, SelectMode::Add)
            }
            RowsEvent::Press(row) if is_double => listing.activate(row),
            RowsEvent::Press(row) if listing.is_selected(row) && listing.has_several_selected() => {
                self.desk.clicks.is_deferred = true;
                None
            }
            RowsEvent::Press(row) => listing.select(row, SelectMode::Replace),
            RowsEvent::Release(row) if was_deferred => listing.select(row, SelectMode::Replace),
            RowsEvent::RightPress(row) if !listing.is_selected(row) => {
                listing.select(row, SelectMode::Replace)
            }
            RowsEvent::Release(_) | RowsEvent::RightPress(_) => None,
            RowsEvent::Toggle(row) => listing.expand(row, None),
            RowsEvent::Drag(row) => {
                (self.desk.drag, self.desk.clicks.last) =
                    (listing.drag(row).map(|input| (id, input)), None);
                None
            }
            RowsEvent::Drop(target) => return self.drop_on(id, listing.drop(target)),
        };
        self.give_if_any(id, input);
    }

    /// Says whether the key was wanted. Where there is an OK, Enter is left to it unless activation is heard.
    pub(super) fn rows_key(&mut self, spot: Spot, keys: Shortcut, has_ok: bool) -> bool {
        let (app, id) = (self.recipient.app(), spot.node);
        let Some(listing) = Listing::of(&app.tree()[id]) else {
            let chooser = self.desk.choosers.get(&id);
            let row = chooser
                .and_then(|chooser| moved(chooser.selected, chooser.entries.len(), keys.key));
            return row
                .map(|row| self.pick_in_chooser(id, row, false))
                .is_some();
        };
        let cursor = listing.cursor();
        let is_heard = app.hears(id, TypeId::of::<RowActivated>())
            || app.hears(id, TypeId::of::<ItemActivated>());
        let input = match (keys.key, moved(cursor, listing.count(), keys.key)) {
            (_, Some(row)) if Some(row) == cursor && listing.is_selected(row) => None,
            (_, Some(row)) if keys.modifiers.shift && listing.is_multiple() => {
                listing.select(row, SelectMode::Extend)
            }
            (_, Some(row)) => listing.select(row, SelectMode::Replace),
            (Key::Enter, _) if is_heard || !has_ok => cursor.and_then(|row| listing.activate(row)),
            (Key::Left | Key::Right, _) => {
                cursor.and_then(|row| listing.expand(row, Some(keys.key == Key::Right)))
            }
            _ => return false,
        };
        self.give_if_any(id, input);
        true
    }

    fn give_if_any(&mut self, node: NodeId, input: Option<Input>) {
        if let Some(input) = input {
            self.give(node, input);
        }
    }

    /// The click after a double click starts afresh.
    fn is_double_click(&mut self, spot: Spot, row: usize) -> bool {
        let last = self.desk.clicks.last.take();
        let is_double = last.is_some_and(|(other, at, time)| {
            (other, at) == (spot, row) && self.now.saturating_sub(time) <= DOUBLE_CLICK
        });
        self.desk.clicks.last = (!is_double).then_some((spot, row, self.now));
        is_double
    }
}

/// The row that a key moves to.
fn moved(cursor: Option<usize>, count: usize, key: Key) -> Option<usize> {
    let row = match key {
        Key::Up => cursor.map_or(0, |row| row.saturating_sub(1)),
        Key::Down => cursor.map_or(0, |row| row + 1),
        Key::PageUp => cursor.map_or(0, |row| row.saturating_sub(PAGE)),
        Key::PageDown => cursor.map_or(0, |row| row + PAGE),
        Key::Home => 0,
        Key::End => count,
        _ => return None,
    };
    Some(row.min(count.checked_sub(1)?))
}
