//! Making and destroying nodes.

use std::collections::hash_map::Entry;

use super::Placed;
use crate::widgets::{Dialog, Editor, FileChooser, MessageBox, Page, Tabs, Window};
use crate::{Fault, Item, Job, Layout, Node, NodeId, Parent, Slot, Tree, Widget};

impl Tree {
    #[track_caller]
    pub(crate) fn insert(&mut self, parent: Parent, name: &str, widget: Box<dyn Widget>) -> NodeId {
        let owner = self.owner(parent);
        // A dialog's last handler may open its successor.
        if let Some(closing) = self[owner]
            .child(name)
            .filter(|id| self.closing.contains(id))
        {
            self.destroy(closing);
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
        self.enlist(owner, id);
        id
    }

    #[track_caller]
    pub(crate) fn insert_layout(&mut self, parent: Parent, layout: Layout) -> Slot {
        let owner = self.owner(parent);
        let slot = Slot(self.slots.insert(Placed {
            layout,
            owner,
            items: Vec::new(),
        }));
        self.items_mut(parent).push(Item::Slot(slot));
        self.nodes[owner.0].slots.push(slot);
        slot
    }

    /// Takes the node out of the tree at once. Its handles and handlers last until [`purge`](Self::purge).
    #[track_caller]
    pub(crate) fn destroy(&mut self, id: NodeId) {
        let (Some(owner), false) = (self[id].parent, self[id].is_doomed) else {
            return;
        };
        if id == self.application {
            self.has_ended = true;
            return;
        }
        for member in self.family(id).collect::<Vec<_>>() {
            self.nodes[member.0].is_doomed = true;
            if let Some(job) = self[member].downcast::<Job>() {
                job.cancel();
            }
        }
        let nodes = &self.nodes;
        for list in [
            &mut self.surfaces,
            &mut self.jobs,
            &mut self.multiline_editors,
            &mut self.commands,
        ] {
            list.retain(|id| !nodes[id.0].is_doomed);
        }
        self.detach(owner, id);
        self.last_parent.get_mut().1 = None;
        self.doomed.push(id);
    }

    #[inline]
    pub(crate) fn has_doomed(&self) -> bool {
        !self.doomed.is_empty()
    }

    /// Frees the destroyed nodes, and says which they were.
    pub(crate) fn purge(&mut self) -> Vec<NodeId> {
        let doomed = std::mem::take(&mut self.doomed);
        let gone: Vec<NodeId> = doomed.iter().flat_map(|id| self.family(*id)).collect();
        let lost_a_window = doomed.iter().any(|id| self.is_main_window(*id));
        for id in &gone {
            for slot in self
                .nodes
                .remove(id.0)
                .into_iter()
                .flat_map(|node| node.slots)
            {
                self.slots.remove(slot.0);
            }
            if let Some(changes) = &mut self.changes {
                changes.destroyed.push(*id);
            }
        }
        self.has_ended |= lost_a_window && !self.surfaces.iter().any(|id| self.is_main_window(*id));
        gone
    }

    fn is_main_window(&self, id: NodeId) -> bool {
        self[id].parent == Some(self.application)
            && (self[id].is::<Window>() || self[id].is::<Dialog>())
    }

    #[track_caller]
    fn owner(&self, parent: Parent) -> NodeId {
        match parent.0 {
            Item::Node(id) => id,
            Item::Slot(slot) => {
                self.slots
                    .get(slot.0)
                    .expect("this layout's node has been destroyed")
                    .owner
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

    fn claim_name(&mut self, owner: NodeId, id: NodeId) {
        let (name, made_at) = (self[id].name.clone(), self[id].made_at);
        if name.is_empty() {
            self.faults.push(Fault::EmptyName {
                parent: self.path(owner),
                made_at,
            });
        }
        match self.nodes[owner.0].by_name.entry(name.clone()) {
            Entry::Vacant(free) => drop(free.insert(id)),
            Entry::Occupied(taken) => {
                let twin = *taken.get();
                let (parent, first) = (self.path(owner), self[twin].made_at);
                self.faults.push(Fault::SameName {
                    parent,
                    name: name.to_string(),
                    first,
                    second: made_at,
                });
            }
        }
    }

    /// Enters the node in the lists that spare a search of the tree.
    fn enlist(&mut self, owner: NodeId, id: NodeId) {
        let node = self.edit(id);
        if node.is_doomed {
            return;
        }
        let name = node.name.clone();
        if node.is::<Window>()
            || node.is::<Dialog>()
            || node.is::<MessageBox>()
            || node.is::<FileChooser>()
        {
            self.surfaces.push(id);
        } else if node.is::<Job>() {
            self.jobs.push(id);
        } else if node.downcast().is_some_and(Editor::is_multiline) {
            self.multiline_editors.push(id);
        } else if node.is::<Page>()
            && let Some(tabs) = self.edit(owner).downcast_mut::<Tabs>()
        {
            tabs.add_page(&name);
        }
    }

    fn detach(&mut self, owner: NodeId, id: NodeId) {
        let (name, place) = (
            self[id].name.clone(),
            self[id].slot.map_or(owner.into(), Parent::from),
        );
        self.items_mut(place).retain(|item| *item != Item::Node(id));
        self.nodes[owner.0].children.retain(|child| *child != id);
        let twin = self[owner]
            .children
            .iter()
            .copied()
            .find(|child| self[*child].name == name);
        let parent = self.edit(owner);
        match twin {
            Some(twin) => drop(parent.by_name.insert(name, twin)),
            None => {
                parent.by_name.remove(&name);
                if let Some(tabs) = parent.downcast_mut::<Tabs>() {
                    tabs.remove_page(&name);
                }
            }
        }
    }
}
