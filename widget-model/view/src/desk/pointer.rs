//! The pointer in viewers, and the end of a drag.

use dacapo_model::inputs::{self, PointerEvent, ViewerPosition};
use dacapo_model::widgets::{PointerButton, Viewer};
use dacapo_model::{Input, NodeId};

use super::{Turn, is_reachable};

/// A button that went down in a viewer, and has not come up.
#[derive(Clone, Copy)]
pub(crate) struct Held {
    pub(crate) node: NodeId,
    pub(crate) button: PointerButton,
    start: ViewerPosition,
    last: ViewerPosition,
}

impl Turn<'_> {
    pub(super) fn viewer(&mut self, node: NodeId, event: PointerEvent, at: ViewerPosition) {
        let input = inputs::pointer(event, at, self.desk.modifiers);
        match (event, &mut self.desk.held) {
            (PointerEvent::Drop, _) => return self.drop_on(node, input),
            (PointerEvent::Press(button), held) => {
                *held = Some(Held {
                    node,
                    button,
                    start: at,
                    last: at,
                });
                if !self.focus_by_pointer(node.into()) {
                    self.desk.held = None;
                    return;
                }
            }
            (PointerEvent::Motion(Some(_)), Some(held)) => {
                held.last = at;
                let held = *held;
                self.desk.drag = self.drag_from(held).map(|input| (node, input));
            }
            (PointerEvent::Release(_), held @ Some(_)) if self.desk.drag.is_none() => *held = None,
            (PointerEvent::Release(_) | PointerEvent::Motion(Some(_)), _) => return,
            _ => {}
        }
        if self.desk.drag.is_none() {
            self.give(node, input);
        }
    }

    /// A press becomes a drag while the pointer is outside a viewer that is a drag source.
    fn drag_from(&self, held: Held) -> Option<Input> {
        let ViewerPosition {
            x,
            y,
            width,
            height,
        } = held.last;
        let is_outside = !(0.0..width).contains(&x) || !(0.0..height).contains(&y);
        let is_source = self
            .tree()
            .widget(held.node)
            .is_some_and(Viewer::is_drag_source)
            && held.button == PointerButton::Left;
        (is_outside && is_source)
            .then(|| inputs::pointer(PointerEvent::Drag, held.start, self.desk.modifiers))
    }

    /// Gives both halves of a drag and drop together.
    pub(super) fn drop_on(&mut self, target: NodeId, drop: Input) {
        if let Some((source, drag)) = self
            .desk
            .drag
            .take()
            .filter(|_| is_reachable(self.tree(), target))
        {
            self.desk.held = None;
            if self.give(source, drag).is_some() {
                self.give(target, drop);
            }
        }
    }

    /// Ends a drag that found no target, and releases any button that a viewer holds.
    pub(super) fn end_drag(&mut self) {
        self.desk.drag = None;
        if let Some(Held {
            node, button, last, ..
        }) = self.desk.held.take()
        {
            self.give(
                node,
                inputs::pointer(PointerEvent::Release(button), last, self.desk.modifiers),
            );
        }
    }
}
