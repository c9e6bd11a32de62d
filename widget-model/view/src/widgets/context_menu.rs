//! The menu that a right click on its parent opens. Its popup is the usual one.

use dacapo_model::widgets::ContextMenu;
use dacapo_model::widgets::menu::Open;
use dacapo_model::{Input, Node, NodeId, Refusal};

use crate::accessibility::{AccessContext, Accessible, Command, Role};
use crate::description::FocusPolicy;
use crate::gestures::input_kind::{InputKind, decode};
use crate::gestures::input_pair::InputPair;
use crate::widget_view::{GesturePlan, WidgetView};

pub(super) struct ContextMenuView;

impl WidgetView for ContextMenuView {
    fn focus_policy(&self, _: &Node) -> FocusPolicy {
        FocusPolicy::Menu
    }

    fn plan_gesture(&self, plan: &mut GesturePlan<'_>) -> Result<(), Refusal> {
        if plan.decode::<ContextMenu>().is_some() {
            plan.open_menu(plan.id);
        }
        Ok(())
    }

    fn input_kind(&self, node: &Node, input: &Input) -> InputKind {
        match decode::<ContextMenu>(node, input) {
            Some(Open) => InputKind::OpenMenu,
            None => InputKind::Other,
        }
    }

    fn is_same_input(&self, pair: InputPair<'_>) -> bool {
        pair.decodes_alike::<ContextMenu>()
    }

    fn accessible(&self, cx: AccessContext<'_>, id: NodeId) -> Option<Accessible> {
        let is_open = cx.popup_of(id).is_some();
        let menu = Accessible::new(id, Role::Menu)
            .named("Context menu")
            .with(|node| node.set_expanded(is_open))
            .on_click(Command::ToggleContextMenu);
        Some(menu.with_entries())
    }
}
