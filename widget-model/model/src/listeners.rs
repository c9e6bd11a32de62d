//! Which handlers wait at each node, and for what. It does not know how a handler is called.

use std::any::TypeId;

use slotmap::SecondaryMap;

use crate::handle::{NodeId, NodeKey};

pub(crate) struct Listener<H> {
    /// `None` hears every kind.
    pub(crate) kind: Option<TypeId>,
    /// `None` hears every sender.
    pub(crate) sender: Option<NodeId>,
    pub(crate) handler: H,
}

impl<H> Listener<H> {
    pub(crate) fn hears(&self, sender: NodeId, kind: TypeId) -> bool {
        self.kind.is_none_or(|wanted| wanted == kind)
            && self.sender.is_none_or(|wanted| wanted == sender)
    }
}

pub(crate) struct Listeners<H>(SecondaryMap<NodeKey, Vec<Listener<H>>>);

impl<H> Listeners<H> {
    pub(crate) fn new() -> Self {
        Self(SecondaryMap::new())
    }

    pub(crate) fn add(&mut self, node: NodeId, listener: Listener<H>) {
        if let Some(entry) = self.0.entry(node.0) {
            entry.or_default().push(listener);
        }
    }

    pub(crate) fn forget(&mut self, node: NodeId) {
        self.0.remove(node.0);
    }

    /// In the order that they were added.
    pub(crate) fn at(&self, node: NodeId) -> &[Listener<H>] {
        self.0.get(node.0).map_or(&[], Vec::as_slice)
    }
}
