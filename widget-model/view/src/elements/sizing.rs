//! How large an element asks to be.

use dacapo_model::{Extent, NodeId};
use iced::{Length, Size};

use crate::widget_view::ElementContext;

impl ElementContext<'_> {
    /// Whether there is a definite width to fill.
    pub(crate) fn can_fill_width(self) -> bool {
        !self.is_measuring && !self.is_in_toolbar
    }

    pub(crate) fn can_fill_height(self) -> bool {
        self.can_fill_width() && !self.is_in_scroll_area
    }

    /// All the width there is, or this much where there is no telling.
    pub(crate) fn fill_width(self, natural: impl Into<Length>) -> Length {
        if self.can_fill_width() {
            Length::Fill
        } else {
            natural.into()
        }
    }

    /// All the height there is, or this much where there is no telling.
    pub(crate) fn fill_height(self, natural: impl Into<Length>) -> Length {
        if self.can_fill_height() {
            Length::Fill
        } else {
            natural.into()
        }
    }

    /// The size that the application has set for a node, or else the one given here.
    pub(crate) fn size_of(self, id: NodeId, width: Length, height: Length) -> Size<Length> {
        self.resolve(self.tree[id].size(), Size::new(width, height))
    }

    /// As [`size_of`](Self::size_of), for a widget whose height cannot be set.
    pub(crate) fn width_of(self, id: NodeId, width: Length) -> Length {
        self.size_of(id, width, Length::Shrink).width
    }

    pub(super) fn resolve(self, extents: (Extent, Extent), natural: Size<Length>) -> Size<Length> {
        let (width, height) = extents;
        Size::new(
            length(width, natural.width, self.fill_width(natural.width)),
            length(height, natural.height, self.fill_height(natural.height)),
        )
    }
}

fn length(extent: Extent, natural: Length, filling: Length) -> Length {
    match extent {
        Extent::Fixed(pixels) => Length::Fixed(pixels.max(0.0)),
        Extent::Fill => filling,
        _ => natural,
    }
}
