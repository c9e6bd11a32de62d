//! Making and destroying nodes.
//!
//! Destruction has two stages. A node leaves the tree at once, which frees its name. It is freed
//! only when the application is idle, so that handlers which are still to run can use its handle.

use std::collections::hash_map::Entry;
use std::mem;
use std::rc::Rc;

use super::{Node, PlacedLayout, Tree};
use crate::description::Role;
use crate::fault::Fault;
use crate::handle::NodeId;
use crate::layout::{Item, Layout, Parent, Slot};
use crate::widget::Widget;

impl Tree {
    #[track_caller]
    pub(crate) fn insert(&mut self, parent: Parent, name: &str, widget: Box<dyn Widget>) -> NodeId {
        self.showings += 1;
        let owner = self.owner(parent);
        // A dialog's last handler may open its successor, under the same name.
        if let Some(namesake) = self[owner].child(name)
            && self.closing.contains(&namesake)
        {
            self.destroy(namesake);
        }
        let mut node = Node::new(name, Some(owner), widget);
        node.is_doomed = self[owner].is_doomed;
        if let Item::Slot(slot) = parent.0 {
            node.slot = Some(slot);
        }
        let id = NodeId(self.nodes.insert(node));
        self.items_mut(parent).push(Item::Node(id));
        self.nodes[owner.0].children.push(id);
        self.claim_name(owner, id);
        self.register_role(owner, id);
        id
    }

    #[track_caller]
    pub(crate) fn insert_layout(&mut self, parent: Parent, layout: Layout) -> Slot {
        let owner = self.owner(parent);
        let slot = Slot(self.slots.insert(PlacedLayout {
            layout,
            owner,
            items: Vec::new(),
        }));
        self.items_mut(parent).push(Item::Slot(slot));
        self.nodes[owner.0].slots.push(slot);
        slot
    }

    /// Takes the node out of the tree at once. Its handles and handlers last until
    /// [`purge`](Self::purge).
    #[track_caller]
    pub(crate) fn destroy(&mut self, id: NodeId) {
        let Some(owner) = self[id].parent else {
            return;
        };
        if self[id].is_doomed {
            return;
        }
        if id == self.application {
            self.has_ended = true;
            return;
        }
        let family: Vec<NodeId> = self.family(id).collect();
        for member in family {
            let node = &mut self.nodes[member.0];
            node.is_doomed = true;
            node.widget.on_node_destroyed();
        }
        self.unregister_doomed();
        self.detach(owner, id);
        self.last_parent.get_mut().node = None;
        self.doomed.push(id);
    }

    #[inline]
    pub(crate) fn has_doomed(&self) -> bool {
        !self.doomed.is_empty()
    }

    /// Frees the destroyed nodes, and says which they were.
    pub(crate) fn purge(&mut self) -> Vec<NodeId> {
        let doomed = mem::take(&mut self.doomed);
        let gone: Vec<NodeId> = doomed.iter().flat_map(|id| self.family(*id)).collect();
        let lost_main_window = doomed.iter().any(|id| self.is_main_window(*id));
        for id in &gone {
            self.free(*id);
        }
        if lost_main_window && !self.surfaces.iter().any(|id| self.is_main_window(*id)) {
            self.has_ended = true;
        }
        gone
    }

    fn free(&mut self, id: NodeId) {
        if let Some(node) = self.nodes.remove(id.0) {
            for slot in &node.slots {
                self.slots.remove(slot.0);
            }
        }
        if let Some(changes) = &mut self.changes {
            changes.note_destroyed(id);
        }
    }

    fn is_main_window(&self, id: NodeId) -> bool {
        let node = &self[id];
        let is_window = matches!(node.role(), Role::Window | Role::Dialog { .. });
        is_window && node.parent == Some(self.application)
    }

    /// The node that a parent is, or whose layout it is.
    #[track_caller]
    fn owner(&self, parent: Parent) -> NodeId {
        match parent.0 {
            Item::Node(id) => id,
            Item::Slot(slot) => {
                let placed = self.slots.get(slot.0);
                placed.expect("this layout's node has been destroyed").owner
            }
        }
    }

    #[track_caller]
    fn items_mut(&mut self, parent: Parent) -> &mut Vec<Item> {
        match parent.0 {
            Item::Node(id) => &mut self.edit(id).items,
            Item::Slot(slot) => &mut self.slots[slot.0].items,
        }
    }

    /// Makes the node the one that its name leads to, unless an older sibling has that name.
    fn claim_name(&mut self, owner: NodeId, id: NodeId) {
        let name = Rc::clone(&self[id].name);
        let made_at = self[id].made_at;
        if name.is_empty() {
            let parent = self.node_path(owner);
            self.faults.push(Fault::EmptyName { parent, made_at });
        }
        match self.nodes[owner.0].by_name.entry(name) {
            Entry::Vacant(free) => {
                free.insert(id);
            }
            Entry::Occupied(taken) => {
                let namesake = *taken.get();
                self.nodes[owner.0].may_have_namesakes = true;
                self.faults.push(Fault::SameName {
                    parent: self.node_path(owner),
                    name: self[id].name().to_owned(),
                    first: self[namesake].made_at,
                    second: made_at,
                });
            }
        }
    }

    /// Tells whoever keeps track of the nodes of its role.
    fn register_role(&mut self, owner: NodeId, id: NodeId) {
        // Through `edit`, so that a watcher learns of the new node.
        let node = self.edit(id);
        if node.is_doomed {
            return;
        }
        match node.role() {
            Role::Window | Role::Dialog { .. } | Role::Blocking => self.surfaces.push(id),
            Role::Job => self.jobs.push(id),
            Role::MultilineEditor => self.multiline_editors.push(id),
            Role::Page => {
                let name = Rc::clone(&node.name);
                self.edit(owner).widget.page_added(&name);
            }
            Role::ContextMenu => self.edit(owner).may_have_context_menu = true,
            Role::Plain | Role::Menu | Role::Radio => {}
        }
    }

    fn unregister_doomed(&mut self) {
        let is_alive = |id: &NodeId| !self.nodes[id.0].is_doomed;
        self.surfaces.retain(is_alive);
        self.jobs.retain(is_alive);
        self.multiline_editors.retain(is_alive);
        self.commands.retain(is_alive);
    }

    /// Takes the node from among its parent's children, and frees its name.
    fn detach(&mut self, owner: NodeId, id: NodeId) {
        let place = match self[id].slot {
            Some(slot) => Parent::from(slot),
            None => Parent::from(owner),
        };
        remove(self.items_mut(place), &Item::Node(id));
        remove(&mut self.nodes[owner.0].children, &id);

        // Two siblings of one name are a fault, but the application goes on: the oldest that is
        // left takes the name over.
        let name = Rc::clone(&self[id].name);
        let mut namesake = None;
        if self[owner].may_have_namesakes {
            let mut siblings = self[owner].children.iter().copied();
            namesake = siblings.find(|sibling| self[*sibling].name == name);
        }
        let parent = self.edit(owner);
        if let Some(namesake) = namesake {
            parent.by_name.insert(name, namesake);
        } else {
            parent.by_name.remove(&name);
            parent.widget.child_removed(&name);
        }
    }
}

/// Removes an element that the list has once. Most are taken from one of its ends.
fn remove<T: PartialEq>(list: &mut Vec<T>, element: &T) {
    if list.last() == Some(element) {
        list.pop();
    } else if let Some(position) = list.iter().position(|it| it == element) {
        list.remove(position);
    }
}
