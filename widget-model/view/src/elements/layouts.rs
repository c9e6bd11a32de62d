//! Layouts, and the widgets that hold others.

use dacapo_model::widgets::{Frame, Page, Tabs};
use dacapo_model::{Arrangement, Item, NodeId, Slot};
use iced::widget::{
    Column, Row, Space, Stack, button, column, container, rule, scrollable, space, text,
};
use iced::{Alignment, Length, Size};

use super::{Scene, muted};
use crate::Element;
use crate::message::Message;
use crate::parts::arranged::{Arranged, Largest};
use crate::parts::grid::Grid;
use crate::parts::split::Split;
use crate::spot::Part;
use crate::style::{self, Face};

pub(super) const SPACING: f32 = 10.0;
/// A scroll area asks its window for no more than this.
const TALLEST_SCROLL: f32 = 420.0;

impl<'a> Scene<'a> {
    pub(super) fn items(
        self,
        items: impl IntoIterator<Item = &'a Item>,
    ) -> impl Iterator<Item = Element<'a>> {
        items.into_iter().filter_map(move |item| match *item {
            Item::Node(id) => self.node(id),
            Item::Slot(slot) => Some(self.slot(slot)),
        })
    }

    pub(super) fn column(self, items: impl IntoIterator<Item = &'a Item>) -> Column<'a, Message> {
        Column::with_children(
            Self {
                is_in_row: false,
                ..self
            }
            .items(items),
        )
        .spacing(SPACING)
    }

    pub(super) fn row(self, items: &'a [Item]) -> Row<'a, Message> {
        Row::with_children(
            Self {
                is_in_row: true,
                ..self
            }
            .items(items),
        )
        .align_y(Alignment::Center)
    }

    fn slot(self, slot: Slot) -> Element<'a> {
        let (layout, items) = self.tree.slot(slot);
        let spacing = layout.spacing;
        let content: Element<'a> = match layout.arrangement {
            Arrangement::Row => self.row(items).spacing(spacing).into(),
            Arrangement::Column => self.column(items).spacing(spacing).into(),
            Arrangement::Grid { columns } => self.grid(items, Grid { columns, spacing }),
            Arrangement::SplitAcross { share } => self.split(
                items,
                Split {
                    is_across: true,
                    share,
                },
            ),
            Arrangement::SplitDown { share } => self.split(
                items,
                Split {
                    is_across: false,
                    share,
                },
            ),
            Arrangement::Scroll => self.scroll(
                Self {
                    is_scrolled: true,
                    ..self
                }
                .column(items)
                .spacing(spacing),
            ),
            Arrangement::Stack => Stack::with_children(self.items(items)).into(),
            Arrangement::Spacer if self.is_in_row => space().width(self.wide(1)).height(1).into(),
            Arrangement::Spacer => space().width(1).height(self.tall(1)).into(),
            Arrangement::Separator if self.is_in_row => {
                container(rule::vertical(1).style(style::rule))
                    .height(20)
                    .padding([0, 3])
                    .into()
            }
            Arrangement::Separator => self.rule(),
        };
        if layout.padding == 0.0 && layout.size == Default::default() {
            return content;
        }
        let size = self.extents(layout.size, fluid(&content));
        container(content)
            .padding(layout.padding)
            .width(size.width)
            .height(size.height)
            .into()
    }

    pub(super) fn rule(self) -> Element<'a> {
        if self.is_measuring {
            Space::new().width(1).height(1).into()
        } else {
            rule::horizontal(1).style(style::rule).into()
        }
    }

    fn grid(self, items: &'a [Item], arrangement: Grid) -> Element<'a> {
        let cells = Self {
            is_in_row: false,
            ..self
        };
        let mut children = Vec::with_capacity(items.len());
        for row in items.chunks(arrangement.columns) {
            // A hidden cell keeps its place, unless its whole row is hidden.
            let start = children.len();
            let mut is_shown = false;
            for item in row {
                let cell = cells.items([item]).next();
                is_shown |= cell.is_some();
                children.push(cell.unwrap_or_else(|| space().into()));
            }
            children.truncate(if is_shown { usize::MAX } else { start });
        }
        let enclose = |size: Size<Length>, child: Size<Length>| {
            Size::new(
                size.width.enclose(child.width),
                size.height.enclose(child.height),
            )
        };
        let size = children
            .iter()
            .map(fluid)
            .fold(Size::new(Length::Shrink, Length::Shrink), enclose);
        Element::new(Arranged {
            arrangement,
            size,
            children,
        })
    }

    fn split(self, items: &'a [Item], arrangement: Split) -> Element<'a> {
        let (first, rest) = items.split_at(items.len().min(1));
        let is_hidden = |item: &Item| matches!(item, Item::Node(id) if !self.tree[*id].is_shown());
        let panes = [first, rest]
            .into_iter()
            .filter(|pane| !pane.iter().all(is_hidden));
        let pane = |items| {
            self.column(items)
                .width(self.wide(Length::Shrink))
                .height(self.tall(Length::Shrink))
                .clip(true)
                .into()
        };
        let children: Vec<Element<'a>> = panes.map(pane).collect();
        match children.len() == 2 && self.tall(Length::Shrink).is_fill() {
            true => Element::new(Arranged {
                arrangement,
                size: Size::new(Length::Fill, Length::Fill),
                children,
            }),
            false if arrangement.is_across => Row::with_children(children).spacing(SPACING).into(),
            false => Column::with_children(children).spacing(SPACING).into(),
        }
    }

    fn scroll(self, content: Column<'a, Message>) -> Element<'a> {
        // The margin keeps focus rings in view, and the bar off the contents.
        let content = content.padding(iced::Padding::new(3.0).right(12));
        let area = scroller(content)
            .width(self.wide(Length::Shrink))
            .height(self.tall(Length::Shrink));
        if self.tall(Length::Shrink).is_fill() {
            area.into()
        } else {
            container(area).max_height(TALLEST_SCROLL).into()
        }
    }

    pub(super) fn frame(self, id: NodeId, frame: &'a Frame) -> Element<'a> {
        let items = self.tree[id].items();
        let is_titled = !frame.text().is_empty();
        let content: Element<'a> = match frame.text() {
            "" if self.is_in_toolbar => self.row(items).spacing(2).into(),
            "" => self.column(items).into(),
            title => column![muted(title), self.column(items)]
                .spacing(SPACING)
                .into(),
        };
        let natural = fluid(&content);
        let size = self.size(
            id,
            if is_titled {
                self.wide(natural.width)
            } else {
                natural.width
            },
            natural.height,
        );
        let frame = container(content).width(size.width).height(size.height);
        self.holder(
            id,
            if is_titled {
                frame.padding(12).style(style::frame)
            } else {
                frame
            },
        )
    }

    pub(super) fn tabs(self, id: NodeId, tabs: &'a Tabs) -> Element<'a> {
        let node = &self.tree[id];
        let pages = node
            .children()
            .iter()
            .copied()
            .filter(|page| self.tree[*page].is::<Page>() && self.tree[*page].is_shown());
        let is_selected = |page: &NodeId| tabs.selected() == Some(self.tree[*page].name());
        let within = |page: NodeId| Self {
            is_enabled: self.is_enabled && self.tree[page].is_enabled(),
            ..self
        };
        let headers = pages.clone().map(|page| {
            let (scene, spot) = (within(page), Part::Tab.of(page));
            let caption = text(self.tree[page].widget().label().unwrap_or_default())
                .wrapping(text::Wrapping::None);
            let face = if is_selected(&page) {
                Face::Lit
            } else {
                Face::Flat
            };
            scene.control(
                spot,
                button(caption)
                    .padding([5, 12])
                    .style(style::button_look(face))
                    .on_press_maybe(scene.press(spot)),
            )
        });
        let headers = Row::with_children(headers).spacing(2);
        let content =
            |page: NodeId| within(page).holder(page, within(page).column(self.tree[page].items()));
        let body: Element<'a> = match self.is_measuring {
            // Room for the largest page, so that turning to another does not resize the window.
            true => Element::new(Arranged {
                arrangement: Largest,
                size: Size::new(Length::Shrink, Length::Shrink),
                children: pages.map(content).collect(),
            }),
            false => pages.clone().find(is_selected).map(content).into(),
        };
        let size = self.size(id, self.wide(Length::Shrink), fluid(&body).height);
        self.holder(
            id,
            column![column![headers, self.rule()].spacing(4), body]
                .spacing(SPACING)
                .width(size.width)
                .height(size.height),
        )
    }

    pub(super) fn toolbar(self, id: NodeId) -> Element<'a> {
        self.holder(
            id,
            Self {
                is_in_toolbar: true,
                ..self
            }
            .row(self.tree[id].items())
            .spacing(2)
            .padding([4, 6]),
        )
    }

    pub(super) fn status_bar(self, id: NodeId) -> Element<'a> {
        let row = self
            .row(self.tree[id].items())
            .spacing(16)
            .width(self.wide(Length::Shrink))
            .clip(true);
        let quiet = |theme: &_| style::chrome(theme).color(style::colours(theme).muted);
        self.holder(
            id,
            container(row).center_y(32).padding([0, 12]).style(quiet),
        )
    }
}

pub(super) fn scroller<'a>(content: impl Into<Element<'a>>) -> scrollable::Scrollable<'a, Message> {
    let bar = scrollable::Scrollbar::new()
        .width(6)
        .scroller_width(6)
        .margin(1);
    scrollable(content)
        .direction(scrollable::Direction::Vertical(bar))
        .style(style::scroll_look)
}

/// Whether an element fills or shrinks, each way.
fn fluid(element: &Element<'_>) -> Size<Length> {
    let size = element.as_widget().size_hint();
    Size::new(size.width.fluid(), size.height.fluid())
}
