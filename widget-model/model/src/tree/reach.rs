//! Which nodes a person can see and use, and what is in the way of the others.

use std::mem;

use dacapo_target::Status;

use super::{Node, Tree};
use crate::description::Role;
use crate::handle::NodeId;

impl Tree {
    /// The node's effective status. It is shown if neither it nor an ancestor is hidden, or is a
    /// page that is not selected. It is enabled if it and its ancestors all are.
    pub fn status(&self, id: NodeId) -> Status {
        let mut node = &self[id];
        let mut status = node.own_status();
        while let Some(parent) = node.parent {
            let parent = &self[parent];
            status.shown &= parent.is_shown && !is_page_behind(node, parent);
            status.enabled &= parent.is_enabled;
            node = parent;
        }
        status
    }

    /// A count that grows whenever a node may have come into view.
    pub fn showings(&self) -> u64 {
        self.showings
    }

    /// Shows or hides a node. The windows that this opens come to the front, as on any desktop.
    #[track_caller]
    pub(crate) fn set_shown(&mut self, id: NodeId, is_shown: bool) {
        let was_shown = mem::replace(&mut self.edit(id).is_shown, is_shown);
        if is_shown && !was_shown {
            self.showings += 1;
            let mut surfaces = mem::take(&mut self.surfaces);
            // The sort is stable, so a dialog stays in front of the one that owns it.
            surfaces.sort_by_key(|surface| self.is_within(*surface, id));
            self.surfaces = surfaces;
        }
    }

    /// The shown nodes that have windows of their own, in the order in which they were shown.
    pub fn surfaces(&self) -> impl DoubleEndedIterator<Item = NodeId> {
        let all = self.surfaces.iter().copied();
        all.filter(|id| self.status(*id).shown)
    }

    /// The window, dialog or box that the node is in, or is.
    pub fn surface_of(&self, id: NodeId) -> Option<NodeId> {
        self.lineage(id).find(|id| self.surfaces.contains(id))
    }

    /// The newest message box or file chooser, which must be answered before anything else.
    pub fn blocker(&self) -> Option<NodeId> {
        self.newest_surface(Role::Blocking)
    }

    /// The blocking box, or else the newest modal dialog, that keeps a person from reaching the
    /// node.
    pub fn obstacle(&self, id: NodeId) -> Option<NodeId> {
        let modal_dialog = || self.newest_surface(Role::Dialog { is_modal: true });
        let topmost = self.blocker().or_else(modal_dialog)?;
        if self.is_within(id, topmost) {
            return None;
        }
        Some(topmost)
    }

    /// The contextual menu that a right click on this very node opens.
    pub fn context_menu(&self, id: NodeId) -> Option<NodeId> {
        if !self[id].may_have_context_menu {
            return None;
        }
        let is_shown_menu = |node: &Node| node.role() == Role::ContextMenu && node.is_shown;
        let mut children = self[id].children.iter().copied();
        children.find(|child| is_shown_menu(&self[*child]))
    }

    /// Whether the node is part of a contextual menu, where visibility is not compared.
    pub fn is_in_context_menu(&self, id: NodeId) -> bool {
        self.lineage(id)
            .any(|id| self[id].role() == Role::ContextMenu)
    }

    fn newest_surface(&self, role: Role) -> Option<NodeId> {
        // The role comes first, as it is far cheaper to learn than the status.
        let mut newest_first = self.surfaces.iter().rev().copied();
        newest_first.find(|id| self[*id].role() == role && self.status(*id).shown)
    }
}

fn is_page_behind(node: &Node, parent: &Node) -> bool {
    node.role() == Role::Page && parent.widget().hides_page(node.name())
}
