//! The popups that are open, and the entries of menus.

use dacapo_model::NodeId;
use iced::widget::text::Wrapping;
use iced::widget::{Button, Column, button, container, mouse_area, row};
use iced::{Alignment, Length};

use super::layouts::scroll_area;
use super::texts::{caption, muted};
use crate::hit_target::HitTarget;
use crate::menu_tree::{Entry, MenuTree};
use crate::message::{Element, Message};
use crate::primitives::icon::{self, icon};
use crate::primitives::root::Popup;
use crate::state::OpenPopup;
use crate::style::{self, ButtonVariant, text_width};
use crate::widget_view::ElementContext;

/// A menu has at least this much room for a caption and its shortcut.
const NARROWEST_TEXT: f32 = 90.0;
/// The room that an entry needs beside those: its icon, gaps and padding.
const ENTRY_EXTRA_WIDTH: f32 = 84.0;

impl<'a> ElementContext<'a> {
    pub(crate) fn menus(self) -> MenuTree<'a> {
        MenuTree::new(self.tree, self.views)
    }

    /// The caption of an entry, in a menu or in a bar.
    pub(crate) fn entry_text(self, id: NodeId) -> &'a str {
        self.tree[id].widget().label().unwrap_or_default()
    }

    /// Makes an entry of a button: a control that also tells when the pointer comes onto it.
    pub(crate) fn menu_entry(mut self, id: NodeId, button: Button<'a, Message>) -> Element<'a> {
        // Entries are not built by a walk from their window, which would have gathered this.
        self.is_enabled = self.tree.status(id).enabled;
        let button = button.on_press_maybe(self.on_press(id.into()));
        self.control(id.into(), mouse_area(button).on_enter(Message::Hover(id)))
    }

    /// The popups that are open in this window.
    pub(super) fn popups(self) -> Vec<Popup<'a>> {
        if self.state.first_popup_in(self.tree, self.surface).is_none() {
            return Vec::new();
        }
        let popups = self.state.popups.iter();
        popups.map(|open| self.popup(*open)).collect()
    }

    /// The bar that this window's open menus hang from.
    pub(super) fn open_menu_bar(self) -> Option<HitTarget> {
        let first = self.state.first_popup_in(self.tree, self.surface)?;
        let mut lineage = self.tree.lineage(first.node);
        let bar = lineage.find(|id| self.menus().is_bar(*id))?;
        Some(bar.into())
    }

    fn popup(self, open: OpenPopup) -> Popup<'a> {
        let view = self.views.of(&self.tree[open.node]);
        let own = match open.edit_menu {
            Some((field, menu)) => Some(self.edit_menu(field, menu, open.highlight)),
            None => view.popup(self, open.node, open.highlight),
        };
        Popup {
            anchor: open.anchor,
            content: own.unwrap_or_else(|| self.menu(open)),
        }
    }

    fn menu(self, open: OpenPopup) -> Element<'a> {
        let mut lines = Vec::new();
        let mut widest = NARROWEST_TEXT;
        for (index, entry) in self.menus().entries(open.node).into_iter().enumerate() {
            let Entry::Node(id) = entry else {
                lines.push(container(self.rule()).padding(4).into());
                continue;
            };
            let keys = match self.views.shortcut_of(&self.tree[id]) {
                Some(keys) => keys.to_string(),
                None => String::new(),
            };
            widest = widest.max(text_width(self.entry_text(id)) + text_width(&keys));
            lines.push(self.menu_line(id, keys, open.highlight == Some(index)));
        }
        if lines.is_empty() {
            lines.push(container(muted("(empty)")).padding([5, 32]).into());
        }
        container(scroll_area(Column::with_children(lines)))
            .width(widest + ENTRY_EXTRA_WIDTH)
            .padding(4)
            .style(style::popup)
            .into()
    }

    fn menu_line(self, id: NodeId, keys: String, is_highlighted: bool) -> Element<'a> {
        let node = &self.tree[id];
        let is_enabled = self.tree.status(id).enabled;
        let start = icon(self.views.of(node).menu_icon(node), 16.0);
        let text = caption(self.entry_text(id)).width(Length::Fill);
        let end: Element<'a> = if self.menus().is_menu(id) {
            icon(icon::RIGHT, 14.0)
        } else if is_enabled {
            muted(keys).wrapping(Wrapping::None).into()
        } else {
            // With no colour of its own, it is greyed with the rest of the line.
            caption(keys).into()
        };
        let line = row![start, text, end].spacing(8).align_y(Alignment::Center);

        let variant = if is_highlighted && is_enabled {
            ButtonVariant::Selected
        } else {
            ButtonVariant::Bare
        };
        let button = button(line)
            .padding([5, 8])
            .width(Length::Fill)
            .style(style::button(variant));
        self.menu_entry(id, button)
    }
}
