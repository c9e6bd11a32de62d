//! Which nodes may have changed, so that a watcher need not look at the others.

use foldhash::HashSet;

use crate::handle::NodeId;

/// What has happened to a node since the last look.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    /// It was made, or lent out for writing.
    Touched(NodeId),
    /// It is gone.
    Destroyed(NodeId),
}

#[derive(Default)]
pub(super) struct Changes {
    /// In the order of their first touch.
    touched: Vec<NodeId>,
    seen: HashSet<NodeId>,
    destroyed: Vec<NodeId>,
}

impl Changes {
    pub(super) fn note_touched(&mut self, id: NodeId) {
        if self.seen.insert(id) {
            self.touched.push(id);
        }
    }

    pub(super) fn note_destroyed(&mut self, id: NodeId) {
        self.destroyed.push(id);
    }

    /// The destroyed nodes, then the touched ones that still exist.
    pub(super) fn into_list(self, exists: impl Fn(NodeId) -> bool) -> Vec<Change> {
        let destroyed = self.destroyed.into_iter().map(Change::Destroyed);
        let touched = self.touched.into_iter().filter(|id| exists(*id));
        destroyed.chain(touched.map(Change::Touched)).collect()
    }
}
