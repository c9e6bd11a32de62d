//! Menus and combos that are open.

use dacapo_model::widgets::{Combo, ContextMenu, Menu, MenuGroup};
use dacapo_model::{Arrangement, Item, Key, NodeId, Shortcut, Tree, inputs};

use super::{Desk, Turn};
use crate::parts::popup::Anchor;
use crate::spot::Spot;

pub(crate) struct Open {
    pub(crate) node: NodeId,
    pub(crate) anchor: Anchor,
    /// A position among a menu's entries, or a combo's lines.
    pub(crate) highlight: Option<usize>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Entry {
    Node(NodeId),
    Separator,
}

/// What a menu or a menu bar shows: groups opened out, and no separator at an end or beside another.
pub(crate) fn entries(tree: &Tree, menu: NodeId) -> Vec<Entry> {
    fn collect(tree: &Tree, items: &[Item], entries: &mut Vec<Entry>) {
        for item in items {
            match *item {
                Item::Slot(slot) if tree.slot(slot).0.arrangement != Arrangement::Separator => {
                    collect(tree, tree.slot(slot).1, entries)
                }
                Item::Slot(_) if matches!(entries.last(), Some(Entry::Node(_))) => {
                    entries.push(Entry::Separator)
                }
                Item::Node(id) if tree[id].is_shown() && tree[id].is::<MenuGroup>() => {
                    collect(tree, tree[id].items(), entries)
                }
                Item::Node(id)
                    if tree[id].is_shown()
                        && tree.surface_of(id) != Some(id)
                        && tree[id].widget().label().is_some() =>
                {
                    entries.push(Entry::Node(id));
                }
                _ => {}
            }
        }
    }
    let mut entries = Vec::new();
    collect(tree, tree[menu].items(), &mut entries);
    entries.pop_if(|last| *last == Entry::Separator);
    entries
}

/// The menu in whose popup a node appears.
pub(crate) fn parent_menu(tree: &Tree, node: NodeId) -> Option<NodeId> {
    let parent = tree
        .lineage(node)
        .skip(1)
        .find(|id| !tree[*id].is::<MenuGroup>())?;
    (tree[parent].is::<Menu>() || tree[parent].is::<ContextMenu>()).then_some(parent)
}

impl Desk {
    /// Opens the menus that lead to a node, and tells nobody.
    pub(crate) fn show_menus_of(&mut self, tree: &Tree, node: NodeId) {
        let menus = std::iter::successors(parent_menu(tree, node), |menu| parent_menu(tree, *menu));
        let anchor = |menu: NodeId| match (parent_menu(tree, menu), tree[menu].parent()) {
            (Some(_), _) => Anchor::Beside(menu.into()),
            (None, Some(owner)) if tree[menu].is::<ContextMenu>() => Anchor::Beside(owner.into()),
            _ => Anchor::Below(menu.into()),
        };
        self.popups = menus
            .map(|menu| Open {
                node: menu,
                anchor: anchor(menu),
                highlight: None,
            })
            .collect();
        self.popups.reverse();
    }
}

impl Turn<'_> {
    pub(super) fn press_menu(&mut self, menu: NodeId) {
        let is_open = self.desk.popups.iter().any(|open| open.node == menu);
        match parent_menu(self.tree(), menu) {
            Some(_) => self.hover(menu),
            None if is_open => self.desk.popups.clear(),
            None => self.open(0, menu, Anchor::Below(menu.into())),
        }
    }

    pub(super) fn hover(&mut self, node: NodeId) {
        let Some(parent) = parent_menu(self.tree(), node) else {
            if self
                .desk
                .popups
                .first()
                .is_some_and(|open| open.node != node)
            {
                self.open(0, node, Anchor::Below(node.into()));
            }
            return;
        };
        let Some(depth) = self.desk.popups.iter().position(|open| open.node == parent) else {
            return;
        };
        self.desk.popups[depth].highlight = entries(self.tree(), parent)
            .iter()
            .position(|entry| *entry == Entry::Node(node));
        if self
            .desk
            .popups
            .get(depth + 1)
            .is_some_and(|open| open.node == node)
        {
            return;
        }
        self.desk.popups.truncate(depth + 1);
        if self.tree()[node].is::<Menu>() {
            self.open(depth + 1, node, Anchor::Beside(node.into()));
        }
    }

    /// Opens a contextual menu at the pointer, or below a spot.
    pub(super) fn open_context(&mut self, menu: NodeId, below: Option<Spot>) {
        self.open(0, menu, below.map_or(Anchor::Pointer, Anchor::Below));
    }

    pub(super) fn open_combo(&mut self, combo: NodeId) {
        if self.move_focus(combo.into()) {
            let highlight = self.tree().widget(combo).and_then(Combo::selected);
            self.desk.popups = vec![Open {
                node: combo,
                anchor: Anchor::Under(combo.into()),
                highlight,
            }];
        }
    }

    pub(super) fn choose(&mut self, node: NodeId, index: usize) {
        self.desk.popups.clear();
        if let Some(combo) = self
            .tree()
            .widget::<Combo>(node)
            .filter(|combo| index < combo.rows().len())
        {
            self.give(node, inputs::choose(combo, index));
        }
    }

    fn open(&mut self, depth: usize, menu: NodeId, anchor: Anchor) {
        self.desk.popups.truncate(depth);
        if self.commit_draft() {
            self.give(menu, inputs::open_menu());
            self.desk.popups.push(Open {
                node: menu,
                anchor,
                highlight: None,
            });
        }
    }

    /// Opens a menu of the bar with its first entry highlighted.
    pub(super) fn open_by_key(&mut self, menu: NodeId) {
        self.open(0, menu, Anchor::Below(menu.into()));
        self.move_highlight(1);
    }

    /// A key, while a menu or a combo is open.
    pub(super) fn popup_key(&mut self, keys: Shortcut) {
        let Some(&Open {
            node, highlight, ..
        }) = self.desk.popups.last()
        else {
            return;
        };
        let is_combo = self.tree()[node].is::<Combo>();
        let entry = highlight.and_then(|at| entries(self.tree(), node).get(at).copied());
        match (keys.key, entry) {
            (Key::Escape, _) => drop(self.desk.popups.pop()),
            (Key::Tab | Key::F(10), _) => self.desk.popups.clear(),
            (Key::Down, _) => self.move_highlight(1),
            (Key::Up, _) => self.move_highlight(-1),
            (Key::Enter | Key::Space, _) if is_combo => {
                highlight.map_or((), |index| self.choose(node, index))
            }
            (Key::Enter | Key::Space | Key::Right, Some(Entry::Node(menu)))
                if self.tree()[menu].is::<Menu>() =>
            {
                self.hover(menu);
                self.move_highlight(1);
            }
            (Key::Enter | Key::Space, Some(Entry::Node(item))) => self.press(item.into()),
            (Key::Left, _) if self.desk.popups.len() > 1 => drop(self.desk.popups.pop()),
            (Key::Left, _) => self.open_neighbour(-1),
            (Key::Right, _) => self.open_neighbour(1),
            _ => {}
        }
    }

    fn move_highlight(&mut self, by: isize) {
        let Some(&Open {
            node, highlight, ..
        }) = self.desk.popups.last()
        else {
            return;
        };
        let tree = self.tree();
        let next = match (tree.get(node), tree.widget::<Combo>(node)) {
            (None, _) => None,
            (_, Some(combo)) => Some(highlight.map_or(0, |at| at.saturating_add_signed(by)))
                .filter(|at| *at < combo.rows().len()),
            _ => next_enabled(tree, &entries(tree, node), highlight, by).map(|(at, _)| at),
        };
        if let Some(open) = self.desk.popups.last_mut() {
            open.highlight = next.or(highlight);
        }
    }

    fn open_neighbour(&mut self, by: isize) {
        let (tree, menu) = (self.tree(), self.desk.popups[0].node);
        let Some(bar) = tree[menu].parent().filter(|_| tree[menu].is::<Menu>()) else {
            return;
        };
        let menus = entries(tree, bar);
        let at = menus.iter().position(|entry| *entry == Entry::Node(menu));
        if let Some((_, next)) =
            next_enabled(tree, &menus, at, by).filter(|(_, next)| tree[*next].is::<Menu>())
        {
            self.open_by_key(next);
        }
    }
}

/// The next entry that can be used, going round past the ends.
fn next_enabled(
    tree: &Tree,
    entries: &[Entry],
    from: Option<usize>,
    by: isize,
) -> Option<(usize, NodeId)> {
    let count = entries.len() as isize;
    let start = from.map_or(if by > 0 { -1 } else { 0 }, |at| at as isize);
    (1..=count)
        .map(|steps| (start + steps * by).rem_euclid(count) as usize)
        .find_map(|at| match entries[at] {
            Entry::Node(id) if tree.status(id).enabled => Some((at, id)),
            _ => None,
        })
}
