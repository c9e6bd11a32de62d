//! What singles a widget out in its window.

/// The last one or two names of a path.
#[derive(Clone)]
pub(crate) struct Address {
    /// The widget that tells it from its namesakes, if it has any.
    pub(crate) context: Option<usize>,
    pub(crate) name: String,
    /// What a sentence calls it, as in `Edit (Pay rent)`.
    pub(crate) label: String,
    /// Whether it holds only as long as nothing is added or moved.
    pub(crate) is_positional: bool,
}
