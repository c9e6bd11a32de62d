//! A main or secondary window.

use dacapo_model::widgets::Window;
use dacapo_model::{Node, NodeId};
use iced::widget::Column;

use crate::accessibility::{AccessContext, Accessible, Role};
use crate::description::{FocusPolicy, WindowSpec};
use crate::message::Message;
use crate::widget_view::{ElementContext, WidgetView};

pub(super) struct WindowView;

impl WidgetView for WindowView {
    fn window<'a>(&self, node: &'a Node) -> Option<WindowSpec<'a>> {
        let window = node.downcast::<Window>()?;
        Some(WindowSpec {
            size: window.size(),
            minimum_size: window.minimum_size(),
            class: window.desktop_class(),
            icon: window.icon(),
            ..WindowSpec::titled(window.text())
        })
    }

    fn window_content<'a>(&self, cx: ElementContext<'a>) -> Option<Column<'a, Message>> {
        let window = cx.tree.widget::<Window>(cx.surface)?;
        Some(cx.window_body(window.padding()))
    }

    fn focus_policy(&self, _: &Node) -> FocusPolicy {
        FocusPolicy::Window(Vec::new())
    }

    fn accessible(&self, cx: AccessContext<'_>, id: NodeId) -> Option<Accessible> {
        let title = cx.tree.widget::<Window>(id)?.text();
        Some(
            Accessible::new(id, Role::Window)
                .named(title)
                .with_contents(),
        )
    }
}
