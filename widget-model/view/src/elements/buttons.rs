//! Elements that are pressed.

use dacapo_model::{Icon, NodeId};
use iced::Length;
use iced::widget::{Button, button};

use super::texts::{caption, with_tooltip};
use crate::hit_target::HitTarget;
use crate::message::{Element, Message};
use crate::primitives::icon::icon;
use crate::style::{self, ButtonVariant};
use crate::widget_view::ElementContext;

const TOOL_ICON_SIDE: f32 = 20.0;

impl<'a> ElementContext<'a> {
    /// The message of a click, which goes to the widget's `on_press`. `None` while it is disabled.
    pub(crate) fn on_press(self, target: HitTarget) -> Option<Message> {
        self.is_enabled.then_some(Message::Press(target))
    }

    /// Makes a control of a button.
    pub(crate) fn button(
        self,
        target: HitTarget,
        variant: ButtonVariant,
        button: Button<'a, Message>,
    ) -> Element<'a> {
        let button = button
            .style(style::button(variant))
            .on_press_maybe(self.on_press(target));
        self.control(target, button)
    }

    /// A toolbar's button. With an icon, its caption is its tooltip.
    pub(crate) fn tool_button(
        self,
        id: NodeId,
        text: &'a str,
        tool_icon: Option<Icon>,
        variant: ButtonVariant,
    ) -> Element<'a> {
        let tool = match tool_icon {
            Some(tool_icon) => button(icon(tool_icon, TOOL_ICON_SIDE)).padding(6),
            None => button(caption(text)).padding([7, 10]),
        };
        let size = self.size_of(id, Length::Shrink, Length::Shrink);
        let tool = tool
            .width(size.width)
            .height(size.height)
            .style(style::button(variant))
            .on_press_maybe(self.on_press(id.into()));

        let node = &self.tree[id];
        if tool_icon.is_none() || node.tooltip().is_some() {
            return self.control(id.into(), tool);
        }
        let tip = match self.views.shortcut_of(node) {
            Some(keys) => format!("{text} ({keys})"),
            None => text.to_owned(),
        };
        self.control(id.into(), with_tooltip(tool, tip))
    }
}
