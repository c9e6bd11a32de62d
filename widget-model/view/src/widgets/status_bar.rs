//! A row of widgets along the bottom of a window.

use dacapo_model::{Node, NodeId};
use iced::widget::container;
use iced::{Length, Theme};

use crate::accessibility::{AccessContext, Accessible, Role};
use crate::description::{Dock, FocusPolicy};
use crate::message::Element;
use crate::style;
use crate::widget_view::{ElementContext, WidgetView};

const HEIGHT: f32 = 32.0;

pub(super) struct StatusBarView;

impl WidgetView for StatusBarView {
    fn element<'a>(&self, cx: ElementContext<'a>, id: NodeId) -> Option<Element<'a>> {
        let row = cx
            .row(cx.tree[id].items())
            .spacing(16.0)
            .width(cx.fill_width(Length::Shrink))
            .clipped();
        let bar = container(row)
            .center_y(HEIGHT)
            .padding([0, 12])
            .style(bar_style);
        Some(cx.container(id, bar))
    }

    fn dock(&self) -> Option<Dock> {
        Some(Dock::Status)
    }

    fn focus_policy(&self, _: &Node) -> FocusPolicy {
        FocusPolicy::Container
    }

    fn accessible(&self, _: AccessContext<'_>, id: NodeId) -> Option<Accessible> {
        Some(Accessible::new(id, Role::Status).with_contents())
    }
}

fn bar_style(theme: &Theme) -> container::Style {
    style::chrome(theme).color(style::colours(theme).muted)
}
