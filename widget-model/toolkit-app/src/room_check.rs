//! The keyboard reaches a widget that a small window has no room for, and the pointer does not.
//! A replay through the view cannot tell that from a broken layout, so the capture warns of it.

use dacapo_model::{Application, NodeId};
use dacapo_target::Input;
use dacapo_view::Screen;

#[derive(Default)]
pub(crate) struct RoomCheck {
    screen: Screen,
    /// Of a run of inputs to one node only the first is checked, as each check costs a layout.
    last_node: Option<NodeId>,
}

impl RoomCheck {
    /// The warning for an input that is about to be delivered, if it needs one.
    pub(crate) fn warning(
        &mut self,
        app: &dyn Application,
        node: NodeId,
        input: &Input,
    ) -> Option<String> {
        if self.last_node.replace(node) == Some(node) {
            return None;
        }
        app.tree().get(node)?;
        if !self.screen.lacks_room(app, node, input) {
            return None;
        }
        let path = app.tree().node_path(node);
        Some(format!(
            "{path} has no room in its window, so --input view and --input os will refuse this \
             step: capture it in a larger window"
        ))
    }
}
