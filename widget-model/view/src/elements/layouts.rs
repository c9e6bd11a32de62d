//! What a node holds: its children, and the layouts that place them.

use dacapo_model::{Arrangement, Item, NodeId, Slot};
use iced::widget::{Column, Row, Scrollable, Stack, container, rule, scrollable, space};
use iced::{Length, Padding, Size};

use crate::hit_target::Part;
use crate::message::{Element, Message};
use crate::primitives::arranged::Arranged;
use crate::primitives::hit_area::AreaKind;
use crate::primitives::kept::{self, Kept};
use crate::primitives::split::{Axis, Split};
use crate::style;
use crate::widget_view::ElementContext;

/// The room between neighbours, where no layout says otherwise.
pub(crate) const SPACING: f32 = 10.0;
/// A scroll area asks its window for no more than this.
const TALLEST_SCROLL_AREA: f32 = 420.0;

impl<'a> ElementContext<'a> {
    pub(crate) fn column(self, items: &[Item]) -> Kept<'a> {
        self.list(items, kept::Arrangement::Column).spacing(SPACING)
    }

    pub(crate) fn row(self, items: &[Item]) -> Kept<'a> {
        self.list(items, kept::Arrangement::Row)
    }

    /// A horizontal line.
    pub(crate) fn rule(self) -> Element<'a> {
        // A real one would fill the width, and so make the window as wide as can be.
        if self.is_measuring {
            space().width(1).height(1).into()
        } else {
            rule::horizontal(1).style(style::rule).into()
        }
    }

    /// `None` for a node that is hidden, is not drawn, or has a window of its own.
    pub(super) fn node(mut self, id: NodeId) -> Option<Element<'a>> {
        let node = &self.tree[id];
        if !node.is_shown() {
            return None;
        }
        self.is_enabled &= node.is_enabled();
        self.views.of(node).element(self, id)
    }

    pub(super) fn item(self, item: Item) -> Option<Element<'a>> {
        match item {
            Item::Node(id) => self.node(id),
            Item::Slot(slot) => Some(self.slot(slot)),
        }
    }

    fn slot(self, slot: Slot) -> Element<'a> {
        let (layout, items) = self.tree.slot(slot);
        let spacing = layout.spacing;
        let content = match layout.arrangement {
            Arrangement::Row => self.row(items).spacing(spacing).into(),
            Arrangement::Column => self.column(items).spacing(spacing).into(),
            Arrangement::Grid { columns } => {
                let grid = self.list(items, kept::Arrangement::Grid { columns });
                grid.spacing(spacing).into()
            }
            Arrangement::SplitAcross { .. } => self.split(slot, items, Axis::Horizontal),
            Arrangement::SplitDown { .. } => self.split(slot, items, Axis::Vertical),
            Arrangement::Scroll => self.scroll(items, spacing),
            Arrangement::Stack => {
                Stack::with_children(items.iter().filter_map(|item| self.item(*item))).into()
            }
            Arrangement::Spacer => self.spacer(),
            Arrangement::Separator => self.separator(),
        };
        if layout.padding == 0.0 && layout.size == Default::default() {
            return content;
        }
        let size = self.resolve(layout.size, fluid_size(&content));
        container(content)
            .padding(layout.padding)
            .width(size.width)
            .height(size.height)
            .into()
    }

    fn spacer(self) -> Element<'a> {
        if self.is_in_row {
            space().width(self.fill_width(1)).height(1).into()
        } else {
            space().width(1).height(self.fill_height(1)).into()
        }
    }

    fn separator(self) -> Element<'a> {
        if !self.is_in_row {
            return self.rule();
        }
        let line = rule::vertical(1).style(style::rule);
        container(line).height(20).padding([0, 3]).into()
    }

    fn split(self, slot: Slot, items: &'a [Item], axis: Axis) -> Element<'a> {
        let (first, rest) = items.split_at(items.len().min(1));
        let panes: Vec<Element<'a>> = [first, rest]
            .into_iter()
            .filter_map(|pane| self.pane(pane))
            .collect();
        // A handle needs two panes, and a definite room to divide.
        if panes.len() == 2
            && self.can_fill_height()
            && let Some(split) = Split::of(self.tree, slot)
            && let Some(owner) = self.tree.slot_owner(slot)
        {
            let content = Element::new(Arranged {
                arrangement: split,
                size: Size::new(Length::Fill, Length::Fill),
                children: panes,
            });
            return self.hit_area(Part::Splitter(slot).of(owner), AreaKind::Container, content);
        }
        match axis {
            Axis::Horizontal => Row::with_children(panes).spacing(SPACING).into(),
            Axis::Vertical => Column::with_children(panes).spacing(SPACING).into(),
        }
    }

    /// `None` if all that it holds is hidden.
    fn pane(self, items: &'a [Item]) -> Option<Element<'a>> {
        let is_hidden = |item: &Item| matches!(item, Item::Node(id) if !self.tree[*id].is_shown());
        if items.iter().all(is_hidden) {
            return None;
        }
        let pane = self
            .column(items)
            .width(self.fill_width(Length::Shrink))
            .height(self.fill_height(Length::Shrink))
            .clipped();
        Some(pane.into())
    }

    fn scroll(self, items: &'a [Item], spacing: f32) -> Element<'a> {
        let inside = Self {
            is_in_scroll_area: true,
            ..self
        };
        // The margin keeps focus rings in view, and the bar off the contents.
        let margin = Padding::new(3.0).right(12);
        let content = inside.column(items).spacing(spacing).padding(margin);
        let area = scroll_area(content)
            .width(self.fill_width(Length::Shrink))
            .height(self.fill_height(Length::Shrink));
        if self.can_fill_height() {
            area.into()
        } else {
            container(area).max_height(TALLEST_SCROLL_AREA).into()
        }
    }
}

/// Scrolls its content up and down, with a thin bar.
pub(crate) fn scroll_area<'a>(content: impl Into<Element<'a>>) -> Scrollable<'a, Message> {
    let bar = scrollable::Scrollbar::new()
        .width(6)
        .scroller_width(6)
        .margin(1);
    scrollable(content)
        .direction(scrollable::Direction::Vertical(bar))
        .style(style::scroll_area)
}

/// Whether an element fills or shrinks, each way.
pub(crate) fn fluid_size(element: &Element<'_>) -> Size<Length> {
    let size = element.as_widget().size_hint();
    Size::new(size.width.fluid(), size.height.fluid())
}
