//! The nodes that were edited last, so that a view need only build those again.
//!
//! Unlike the list in `changes`, reading this takes nothing away, so any number of views may.

use std::sync::atomic::{AtomicU64, Ordering};

use crate::handle::NodeId;

/// A view that has missed more edits than this starts afresh.
const CAPACITY: usize = 256;

/// A moment in the life of one tree.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Revision {
    /// Step tests build one tree after another, and their nodes have the same ids.
    tree: u64,
    edits: usize,
}

pub(super) struct RecentEdits {
    now: Revision,
    /// A ring, in which edit `n` is at `n % CAPACITY`.
    nodes: Box<[NodeId; CAPACITY]>,
}

impl RecentEdits {
    /// `filler` is any node. It is never read.
    pub(super) fn new(filler: NodeId) -> Self {
        static TREES: AtomicU64 = AtomicU64::new(0);

        let tree = TREES.fetch_add(1, Ordering::Relaxed);
        Self {
            now: Revision { tree, edits: 0 },
            nodes: Box::new([filler; CAPACITY]),
        }
    }

    #[inline]
    pub(super) fn note(&mut self, id: NodeId) {
        self.nodes[self.now.edits % CAPACITY] = id;
        self.now.edits = self.now.edits.wrapping_add(1);
    }

    pub(super) fn revision(&self) -> Revision {
        self.now
    }

    pub(super) fn since(&self, then: Revision) -> Option<impl Iterator<Item = NodeId>> {
        let count = self.now.edits.wrapping_sub(then.edits);
        if then.tree != self.now.tree || count > CAPACITY {
            return None;
        }
        let edits = (0..count).map(move |offset| then.edits.wrapping_add(offset));
        Some(edits.map(|edit| self.nodes[edit % CAPACITY]))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tree::Tree;

    #[test]
    fn edits_are_told_until_there_are_too_many_and_only_of_the_same_tree() {
        let mut tree = Tree::new();
        let node = tree.application();
        let then = tree.revision();
        assert!(Tree::new().edits_since(then).is_none());

        for _ in 0..CAPACITY {
            tree.edit(node);
        }
        let edited: Vec<NodeId> = tree.edits_since(then).unwrap().collect();
        assert_eq!(edited, [node; CAPACITY]);
        tree.edit(node);
        assert!(tree.edits_since(then).is_none());
    }
}
