//! Undo and redo, by whole copies of the drawing.

use dacapo::NodeId;

use crate::document::Document;

#[derive(Default)]
pub(crate) struct History {
    pub(crate) past: Vec<Document>,
    pub(crate) future: Vec<Document>,
    /// The field that made the last change. A run of changes from one field is one step.
    pub(crate) field: Option<NodeId>,
}

impl History {
    pub(crate) fn remember(&mut self, before: Document, field: Option<NodeId>) {
        if field.is_none() || field != self.field {
            self.past.push(before);
        }
        self.future.clear();
        self.field = field;
    }

    pub(crate) fn undo(&mut self, document: &mut Document) {
        self.future.extend(
            self.past
                .pop()
                .map(|earlier| std::mem::replace(document, earlier)),
        );
        self.field = None;
    }

    pub(crate) fn redo(&mut self, document: &mut Document) {
        self.past.extend(
            self.future
                .pop()
                .map(|later| std::mem::replace(document, later)),
        );
    }
}
