//! From the model's nodes to iced's elements.

mod chooser;
mod controls;
mod fields;
mod layouts;
mod listings;
mod menus;
mod surfaces;

use std::time::Duration;

use dacapo_model::widgets::*;
use dacapo_model::{Extent, NodeId, Tree};
use iced::advanced::text::{self as shaping, Paragraph as _};
use iced::widget::{container, text, tooltip};
use iced::{Length, Renderer, Size};

use crate::desk::Desk;
use crate::message::Message;
use crate::parts::marker::{Marker, Role};
use crate::parts::root::Root;
use crate::spot::Spot;
use crate::{Element, Recipient, custom, style};

const TOOLTIP_DELAY: Duration = Duration::from_millis(600);

/// All that one window's elements are made from, and what the containers above have settled.
#[derive(Clone, Copy)]
pub(crate) struct Scene<'a> {
    desk: &'a Desk,
    recipient: &'a dyn Recipient,
    tree: &'a Tree,
    surface: NodeId,
    focus: Option<Spot>,
    /// Nothing fills, so that the layout gives the size that the contents need.
    is_measuring: bool,
    is_enabled: bool,
    is_in_row: bool,
    is_in_toolbar: bool,
    is_scrolled: bool,
}

impl<'a> Scene<'a> {
    pub(crate) fn new(desk: &'a Desk, recipient: &'a dyn Recipient, surface: NodeId) -> Self {
        let tree = recipient.app().tree();
        let has_keyboard = recipient.attention().is_input() && tree.obstacle(surface).is_none();
        Self {
            desk,
            recipient,
            tree,
            surface,
            focus: desk.focus(surface).filter(|_| has_keyboard),
            is_measuring: false,
            is_enabled: tree.status(surface).enabled,
            is_in_row: false,
            is_in_toolbar: false,
            is_scrolled: false,
        }
    }

    /// The whole window.
    pub(crate) fn root(self) -> Element<'a> {
        let (popups, live) = self.popups();
        Element::new(Root {
            surface: self.surface,
            content: self.surface_content(),
            popups,
            live,
            attention: self.recipient.attention(),
            is_blocked: self.tree.obstacle(self.surface).is_some(),
            is_dragging: self.desk.drag.is_some(),
        })
    }

    /// The contents, each at its natural size.
    pub(crate) fn measured(self) -> Element<'a> {
        Self {
            is_measuring: true,
            ..self
        }
        .surface_content()
    }

    /// `None` for a node that is hidden, has no view, or has a window of its own.
    fn node(mut self, id: NodeId) -> Option<Element<'a>> {
        let node = Some(&self.tree[id]).filter(|node| node.is_shown())?;
        self.is_enabled &= node.is_enabled();
        None.or_else(|| node.downcast().map(|widget| self.push_button(id, widget)))
            .or_else(|| node.downcast().map(|widget| self.label(id, widget)))
            .or_else(|| node.downcast().map(|widget| self.check_button(id, widget)))
            .or_else(|| node.downcast().map(|widget| self.radio_button(id, widget)))
            .or_else(|| node.downcast().map(|widget| self.editor(id, widget)))
            .or_else(|| node.downcast().map(|widget| self.spinner(id, widget)))
            .or_else(|| node.downcast().map(|widget| self.slider(id, widget)))
            .or_else(|| node.downcast().map(|widget| self.progress_bar(id, widget)))
            .or_else(|| node.downcast().map(|widget| self.combo(id, widget)))
            .or_else(|| node.downcast().map(|widget| self.list(id, widget)))
            .or_else(|| node.downcast().map(|widget| self.tree_view(id, widget)))
            .or_else(|| node.downcast().map(|widget| self.viewer(id, widget)))
            .or_else(|| node.downcast().map(|widget| self.frame(id, widget)))
            .or_else(|| node.downcast().map(|widget| self.tabs(id, widget)))
            .or_else(|| node.is::<ToolBar>().then(|| self.toolbar(id)))
            .or_else(|| node.is::<StatusBar>().then(|| self.status_bar(id)))
            .or_else(|| node.is::<MenuBar>().then(|| self.menu_bar(id)))
            .or_else(|| self.own_widget(id))
    }

    fn own_widget(self, id: NodeId) -> Option<Element<'a>> {
        let widget = self.tree[id].widget();
        let view = custom::painter(widget)?
            .view(widget)?
            .map(move |input| Message::Input(id, input));
        let wish = view.as_widget().size_hint();
        let natural = |length: Length, fill: Length| if length.is_fill() { fill } else { length };
        let size = self.size(
            id,
            natural(wish.width, self.wide(200.0)),
            natural(wish.height, self.tall(120.0)),
        );
        Some(self.field(
            id.into(),
            container(view).width(size.width).height(size.height),
        ))
    }

    /// All the width there is, or this much where there is no telling.
    fn wide(self, natural: impl Into<Length>) -> Length {
        if self.is_measuring || self.is_in_toolbar {
            natural.into()
        } else {
            Length::Fill
        }
    }

    fn tall(self, natural: impl Into<Length>) -> Length {
        if self.is_measuring || self.is_in_toolbar || self.is_scrolled {
            natural.into()
        } else {
            Length::Fill
        }
    }

    /// The size that the application has set for a node, or else the one given here.
    fn size(self, id: NodeId, width: Length, height: Length) -> Size<Length> {
        self.extents(self.tree[id].size(), Size::new(width, height))
    }

    fn extents(self, (width, height): (Extent, Extent), natural: Size<Length>) -> Size<Length> {
        let length = |extent, natural, fill| match extent {
            Extent::Fixed(pixels) => Length::Fixed(pixels.max(0.0)),
            Extent::Fill => fill,
            _ => natural,
        };
        Size::new(
            length(width, natural.width, self.wide(natural.width)),
            length(height, natural.height, self.tall(natural.height)),
        )
    }

    /// Something that the desk works by keyboard.
    fn control(self, spot: Spot, content: impl Into<Element<'a>>) -> Element<'a> {
        self.mark(
            spot,
            Role::Control {
                has_ring: self.desk.shows_focus && self.focus == Some(spot),
            },
            content,
        )
    }

    /// Something that takes keys itself.
    fn field(self, spot: Spot, content: impl Into<Element<'a>>) -> Element<'a> {
        self.mark(
            spot,
            Role::Field {
                is_focused: self.focus == Some(spot),
            },
            content,
        )
    }

    fn holder(self, id: NodeId, content: impl Into<Element<'a>>) -> Element<'a> {
        self.mark(id.into(), Role::Container, content)
    }

    fn mark(self, spot: Spot, role: Role, content: impl Into<Element<'a>>) -> Element<'a> {
        let is_whole = spot == spot.node.into();
        let content = match self.tree[spot.node].tooltip().filter(|_| is_whole) {
            Some(tip) => with_tooltip(content, tip),
            None => content.into(),
        };
        let role = if self.is_enabled {
            role
        } else {
            Role::Disabled
        };
        let context_menu = if is_whole {
            self.tree.context_menu(spot.node)
        } else {
            None
        };
        Element::new(Marker {
            spot,
            role,
            context_menu,
            content,
        })
    }
}

fn with_tooltip<'a>(
    content: impl Into<Element<'a>>,
    tip: impl text::IntoFragment<'a>,
) -> Element<'a> {
    let tip = container(text(tip).size(style::TEXT_SIZE - 1.0))
        .padding([4, 8])
        .max_width(360)
        .style(style::popup);
    tooltip(content, tip, tooltip::Position::Bottom)
        .gap(2)
        .delay(TOOLTIP_DELAY)
        .into()
}

fn muted<'a>(content: impl text::IntoFragment<'a>) -> text::Text<'a> {
    text(content).style(|theme| text::Style {
        color: Some(style::colours(theme).muted),
    })
}

fn complaint<'a>(content: impl text::IntoFragment<'a>) -> text::Text<'a> {
    let red = |theme: &_| text::Style {
        color: Some(style::colours(theme).danger),
    };
    text(content)
        .size(style::TEXT_SIZE - 1.0)
        .wrapping(text::Wrapping::WordOrGlyph)
        .style(red)
}

/// The width of one line of text.
fn width_of(content: &str) -> f32 {
    let paragraph = <Renderer as shaping::Renderer>::Paragraph::with_text(style::line(content));
    paragraph.min_width().ceil()
}
