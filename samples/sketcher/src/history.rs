//! Undo and redo, by whole copies of the drawing.

use std::mem;

use dacapo::NodeId;

use crate::document::Document;

#[derive(Default)]
pub(crate) struct History {
    past: Vec<Document>,
    future: Vec<Document>,
    /// The field that made the last change. A run of changes from one field is one step.
    field: Option<NodeId>,
}

impl History {
    pub(crate) fn remember(&mut self, before: Document, field: Option<NodeId>) {
        if field.is_none() || field != self.field {
            self.past.push(before);
        }
        self.future.clear();
        self.field = field;
    }

    /// Makes the next change a step of its own, whichever field it comes from.
    pub(crate) fn end_run(&mut self) {
        self.field = None;
    }

    pub(crate) fn can_undo(&self) -> bool {
        !self.past.is_empty()
    }

    pub(crate) fn can_redo(&self) -> bool {
        !self.future.is_empty()
    }

    pub(crate) fn undo(&mut self, document: &mut Document) {
        if let Some(earlier) = self.past.pop() {
            self.future.push(mem::replace(document, earlier));
        }
        self.end_run();
    }

    pub(crate) fn redo(&mut self, document: &mut Document) {
        if let Some(later) = self.future.pop() {
            self.past.push(mem::replace(document, later));
        }
    }
}
