//! References to nodes.

use std::fmt;
use std::marker::PhantomData;

slotmap::new_key_type! {
    pub(crate) struct NodeKey;
}

/// A node of any kind. It never comes to mean another node.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct NodeId(pub(crate) NodeKey);

/// A node whose widget is a `W`: `ui[handle]` is the widget.
pub struct Handle<W> {
    id: NodeId,
    widget: PhantomData<fn() -> W>,
}

impl<W> Handle<W> {
    pub(crate) fn new(id: NodeId) -> Self {
        Self {
            id,
            widget: PhantomData,
        }
    }

    /// The same node, without its type.
    pub fn id(self) -> NodeId {
        self.id
    }
}

impl<W> From<Handle<W>> for NodeId {
    fn from(handle: Handle<W>) -> Self {
        handle.id
    }
}

// Derived, these would ask the same of `W`.
impl<W> Clone for Handle<W> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<W> Copy for Handle<W> {}

impl<W> PartialEq for Handle<W> {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

impl<W> Eq for Handle<W> {}

impl<W> fmt::Debug for Handle<W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.id.fmt(f)
    }
}
