//! What a widget may do while it takes an input.
//!
//! The tree holds the widgets, so a widget cannot know the tree. It knows a [`Host`] instead.

use std::any::Any;

use dacapo_target::Status;

use crate::handle::NodeId;
use crate::notice::Notice;
use crate::place::Place;

/// The first half of a drag and drop, which waits for the second.
pub(crate) struct DragStart {
    pub(crate) source: NodeId,
    pub(crate) from: Place,
}

/// Text that a widget has asked to have put on the clipboard.
pub(crate) struct CopiedText {
    pub(crate) text: String,
    /// What a record holds in its place, if it is too long for that.
    pub(crate) stand_in: Option<String>,
}

/// What a widget needs of the tree that it is in.
pub(crate) trait Host {
    fn enqueue(&mut self, notice: Notice);
    fn close(&mut self, node: NodeId);
    fn pending_drag(&mut self) -> &mut Option<DragStart>;
    fn copy(&mut self, copied: CopiedText);
    fn uncheck_siblings(&mut self, radio: NodeId);
    fn child_status(&self, parent: NodeId, name: &str) -> Option<Status>;
}

/// What a widget may do while it takes an input.
pub struct Context<'a> {
    host: &'a mut dyn Host,
    node: NodeId,
}

impl<'a> Context<'a> {
    pub(crate) fn new(host: &'a mut dyn Host, node: NodeId) -> Self {
        Self { host, node }
    }

    /// Queues a notification from this widget. Handlers run after `apply` returns.
    pub fn notify<N: Any>(&mut self, notification: N) {
        self.host.enqueue(Notice::new(self.node, notification));
    }

    /// Destroys this node after the handlers, unless one of them keeps it open.
    pub(crate) fn close(&mut self) {
        self.host.close(self.node);
    }

    /// Notes that a drag has started in this widget.
    pub(crate) fn start_drag(&mut self, from: Place) {
        let source = self.node;
        *self.host.pending_drag() = Some(DragStart { source, from });
    }

    /// Ends the drag that has been started, in whichever widget.
    pub(crate) fn take_drag(&mut self) -> Option<DragStart> {
        self.host.pending_drag().take()
    }

    /// Puts text on the clipboard, before the handlers run.
    pub(crate) fn copy(&mut self, text: String, stand_in: Option<String>) {
        self.host.copy(CopiedText { text, stand_in });
    }

    /// Unchecks the other radios under this node's parent.
    pub(crate) fn uncheck_siblings(&mut self) {
        self.host.uncheck_siblings(self.node);
    }

    /// The own status of the child with this name, whatever its ancestors'.
    pub(crate) fn child_status(&self, name: &str) -> Option<Status> {
        self.host.child_status(self.node, name)
    }
}
