//! Giving an input to a node's widget, and serving that widget while it takes it.

use std::mem;

use dacapo_target::{Input, Refusal, Status};

use super::Tree;
use crate::context::{Context, CopiedText, DragStart, Host};
use crate::description::Role;
use crate::handle::NodeId;
use crate::notice::Notice;
use crate::widget::Widget;

/// Stands in a node while its own widget takes an input. Having no size, it costs no allocation.
struct StandIn;

impl Widget for StandIn {
    fn class(&self) -> &'static str {
        ""
    }
}

impl Tree {
    /// Lets the node's widget take an input. Its notifications are left in the queue.
    pub(crate) fn apply(&mut self, id: NodeId, input: &Input) -> Result<(), Refusal> {
        if self.is_splitter_input(id, input) {
            return self.move_splitter(id, input);
        }
        // The widget leaves its node for the while, so that it can be lent the tree.
        let mut widget = mem::replace(&mut self.edit(id).widget, Box::new(StandIn));
        let result = widget.apply(input, &mut Context::new(self, id));
        self.edit(id).widget = widget;
        if result.is_err() {
            // A widget may have notified before it found that it had to refuse.
            self.queue.clear();
        } else if !self.focus.is_empty() {
            self.follow_input(id, input);
        }
        result
    }
}

impl Host for Tree {
    fn enqueue(&mut self, notice: Notice) {
        self.queue.push(notice);
    }

    fn close(&mut self, node: NodeId) {
        self.closing.push(node);
    }

    fn pending_drag(&mut self) -> &mut Option<DragStart> {
        &mut self.drag
    }

    fn copy(&mut self, copied: CopiedText) {
        self.copied = Some(copied);
    }

    fn uncheck_siblings(&mut self, radio: NodeId) {
        let Some(parent) = self[radio].parent else {
            return;
        };
        for sibling in self[parent].children.clone() {
            if self[sibling].role() == Role::Radio {
                self.edit(sibling).widget.sibling_checked();
            }
        }
    }

    fn child_status(&self, parent: NodeId, name: &str) -> Option<Status> {
        let child = self[parent].child(name)?;
        Some(self[child].own_status())
    }
}
