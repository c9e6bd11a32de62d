//! A menu in a bar or in another menu. That draws its caption, and its popup is the usual one.

use dacapo_model::widgets::Menu;
use dacapo_model::widgets::menu::Open;
use dacapo_model::{Input, Node, NodeId, Refusal};

use crate::accessibility::{AccessContext, Accessible, Role};
use crate::description::FocusPolicy;
use crate::gestures::input_kind::{InputKind, decode};
use crate::gestures::input_pair::InputPair;
use crate::hit_target::HitTarget;
use crate::primitives::popup::Anchor;
use crate::widget_view::{EventContext, GesturePlan, WidgetView};

pub(super) struct MenuView;

impl WidgetView for MenuView {
    fn focus_policy(&self, _: &Node) -> FocusPolicy {
        FocusPolicy::Menu
    }

    fn on_press(&self, cx: &mut EventContext<'_>, target: HitTarget) {
        let menu = target.node;
        let is_submenu = cx.menus().parent_menu(menu).is_some();
        let is_open = cx.state.popups.iter().any(|open| open.node == menu);
        if is_submenu {
            // Pointing at it has opened it, and the click that follows must not close it again.
            cx.hover(menu);
        } else if is_open {
            cx.state.popups.clear();
        } else {
            cx.open_menu(menu, Anchor::Below(menu.into()));
        }
    }

    fn plan_gesture(&self, plan: &mut GesturePlan<'_>) -> Result<(), Refusal> {
        if plan.decode::<Menu>().is_some() {
            plan.open_menu(plan.id);
        }
        Ok(())
    }

    fn input_kind(&self, node: &Node, input: &Input) -> InputKind {
        match decode::<Menu>(node, input) {
            Some(Open) => InputKind::OpenMenu,
            None => InputKind::Other,
        }
    }

    fn is_same_input(&self, pair: InputPair<'_>) -> bool {
        pair.decodes_alike::<Menu>()
    }

    fn accessible(&self, cx: AccessContext<'_>, id: NodeId) -> Option<Accessible> {
        let menu = Accessible::pressable(id, Role::Menu, cx.tree.widget::<Menu>(id)?.text());
        let is_open = cx.popup_of(id).is_some();
        Some(menu.with(|node| node.set_expanded(is_open)).with_entries())
    }
}
