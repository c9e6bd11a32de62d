//! The sorts of input, as far as they matter in judging a gesture.

use dacapo_model::{Codec, Input, Node, Widget};

/// What sort of input a widget says that one is. One gesture can give several inputs, and this
/// tells which of them are only to be expected.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum InputKind {
    /// A change of text.
    Edit,
    /// Enter, in a field.
    Submit,
    OpenMenu,
    /// A change of which rows are selected.
    Select,
    Drag,
    Drop,
    /// The pointer moves over a drawing.
    Motion,
    /// The wheel turns over a drawing.
    Wheel,
    /// A button of the mouse goes down or comes up over a drawing.
    PointerButton,
    /// A key that is passed on as it is.
    Key,
    Other,
}

/// An input as the node's widget reads it, if that is a `W` and can.
pub(crate) fn decode<W: Widget + Codec>(node: &Node, input: &Input) -> Option<W::Typed> {
    node.downcast::<W>()?.decode(input).ok()
}
