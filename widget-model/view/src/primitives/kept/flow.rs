//! How a container places its children.

use iced::advanced::layout::flex::{self, Axis};
use iced::advanced::layout::{Limits, Node};
use iced::advanced::widget::Tree;
use iced::{Alignment, Length, Padding, Renderer, Size};

use crate::message::Element;
use crate::primitives::arranged::{Arrangement as _, Cells};
use crate::primitives::grid::Grid;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Arrangement {
    Row,
    Column,
    Grid { columns: usize },
}

/// All that a container's layout depends on, but for its children and its room.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Flow {
    pub(super) arrangement: Arrangement,
    pub(super) sizing: Size<Length>,
    pub(super) spacing: f32,
    pub(super) padding: Padding,
}

impl Flow {
    pub(super) fn place(
        &self,
        elements: &mut [Element<'_>],
        trees: &mut [Tree],
        renderer: &Renderer,
        limits: &Limits,
    ) -> Node {
        let spacing = self.spacing;
        let (axis, alignment) = match self.arrangement {
            Arrangement::Row => (Axis::Horizontal, Alignment::Center),
            Arrangement::Column => (Axis::Vertical, Alignment::Start),
            Arrangement::Grid { columns } => {
                let mut cells = Cells::new(elements, trees, renderer);
                return Grid { columns, spacing }.place(&(), &mut cells, limits.max());
            }
        };
        flex::resolve(
            axis,
            renderer,
            limits,
            self.sizing.width,
            self.sizing.height,
            self.padding,
            spacing,
            alignment,
            elements,
            trees,
        )
    }
}
