//! Which nodes may have changed, so that a watcher need not look at the others.

use foldhash::HashSet;

use crate::{NodeId, Tree};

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
    touched: Vec<NodeId>,
    seen: HashSet<NodeId>,
    pub(super) destroyed: Vec<NodeId>,
}

impl Changes {
    pub(super) fn touch(&mut self, id: NodeId) {
        if self.seen.insert(id) {
            self.touched.push(id);
        }
    }
}

impl Tree {
    /// The changes since the last call. The first call starts the watch, and gives every node.
    pub(crate) fn take_changes(&mut self) -> Vec<Change> {
        let Some(changes) = self.changes.replace(Changes::default()) else {
            return self.family(self.selector).map(Change::Touched).collect();
        };
        let touched = changes
            .touched
            .into_iter()
            .filter(|id| self.get(*id).is_some());
        changes
            .destroyed
            .into_iter()
            .map(Change::Destroyed)
            .chain(touched.map(Change::Touched))
            .collect()
    }
}
