//! The menus along the top of a window.

use dacapo_model::NodeId;
use iced::Length;
use iced::widget::{Row, button};

use crate::accessibility::{AccessContext, Accessible, Role};
use crate::description::Dock;
use crate::elements::texts::caption;
use crate::menu_tree::Entry;
use crate::message::Element;
use crate::style::{self, ButtonVariant};
use crate::widget_view::{ElementContext, WidgetView};

pub(super) struct MenuBarView;

impl WidgetView for MenuBarView {
    fn element<'a>(&self, cx: ElementContext<'a>, id: NodeId) -> Option<Element<'a>> {
        let entries = cx.menus().entries(id);
        let menus = entries.into_iter().filter_map(Entry::node);
        let bar = Row::with_children(menus.map(|menu| heading(cx, menu)))
            .padding([3, 6])
            .width(cx.fill_width(Length::Shrink));
        Some(cx.container(id, bar))
    }

    fn dock(&self) -> Option<Dock> {
        Some(Dock::Menus)
    }

    fn accessible(&self, _: AccessContext<'_>, id: NodeId) -> Option<Accessible> {
        Some(Accessible::new(id, Role::MenuBar).with_entries())
    }
}

fn heading(cx: ElementContext<'_>, menu: NodeId) -> Element<'_> {
    let is_open = cx
        .state
        .popups
        .first()
        .is_some_and(|open| open.node == menu);
    let button = button(caption(cx.entry_text(menu)))
        .padding([5, 10])
        .style(style::button(ButtonVariant::flat_or_selected(is_open)));
    cx.menu_entry(menu, button)
}
