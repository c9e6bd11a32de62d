//! A group of widgets, with a border if it has a title.

use dacapo_model::widgets::Frame;
use dacapo_model::{Node, NodeId};
use iced::Theme;
use iced::widget::{column, container};

use crate::accessibility::{AccessContext, Accessible, Role};
use crate::description::FocusPolicy;
use crate::elements::layouts::{SPACING, fluid_size};
use crate::elements::texts::muted;
use crate::message::Element;
use crate::style;
use crate::widget_view::{ElementContext, WidgetView};

pub(super) struct FrameView;

impl WidgetView for FrameView {
    fn element<'a>(&self, cx: ElementContext<'a>, id: NodeId) -> Option<Element<'a>> {
        let title = cx.tree.widget::<Frame>(id)?.text();
        let frame = if title.is_empty() {
            plain(cx, id)
        } else {
            titled(cx, id, title)
        };
        Some(cx.container(id, frame))
    }

    fn focus_policy(&self, _: &Node) -> FocusPolicy {
        FocusPolicy::Container
    }

    fn accessible(&self, cx: AccessContext<'_>, id: NodeId) -> Option<Accessible> {
        let title = cx.tree.widget::<Frame>(id)?.text();
        Some(
            Accessible::new(id, Role::Group)
                .named(title)
                .with_contents(),
        )
    }
}

fn plain(cx: ElementContext<'_>, id: NodeId) -> Element<'_> {
    let items = cx.tree[id].items();
    let content = if cx.is_in_toolbar {
        cx.row(items).spacing(2.0).into()
    } else {
        cx.column(items).into()
    };
    let natural = fluid_size(&content);
    let size = cx.size_of(id, natural.width, natural.height);
    container(content)
        .width(size.width)
        .height(size.height)
        .into()
}

fn titled<'a>(cx: ElementContext<'a>, id: NodeId, title: &'a str) -> Element<'a> {
    let items = cx.column(cx.tree[id].items());
    let content = column![muted(title), items].spacing(SPACING).into();
    let natural = fluid_size(&content);
    let size = cx.size_of(id, cx.fill_width(natural.width), natural.height);
    container(content)
        .width(size.width)
        .height(size.height)
        .padding(12)
        .style(frame_style)
        .into()
}

fn frame_style(theme: &Theme) -> container::Style {
    style::chrome(theme).border(style::outline(style::colours(theme).line))
}
