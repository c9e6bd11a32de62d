//! A row of tools under a window's menus.

use dacapo_model::{Node, NodeId};

use crate::accessibility::{AccessContext, Accessible, Role};
use crate::description::{Dock, FocusPolicy};
use crate::message::Element;
use crate::widget_view::{ElementContext, WidgetView};

pub(super) struct ToolBarView;

impl WidgetView for ToolBarView {
    fn element<'a>(&self, cx: ElementContext<'a>, id: NodeId) -> Option<Element<'a>> {
        let inside = ElementContext {
            is_in_toolbar: true,
            ..cx
        };
        let tools = inside.row(cx.tree[id].items()).spacing(2.0).padding([4, 6]);
        Some(cx.container(id, tools))
    }

    fn dock(&self) -> Option<Dock> {
        Some(Dock::Tools)
    }

    fn focus_policy(&self, _: &Node) -> FocusPolicy {
        FocusPolicy::Toolbar
    }

    fn accessible(&self, _: AccessContext<'_>, id: NodeId) -> Option<Accessible> {
        Some(Accessible::new(id, Role::Toolbar).with_contents())
    }
}
