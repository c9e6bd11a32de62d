//! Comparing the input that a gesture gave with the one that was wanted.

use dacapo_model::{Codec, Input, Node, Widget};
use iced::Size;

/// Two inputs with one event, to one node.
#[derive(Clone, Copy)]
pub(crate) struct InputPair<'a> {
    pub(crate) node: &'a Node,
    pub(crate) wanted: &'a Input,
    pub(crate) got: &'a Input,
    /// The size of the last thing aimed at, which says what a pixel is worth.
    pub(crate) aimed_size: Size,
}

impl InputPair<'_> {
    pub(crate) fn is_identical(self) -> bool {
        self.wanted == self.got
    }

    /// Whether they ask the same of a `W`, though they may be spelt differently.
    pub(crate) fn decodes_alike<W>(self) -> bool
    where
        W: Widget + Codec<Typed: PartialEq>,
    {
        self.compare_decoded::<W>(|_, wanted, got| wanted == got)
    }

    /// Compares the wanted input and the one that was got, as a `W` reads them. If it cannot read
    /// both, they must be identical.
    pub(crate) fn compare_decoded<W: Widget + Codec>(
        self,
        is_alike: impl FnOnce(&W, W::Typed, W::Typed) -> bool,
    ) -> bool {
        if let Some(widget) = self.node.downcast::<W>()
            && let Ok(wanted) = widget.decode(self.wanted)
            && let Ok(got) = widget.decode(self.got)
        {
            return is_alike(widget, wanted, got);
        }
        self.is_identical()
    }
}
