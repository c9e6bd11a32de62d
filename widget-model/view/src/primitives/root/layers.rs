//! A window's content, and the popups over it.

use iced::advanced::widget::Tree;
use iced::advanced::{Layout, Widget, layout};
use iced::{Point, Rectangle, Renderer, Size, Theme};

use crate::message::{Element, Message};
use crate::primitives::locate::{Locate, Located};
use crate::primitives::popup::Anchor;

/// The index of the lowest layer. The popups follow it.
pub(super) const CONTENT: usize = 0;

pub(crate) struct Popup<'a> {
    pub(crate) anchor: Anchor,
    pub(crate) content: Element<'a>,
}

pub(crate) struct Layers<'a> {
    pub(crate) content: Element<'a>,
    /// Each is anchored in one of the layers before it.
    pub(crate) popups: Vec<Popup<'a>>,
}

impl<'a> Layers<'a> {
    pub(super) fn has_popups(&self) -> bool {
        !self.popups.is_empty()
    }

    /// The indices of the popups, from the top down.
    pub(super) fn popups_from_top(&self) -> impl Iterator<Item = usize> + use<> {
        (1..=self.popups.len()).rev()
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = &Element<'a>> {
        let popups = self.popups.iter().map(|popup| &popup.content);
        std::iter::once(&self.content).chain(popups)
    }

    pub(super) fn get(&self, index: usize) -> &dyn Widget<Message, Theme, Renderer> {
        match index {
            CONTENT => self.content.as_widget(),
            _ => self.popups[index - 1].content.as_widget(),
        }
    }

    pub(super) fn get_mut(&mut self, index: usize) -> &mut dyn Widget<Message, Theme, Renderer> {
        match index {
            CONTENT => self.content.as_widget_mut(),
            _ => self.popups[index - 1].content.as_widget_mut(),
        }
    }

    /// The topmost layer at a point.
    pub(super) fn index_at(&self, layout: Layout<'_>, point: Option<Point>) -> usize {
        let Some(point) = point else {
            return CONTENT;
        };
        self.popups_from_top()
            .find(|index| layout.child(*index).bounds().contains(point))
            .unwrap_or(CONTENT)
    }

    /// Searches the lowest layers: as many as there are layouts.
    pub(super) fn locate(
        &mut self,
        mut locate: Locate,
        trees: &mut [Tree],
        layouts: &[Layout<'_>],
        renderer: &Renderer,
    ) -> Option<Located> {
        for (index, layout) in layouts.iter().enumerate() {
            let layer = self.get_mut(index);
            layer.operate(&mut trees[index], *layout, renderer, &mut locate);
        }
        locate.found
    }

    /// A popup that has no anchor, or whose anchor is not laid out, goes to `right_press`.
    pub(super) fn layout(
        &mut self,
        trees: &mut [Tree],
        renderer: &Renderer,
        limits: &layout::Limits,
        right_press: Point,
    ) -> layout::Node {
        let window = limits.max();
        let content = self.content.as_widget_mut();
        let mut nodes = vec![content.layout(&mut trees[CONTENT], renderer, limits)];
        for index in 1..=self.popups.len() {
            let anchor = self.popups[index - 1].anchor;
            let below: Vec<_> = nodes.iter().map(Layout::new).collect();
            let found = anchor
                .target()
                .and_then(|target| self.locate(Locate::target(target), trees, &below, renderer));
            let anchor_bounds = match found {
                Some(found) => found.bounds,
                None => Rectangle::new(right_press, Size::ZERO),
            };
            let limits = anchor.limits(anchor_bounds, window);
            let popup = self.get_mut(index);
            let node = popup.layout(&mut trees[index], renderer, &limits);
            let position = anchor.place(anchor_bounds, node.size(), window);
            nodes.push(node.move_to(position));
        }
        layout::Node::with_children(window, nodes)
    }
}
