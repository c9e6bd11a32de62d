//! What a screen reader asks for.

use std::sync::Arc;

use accesskit::ActionRequest;

use super::layout::WindowLayout;

/// Like any message it is an intent, and is resolved against the model when it is handled.
#[derive(Clone, Debug)]
pub(crate) struct Request {
    pub(super) action: ActionRequest,
    /// The window as the client saw it.
    pub(super) layout: Arc<WindowLayout>,
}
