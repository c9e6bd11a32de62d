//! What the tree keeps of the focus in one window.

use crate::handle::NodeId;

/// The last time that the application set the focus in a window.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct FocusRequest {
    /// The node that it named, or the first within that which can have the focus.
    pub node: NodeId,
    /// It differs from that of the window's earlier requests.
    pub number: u64,
}

pub(super) struct WindowFocus {
    pub(super) surface: NodeId,
    /// It waits for the handlers to end, as a later one may yet show or enable the node.
    pub(super) pending: Option<NodeId>,
    pub(super) request: Option<FocusRequest>,
    pub(super) holder: Option<NodeId>,
}
