//! The nodes of an application, without its handlers.
//!
//! This file has the tree's data and its plain accessors. The others add to it: `structure` makes
//! and destroys nodes, `paths` finds them, `reach` says which a person can use, `delivery` gives
//! one an input, `questions` asks its widget, and `splitters` moves those layouts. None knows a
//! widget's type: they go by its role.

mod changes;
mod classes;
mod delivery;
mod focus;
mod focusable;
mod node;
mod paths;
mod questions;
mod reach;
mod recent_edits;
mod splitters;
mod structure;
mod window_focus;

use std::cell::RefCell;
use std::iter;
use std::ops::Index;

use dacapo_target::{APPLICATION, NodePath, ROOT};
use slotmap::SlotMap;

pub use self::changes::Change;
use self::changes::Changes;
use self::classes::Classes;
pub(crate) use self::focus::FOCUS;
pub use self::node::Node;
pub use self::paths::Missing;
use self::recent_edits::RecentEdits;
pub use self::recent_edits::Revision;
pub use self::window_focus::FocusRequest;
use self::window_focus::WindowFocus;
use crate::context::{CopiedText, DragStart};
use crate::fault::Fault;
use crate::handle::{NodeId, NodeKey};
use crate::layout::{Item, Layout, Slot, SlotKey};
use crate::look::Theme;
use crate::progress::Progress;
use crate::queue::Queue;
use crate::sessions::{OpenSession, Sessions};
use crate::widget::Widget;

/// Room that is never touched costs nothing, and growing into it would copy every node.
const FIRST_CAPACITY: usize = 256;

/// What views, the recorder and the replayer read.
pub struct Tree {
    nodes: SlotMap<NodeKey, Node>,
    slots: SlotMap<SlotKey, PlacedLayout>,
    selector: NodeId,
    application: NodeId,

    // The living nodes of some roles, oldest first, which spare a search of the tree. A surface's
    // age counts from when it was last shown.
    surfaces: Vec<NodeId>,
    jobs: Vec<NodeId>,
    multiline_editors: Vec<NodeId>,
    /// The stack of commands. The last is the active one.
    pub(crate) commands: Vec<NodeId>,

    /// The nodes to destroy once the present handlers have run.
    pub(crate) closing: Vec<NodeId>,
    /// The nodes that have been destroyed, and are freed when the application is idle.
    doomed: Vec<NodeId>,
    /// `None` until somebody watches.
    changes: Option<Changes>,
    recent_edits: RecentEdits,
    /// See [`Tree::showings`].
    showings: u64,
    last_parent: RefCell<LastParent>,
    drag: Option<DragStart>,
    /// Of the windows in which the application has set the focus.
    focus: Vec<WindowFocus>,
    /// What the widget that has just taken an input wants on the clipboard.
    pub(crate) copied: Option<CopiedText>,
    pub(crate) queue: Queue,

    pub(crate) classes: Classes,
    pub(crate) faults: Vec<Fault>,
    pub(crate) sessions: Sessions,
    /// The jobs that may yet panic, or have. Cancelling one does not stop its thread.
    pub(crate) started_jobs: Vec<(NodePath, Progress)>,
    pub(crate) levels: Vec<(String, String)>,
    pub(crate) theme: Theme,
    pub(crate) fonts: Vec<&'static [u8]>,
    pub(crate) has_ended: bool,
}

struct PlacedLayout {
    layout: Layout,
    owner: NodeId,
    items: Vec<Item>,
}

/// The parent of the last node that was looked up, since the next is often a sibling.
#[derive(Default)]
struct LastParent {
    spelling: String,
    /// Freeing a name clears it, as the same spelling may then lead elsewhere.
    node: Option<NodeId>,
}

/// The widget of the two nodes that every tree starts with. Its class is the node's name.
struct Fixture(&'static str);

impl Widget for Fixture {
    fn class(&self) -> &'static str {
        self.0
    }
}

impl Tree {
    pub(crate) fn new() -> Self {
        let mut nodes = SlotMap::with_capacity_and_key(FIRST_CAPACITY);
        let selector = NodeId(nodes.insert(Node::new(ROOT, None, Box::new(Fixture(ROOT)))));
        let mut tree = Self {
            nodes,
            slots: SlotMap::with_key(),
            selector,
            application: selector,
            surfaces: Vec::new(),
            jobs: Vec::new(),
            multiline_editors: Vec::new(),
            commands: Vec::new(),
            closing: Vec::new(),
            doomed: Vec::new(),
            changes: None,
            recent_edits: RecentEdits::new(selector),
            showings: 0,
            last_parent: RefCell::default(),
            drag: None,
            focus: Vec::new(),
            copied: None,
            queue: Queue::default(),
            classes: Classes::default(),
            faults: Vec::new(),
            sessions: Sessions::default(),
            started_jobs: Vec::new(),
            levels: vec![("dacapo".into(), env!("CARGO_PKG_VERSION").into())],
            theme: Theme::default(),
            fonts: Vec::new(),
            has_ended: false,
        };
        let fixture = Box::new(Fixture(APPLICATION));
        tree.application = tree.insert(selector.into(), APPLICATION, fixture);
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
        iter::successors(Some(id), |id| self[*id].parent)
    }

    /// Whether the node is `ancestor`, or is below it.
    pub fn is_within(&self, id: NodeId, ancestor: NodeId) -> bool {
        self.lineage(id).any(|id| id == ancestor)
    }

    /// The node and all below it, parents first.
    pub fn family(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        let mut pending = vec![id];
        iter::from_fn(move || {
            let next = pending.pop()?;
            // In reverse, so that the oldest child is popped first.
            pending.extend(self[next].children.iter().rev());
            Some(next)
        })
    }

    /// The background jobs whose completion has not been delivered, oldest first.
    pub fn jobs(&self) -> &[NodeId] {
        &self.jobs
    }

    /// The editors of several lines, for which a view keeps state.
    pub fn multiline_editors(&self) -> impl Iterator<Item = NodeId> {
        self.multiline_editors.iter().copied()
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

    /// The fonts that the application has bundled, in the order that it added them.
    pub fn fonts(&self) -> &[&'static [u8]] {
        &self.fonts
    }

    /// Whether the application has quit, or closed its last main window.
    pub fn has_ended(&self) -> bool {
        self.has_ended
    }

    /// The present moment, for [`edits_since`](Self::edits_since).
    #[doc(hidden)]
    pub fn revision(&self) -> Revision {
        self.recent_edits.revision()
    }

    /// The nodes that were made or lent out for writing since then, some perhaps twice, and some
    /// perhaps gone. `None` if they were too many to remember.
    #[doc(hidden)]
    pub fn edits_since(&self, then: Revision) -> Option<impl Iterator<Item = NodeId>> {
        self.recent_edits.since(then)
    }

    #[inline]
    pub(crate) fn active_command(&self) -> Option<NodeId> {
        self.commands.last().copied()
    }

    /// Panics at the caller if the node has been freed.
    #[track_caller]
    pub(crate) fn assert_present(&self, id: NodeId) {
        if self.get(id).is_none() {
            panic_at_dead_handle();
        }
    }

    /// The only way to change a node, so that no change goes unseen.
    #[inline]
    #[track_caller]
    pub(crate) fn edit(&mut self, id: NodeId) -> &mut Node {
        let Some(node) = self.nodes.get_mut(id.0) else {
            panic_at_dead_handle()
        };
        if let Some(changes) = &mut self.changes {
            changes.note_touched(id);
        }
        self.recent_edits.note(id);
        // A widget may hide its children, as tabs do their pages.
        if !node.children.is_empty() {
            self.showings += 1;
        }
        node
    }

    /// The changes since the last call. The first call starts the watch, and gives every node.
    pub(crate) fn take_changes(&mut self) -> Vec<Change> {
        match self.changes.replace(Changes::default()) {
            Some(changes) => changes.into_list(|id| self.get(id).is_some()),
            None => self.family(self.selector).map(Change::Touched).collect(),
        }
    }
}

impl Index<NodeId> for Tree {
    type Output = Node;

    #[inline]
    #[track_caller]
    fn index(&self, id: NodeId) -> &Node {
        let Some(node) = self.get(id) else {
            panic_at_dead_handle()
        };
        node
    }
}

#[cold]
#[track_caller]
fn panic_at_dead_handle() -> ! {
    panic!(
        "this handle's node has been destroyed; \
         `ui.exists(handle)` tells whether it is still there"
    )
}
