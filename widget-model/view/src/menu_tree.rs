//! The tree as menus show it: which entries a menu has, and which menu an entry is in.

use dacapo_model::{Arrangement, Item, NodeId, Role, Tree};

use crate::description::Dock;
use crate::primitives::popup::Anchor;
use crate::state::OpenPopup;
use crate::widget_view::Views;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Entry {
    Node(NodeId),
    Separator,
}

impl Entry {
    pub(crate) fn node(self) -> Option<NodeId> {
        match self {
            Self::Node(id) => Some(id),
            Self::Separator => None,
        }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct MenuTree<'a> {
    tree: &'a Tree,
    views: Views,
}

impl<'a> MenuTree<'a> {
    pub(crate) fn new(tree: &'a Tree, views: Views) -> Self {
        Self { tree, views }
    }

    /// Whether the node is a menu with a caption: one in a bar, or a submenu.
    pub(crate) fn is_menu(self, id: NodeId) -> bool {
        self.tree[id].role() == Role::Menu
    }

    pub(crate) fn is_bar(self, id: NodeId) -> bool {
        self.views.of(&self.tree[id]).dock() == Some(Dock::Menus)
    }

    /// The node whose right click opens this one, if this is a contextual menu.
    pub(crate) fn context_owner(self, id: NodeId) -> Option<NodeId> {
        let node = &self.tree[id];
        if node.role() == Role::ContextMenu {
            node.parent()
        } else {
            None
        }
    }

    /// What a menu or a menu bar shows: groups opened out, and no separator at an end or beside
    /// another.
    pub(crate) fn entries(self, menu: NodeId) -> Vec<Entry> {
        let mut entries = Vec::new();
        self.collect(self.tree[menu].items(), &mut entries);
        entries.pop_if(|last| *last == Entry::Separator);
        entries
    }

    /// The menu in whose popup a node appears.
    pub(crate) fn parent_menu(self, id: NodeId) -> Option<NodeId> {
        let mut ancestors = self.tree.lineage(id).skip(1);
        let parent = ancestors.find(|ancestor| !self.is_group(*ancestor))?;
        matches!(self.tree[parent].role(), Role::Menu | Role::ContextMenu).then_some(parent)
    }

    /// The popups that must be open for a node to be seen, outermost first.
    pub(crate) fn popups_showing(self, id: NodeId) -> Vec<OpenPopup> {
        let Some(menu) = self.parent_menu(id) else {
            return Vec::new();
        };
        let anchor = if self.parent_menu(menu).is_some() {
            Anchor::Beside(menu.into())
        } else if let Some(owner) = self.context_owner(menu) {
            // There is no pointer for it to open at.
            Anchor::Beside(owner.into())
        } else {
            Anchor::Below(menu.into())
        };
        let mut popups = self.popups_showing(menu);
        popups.push(OpenPopup::new(menu, anchor));
        popups
    }

    fn is_group(self, id: NodeId) -> bool {
        self.views.of(&self.tree[id]).is_menu_group()
    }

    fn collect(self, items: &[Item], entries: &mut Vec<Entry>) {
        for item in items {
            match *item {
                Item::Node(id) => self.collect_node(id, entries),
                Item::Slot(slot) => {
                    let (layout, items) = self.tree.slot(slot);
                    if layout.arrangement != Arrangement::Separator {
                        self.collect(items, entries);
                    } else if let Some(Entry::Node(_)) = entries.last() {
                        entries.push(Entry::Separator);
                    }
                }
            }
        }
    }

    fn collect_node(self, id: NodeId, entries: &mut Vec<Entry>) {
        let node = &self.tree[id];
        if !node.is_shown() {
            return;
        }
        if self.is_group(id) {
            self.collect(node.items(), entries);
            return;
        }
        // A dialog that a menu owns has a caption too.
        let is_surface = self.tree.surface_of(id) == Some(id);
        if !is_surface && node.widget().label().is_some() {
            entries.push(Entry::Node(id));
        }
    }
}
