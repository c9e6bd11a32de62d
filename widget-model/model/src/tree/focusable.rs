//! Which nodes of a window can have the keyboard's focus.
//!
//! A replay with no view must know that too. The view's order for Tab has the same nodes, and adds
//! the parts that are no nodes, such as a dialog's standard buttons.

use super::Tree;
use crate::description::{Focusability, Role};
use crate::handle::NodeId;
use crate::layout::Item;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Wanted {
    All,
    FieldsOnly,
}

impl Tree {
    /// The node itself if it can have the focus, or else the first within it that can.
    pub(super) fn first_focusable(&self, node: NodeId) -> Option<NodeId> {
        self.get(node)?;
        let window = &self[self.surface_of(node)?];
        let mut focusable = self.focusable_among(window.items(), Wanted::All);
        let last = window.widget().children_laid_out_last();
        focusable.sort_by_key(|id| last.contains(id));
        focusable.into_iter().find(|id| self.is_within(*id, node))
    }

    /// In the order that they are laid out.
    fn focusable_among(&self, items: &[Item], wanted: Wanted) -> Vec<NodeId> {
        let nodes = self.nodes_among(items).into_iter();
        nodes
            .flat_map(|id| self.focusable_within(id, wanted))
            .collect()
    }

    fn focusable_within(&self, id: NodeId, wanted: Wanted) -> Vec<NodeId> {
        if !self.is_shown_and_enabled(id) {
            return Vec::new();
        }
        let node = &self[id];
        match node.widget().focusability_in_window() {
            Focusability::Never => Vec::new(),
            Focusability::Control if wanted == Wanted::FieldsOnly => Vec::new(),
            Focusability::Control | Focusability::Field => vec![id],
            Focusability::Container => self.focusable_among(node.items(), wanted),
            Focusability::Toolbar => self.focusable_among(node.items(), Wanted::FieldsOnly),
            Focusability::Pages => {
                let Some(page) = self.shown_page(id) else {
                    return Vec::new();
                };
                let mut focusable = vec![id];
                focusable.extend(self.focusable_among(self[page].items(), wanted));
                focusable
            }
        }
    }

    fn shown_page(&self, parent: NodeId) -> Option<NodeId> {
        let mut children = self[parent].children().iter().copied();
        children.find(|child| self[*child].role() == Role::Page && self.status(*child).shown)
    }

    pub(super) fn is_shown_and_enabled(&self, id: NodeId) -> bool {
        let status = self.status(id);
        status.shown && status.enabled
    }
}
