//! The end of a drag. Its start is held back until there is a drop, so that a record never has the
//! one without the other.

use dacapo_model::widgets::viewer::PointerEvent;
use dacapo_model::{Input, NodeId};

use crate::state::is_reachable;
use crate::widget_view::EventContext;

impl EventContext<'_> {
    /// Gives both halves of a drag and drop together.
    pub(crate) fn drop_on(&mut self, target: NodeId, drop: Input) {
        let Some((source, drag)) = self.state.drag.take() else {
            return;
        };
        if !is_reachable(self.tree(), target) {
            return;
        }
        // The drag takes the place of the button's release.
        self.state.grab = None;
        if self.give(source, drag).is_some() {
            self.give(target, drop);
        }
    }

    /// Ends a drag that found no target, and releases any button that is held in a drawing.
    pub(crate) fn end_drag(&mut self) {
        self.state.drag = None;
        if let Some(grab) = self.state.grab
            && self.exists(grab.node)
        {
            let release = PointerEvent::Release(grab.button);
            self.view_of(grab.node)
                .on_pointer(self, grab.node, release, grab.last);
        }
    }
}
