//! The nodes of an application, without its handlers.

mod changes;
mod node;
mod paths;
mod structure;

use std::cell::RefCell;

use slotmap::SlotMap;

pub use changes::Change;
pub use node::Node;
pub use paths::Missing;

use crate::cascade::Queue;
use crate::handle::NodeKey;
use crate::layout::SlotKey;
use crate::sessions::Sessions;
use crate::widget::Fixture;
use crate::widgets::{ContextMenu, Dialog, FileChooser, MessageBox, Place, Tabs};
use crate::{Fault, Item, Layout, NodeId, OpenSession, Slot, Theme, Widget};

/// Whether a person could use a node, its ancestors considered.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Status {
    /// Neither it nor an ancestor is hidden, or on a tab that is not selected.
    pub shown: bool,
    /// Neither it nor an ancestor is disabled.
    pub enabled: bool,
}

struct Placed {
    layout: Layout,
    owner: NodeId,
    items: Vec<Item>,
}

/// What views, the recorder and the replayer read.
pub struct Tree {
    nodes: SlotMap<NodeKey, Node>,
    slots: SlotMap<SlotKey, Placed>,
    selector: NodeId,
    application: NodeId,
    surfaces: Vec<NodeId>,
    jobs: Vec<NodeId>,
    multiline_editors: Vec<NodeId>,
    doomed: Vec<NodeId>,
    changes: Option<changes::Changes>,
    /// The path of the last parent that was looked up, as the next target is often a sibling. Freeing a name forgets it.
    last_parent: RefCell<(String, Option<NodeId>)>,
    pub(crate) closing: Vec<NodeId>,
    pub(crate) commands: Vec<NodeId>,
    pub(crate) drag: Option<(NodeId, Place)>,
    pub(crate) queue: Queue,
    pub(crate) faults: Vec<Fault>,
    pub(crate) sessions: Sessions,
    pub(crate) levels: Vec<(String, String)>,
    pub(crate) theme: Theme,
    pub(crate) has_ended: bool,
}

impl Tree {
    pub(crate) fn new() -> Self {
        // Room that is never touched costs nothing, and growing into it would copy every node.
        let mut nodes = SlotMap::with_capacity_and_key(256);
        let root = Node::new(
            "CATCommandSelector",
            None,
            Box::new(Fixture("CATCommandSelector")),
        );
        let selector = NodeId(nodes.insert(root));
        let mut tree = Self {
            nodes,
            slots: SlotMap::with_key(),
            selector,
            application: selector,
            surfaces: Vec::new(),
            jobs: Vec::new(),
            multiline_editors: Vec::new(),
            doomed: Vec::new(),
            changes: None,
            last_parent: RefCell::default(),
            closing: Vec::new(),
            commands: Vec::new(),
            drag: None,
            queue: Queue::default(),
            faults: Vec::new(),
            sessions: Sessions::default(),
            levels: vec![("dacapo".into(), env!("CARGO_PKG_VERSION").into())],
            theme: Theme::default(),
            has_ended: false,
        };
        tree.application = tree.insert(
            selector.into(),
            "CATApplication",
            Box::new(Fixture("CATApplication")),
        );
        tree
    }

    /// The root.
    pub fn selector(&self) -> NodeId {
        self.selector
    }

    /// The parent of the main windows.
    pub fn application(&self) -> NodeId {
        self.application
    }

    /// The node, unless it has been destroyed.
    #[inline]
    pub fn get(&self, id: NodeId) -> Option<&Node> {
        self.nodes.get(id.0)
    }

    /// The node's widget, if it is a `W`.
    pub fn widget<W: Widget>(&self, id: NodeId) -> Option<&W> {
        self.get(id)?.downcast()
    }

    /// A layout, and what it holds.
    pub fn slot(&self, slot: Slot) -> (&Layout, &[Item]) {
        let placed = &self.slots[slot.0];
        (&placed.layout, &placed.items)
    }

    /// The node, its parent, and so on up to the root.
    pub fn lineage(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        std::iter::successors(Some(id), |id| self[*id].parent)
    }

    /// The node and all below it, parents first.
    pub fn family(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        let mut pending = vec![id];
        std::iter::from_fn(move || {
            pending
                .pop()
                .inspect(|id| pending.extend(self[*id].children.iter().rev()))
        })
    }

    /// The node's effective status.
    pub fn status(&self, id: NodeId) -> Status {
        let mut status = Status {
            shown: true,
            enabled: true,
        };
        let mut child: Option<&Node> = None;
        for node in self.lineage(id).map(|id| &self[id]) {
            let is_behind = child.is_some_and(|child| {
                node.downcast::<Tabs>()
                    .is_some_and(|tabs| tabs.hides(child))
            });
            status.shown &= node.is_shown && !is_behind;
            status.enabled &= node.is_enabled;
            child = Some(node);
        }
        status
    }

    /// Whether the node is part of a contextual menu, where visibility is not compared.
    pub fn is_in_context_menu(&self, id: NodeId) -> bool {
        self.lineage(id).any(|id| self[id].is::<ContextMenu>())
    }

    /// The shown nodes that have windows of their own, oldest first.
    pub fn surfaces(&self) -> impl DoubleEndedIterator<Item = NodeId> {
        self.surfaces
            .iter()
            .copied()
            .filter(|id| self.status(*id).shown)
    }

    /// The window, dialog or box that the node is in, or is.
    pub fn surface_of(&self, id: NodeId) -> Option<NodeId> {
        self.lineage(id).find(|id| self.surfaces.contains(id))
    }

    /// The newest message box or file chooser, which must be answered before anything else.
    pub fn blocker(&self) -> Option<NodeId> {
        self.newest_surface(|node| node.is::<MessageBox>() || node.is::<FileChooser>())
    }

    /// The blocking box, or else the newest modal dialog, that keeps a person from reaching the node.
    pub fn obstacle(&self, id: NodeId) -> Option<NodeId> {
        let modal =
            || self.newest_surface(|node| node.downcast::<Dialog>().is_some_and(Dialog::is_modal));
        self.blocker()
            .or_else(modal)
            .filter(|top| !self.lineage(id).any(|ancestor| ancestor == *top))
    }

    fn newest_surface(&self, test: impl Fn(&Node) -> bool) -> Option<NodeId> {
        self.surfaces
            .iter()
            .rev()
            .copied()
            .find(|id| test(&self[*id]) && self.status(*id).shown)
    }

    /// The background jobs whose completion has not been delivered, oldest first.
    pub fn jobs(&self) -> &[NodeId] {
        &self.jobs
    }

    /// The editors of several lines, for which a view keeps state.
    pub fn multiline_editors(&self) -> impl Iterator<Item = NodeId> {
        self.multiline_editors.iter().copied()
    }

    /// The contextual menu that a right click on this very node opens.
    pub fn context_menu(&self, id: NodeId) -> Option<NodeId> {
        self[id]
            .children
            .iter()
            .copied()
            .find(|child| self[*child].is::<ContextMenu>() && self[*child].is_shown)
    }

    /// The sessions that are open.
    pub fn open_sessions(&self) -> Vec<OpenSession> {
        self.sessions.open()
    }

    /// Each registered component, and its level.
    pub fn levels(&self) -> impl Iterator<Item = (&str, &str)> {
        self.levels
            .iter()
            .map(|(name, level)| (name.as_str(), level.as_str()))
    }

    /// The theme that the application asks for.
    pub fn theme(&self) -> Theme {
        self.theme
    }

    /// Whether the application has quit, or closed its last main window.
    pub fn has_ended(&self) -> bool {
        self.has_ended
    }

    /// The only way to change a node, so that no change goes unseen.
    #[inline]
    #[track_caller]
    pub(crate) fn edit(&mut self, id: NodeId) -> &mut Node {
        let Some(node) = self.nodes.get_mut(id.0) else {
            dead()
        };
        if let Some(changes) = &mut self.changes {
            changes.touch(id);
        }
        node
    }
}

impl std::ops::Index<NodeId> for Tree {
    type Output = Node;

    #[inline]
    #[track_caller]
    fn index(&self, id: NodeId) -> &Node {
        let Some(node) = self.get(id) else { dead() };
        node
    }
}

#[cold]
#[track_caller]
fn dead() -> ! {
    panic!(
        "this handle's node has been destroyed; `ui.exists(handle)` tells whether it is still there"
    )
}
