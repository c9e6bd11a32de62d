//! Paths: from a node to text, and back.

use std::borrow::Cow;

use crate::{NodeId, Tree};

/// How far a path got.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Missing {
    /// The deepest node found. `None` if even the first name is wrong.
    pub deepest: Option<NodeId>,
    /// The name that is not among its children.
    pub name: String,
}

impl Tree {
    /// The names from the root to the node, each followed by `/`.
    pub fn path(&self, id: NodeId) -> String {
        let lineage: Vec<NodeId> = self.lineage(id).collect();
        lineage
            .iter()
            .rev()
            .map(|id| self[*id].name.replace('%', "%25").replace('/', "%2F") + "/")
            .collect()
    }

    /// The node at a path. The cost depends on the depth alone.
    pub fn resolve(&self, path: &str) -> Result<NodeId, Missing> {
        let path = path.strip_suffix('/').unwrap_or(path);
        let Some(slash) = path.bytes().rposition(|byte| byte == b'/') else {
            return self.walk(path);
        };
        let (above, mut last) = (&path[..slash], self.last_parent.borrow_mut());
        let parent = match &*last {
            (known, Some(parent)) if known == above => *parent,
            _ => {
                let parent = self.walk(above)?;
                above.clone_into(&mut last.0);
                *last.1.insert(parent)
            }
        };
        self.descend(parent, &path[slash + 1..])
    }

    fn walk(&self, path: &str) -> Result<NodeId, Missing> {
        let mut names = path.split('/');
        let first = unescape(names.next().unwrap_or_default());
        if first != self[self.selector].name() {
            return Err(Missing {
                deepest: None,
                name: first.into_owned(),
            });
        }
        names.try_fold(self.selector, |id, name| self.descend(id, name))
    }

    fn descend(&self, id: NodeId, name: &str) -> Result<NodeId, Missing> {
        let name = unescape(name);
        self[id].child(&name).ok_or_else(|| Missing {
            deepest: Some(id),
            name: name.into_owned(),
        })
    }
}

fn unescape(name: &str) -> Cow<'_, str> {
    if name.bytes().any(|byte| byte == b'%') {
        name.replace("%2F", "/")
            .replace("%2f", "/")
            .replace("%25", "%")
            .into()
    } else {
        name.into()
    }
}
