//! From a node to its path, and back.

use std::borrow::Cow;

use dacapo_target::NodePath;

use super::Tree;
use crate::handle::NodeId;

/// How far a path got.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Missing {
    /// The deepest node found. `None` if even the first name is wrong.
    pub deepest: Option<NodeId>,
    /// The name that is not among its children.
    pub name: String,
}

impl Tree {
    /// The names from the root to the node.
    pub fn node_path(&self, id: NodeId) -> NodePath {
        let mut names: Vec<&str> = self.lineage(id).map(|id| self[id].name()).collect();
        names.reverse();
        NodePath::from_names(names)
    }

    /// The node at a path. The cost depends on the depth alone.
    pub fn find(&self, path: &NodePath) -> Result<NodeId, Missing> {
        let (above, name) = path.split_last();
        let parent = match above {
            Some(above) => self.find_parent(path, above)?,
            None => None,
        };
        self.descend(parent, name)
    }

    /// As [`node_path`](Self::node_path), as it is spelt.
    pub fn path(&self, id: NodeId) -> String {
        self.node_path(id).to_string()
    }

    /// As [`find`](Self::find), from a spelling.
    pub fn resolve(&self, path: &str) -> Result<NodeId, Missing> {
        self.find(&path.into())
    }

    /// The node at all the names of `path` but the last, which are spelt as `spelling`.
    fn find_parent(&self, path: &NodePath, spelling: &str) -> Result<Option<NodeId>, Missing> {
        let mut last = self.last_parent.borrow_mut();
        if last.node.is_some() && last.spelling == spelling {
            return Ok(last.node);
        }
        let mut names = path.names();
        names.next_back();
        let mut parent = None;
        for name in names {
            parent = Some(self.descend(parent, name)?);
        }
        spelling.clone_into(&mut last.spelling);
        last.node = parent;
        Ok(parent)
    }

    /// The child with this name. With no parent, it is the root that must have it.
    #[inline]
    fn descend(&self, parent: Option<NodeId>, name: Cow<'_, str>) -> Result<NodeId, Missing> {
        let found = match parent {
            Some(parent) => self[parent].child(&name),
            None if name == self[self.selector].name() => Some(self.selector),
            None => None,
        };
        found.ok_or_else(|| Missing {
            deepest: parent,
            name: name.into_owned(),
        })
    }
}
