//! What windows have in common: bars at their edges, and a row of buttons.

use dacapo_model::{Item, NodeId};
use iced::widget::{Column, Row, button, column, container, row, space};
use iced::{Alignment, Length, Padding};

use super::texts::centred;
use crate::description::Dock;
use crate::hit_target::{HitTarget, Part};
use crate::message::{Element, Message};
use crate::style::{self, BUTTON_PADDING, ButtonVariant, text_width};
use crate::widget_view::ElementContext;

/// The room around a dialog's contents.
pub(crate) const MARGIN: f32 = 16.0;
/// Buttons with short captions are all this wide, within their padding.
const NARROWEST_CAPTION: f32 = 54.0;

impl<'a> ElementContext<'a> {
    /// What the surface holds. Bars go to the edges, and the rest into a column between them.
    pub(crate) fn window_body(self, padding: f32) -> Column<'a, Message> {
        let items = self.tree[self.surface].items();
        let mut menus = Vec::new();
        let mut tools = Vec::new();
        let mut status = Vec::new();
        for item in items {
            let Item::Node(id) = *item else { continue };
            let bars = match self.dock_of(*item) {
                Some(Dock::Menus) => &mut menus,
                Some(Dock::Tools) => &mut tools,
                Some(Dock::Status) => &mut status,
                None => continue,
            };
            if let Some(bar) = self.node(id) {
                bars.push(bar);
            }
        }

        let own_buttons = self.own_buttons();
        let is_button =
            move |item: Item| matches!(item, Item::Node(id) if own_buttons.contains(&id));
        let mut undocked = items.to_vec();
        undocked.retain(|item| self.dock_of(*item).is_none() && !is_button(*item));
        let middle = self
            .column(&undocked)
            .padding(padding)
            .width(self.fill_width(Length::Shrink))
            .height(self.fill_height(Length::Shrink))
            .clipped();
        // Always three parts, so that a bar that comes or goes does not shift the state of the
        // rest: iced matches states by position.
        column![
            column![self.top_bars(menus, tools)],
            middle,
            column![self.bottom_bars(status)]
        ]
    }

    /// The row along the bottom of a dialog: its own buttons, and then these, from each one's part,
    /// caption and look.
    pub(crate) fn window_buttons(
        self,
        buttons: impl IntoIterator<Item = (Part, &'a str, ButtonVariant)>,
    ) -> Element<'a> {
        let mut row = row![space().width(self.fill_width(1))];
        for id in self.own_buttons() {
            row = row.push(self.own_button(*id));
        }
        for (part, text, variant) in buttons {
            row = row.push(self.window_button(part.of(self.surface), text, variant));
        }
        row.spacing(8)
            .align_y(Alignment::Center)
            .padding(Padding::new(MARGIN).top(2))
            .into()
    }

    fn own_buttons(self) -> &'a [NodeId] {
        let window = self.views.window_of(&self.tree[self.surface]);
        window.map_or(&[], |window| window.own_buttons)
    }

    /// `None` if it is hidden, or gone.
    fn own_button(mut self, id: NodeId) -> Option<Element<'a>> {
        let node = self.tree.get(id).filter(|node| node.is_shown())?;
        self.is_enabled &= node.is_enabled();
        let window = self.views.window_of(&self.tree[self.surface])?;
        let variant = ButtonVariant::plain_or_primary(window.own_default == Some(id));
        Some(self.window_button(id.into(), node.widget().label()?, variant))
    }

    fn window_button(
        self,
        target: HitTarget,
        text: &'a str,
        variant: ButtonVariant,
    ) -> Element<'a> {
        let width = text_width(text).max(NARROWEST_CAPTION);
        let button = button(centred(text, width.into())).padding(BUTTON_PADDING);
        self.button(target, variant, button)
    }

    fn dock_of(self, item: Item) -> Option<Dock> {
        match item {
            Item::Node(id) => self.views.of(&self.tree[id]).dock(),
            Item::Slot(_) => None,
        }
    }

    fn top_bars(
        self,
        menus: Vec<Element<'a>>,
        tools: Vec<Element<'a>>,
    ) -> Option<Column<'a, Message>> {
        if menus.is_empty() && tools.is_empty() {
            return None;
        }
        let tools = Row::with_children(tools).spacing(6).wrap();
        let bars = container(Column::with_children(menus).push(tools))
            .width(self.fill_width(Length::Shrink))
            .style(style::chrome);
        Some(column![bars, self.rule()])
    }

    fn bottom_bars(self, status: Vec<Element<'a>>) -> Option<Column<'a, Message>> {
        if status.is_empty() {
            return None;
        }
        Some(column![self.rule()].extend(status))
    }
}
