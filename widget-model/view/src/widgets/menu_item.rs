//! A command in a menu, which draws it.

use dacapo_model::widgets::MenuItem;
use dacapo_model::{Icon, Node, NodeId, Refusal, Shortcut};

use crate::accessibility::{AccessContext, Accessible, Role};
use crate::gestures::input_pair::InputPair;
use crate::hit_target::HitTarget;
use crate::widget_view::{EventContext, GesturePlan, WidgetView};

pub(super) struct MenuItemView;

impl WidgetView for MenuItemView {
    fn menu_icon(&self, node: &Node) -> Option<Icon> {
        node.downcast::<MenuItem>()?.icon()
    }

    fn shortcut(&self, node: &Node) -> Option<Shortcut> {
        node.downcast::<MenuItem>()?.shortcut()
    }

    fn on_press(&self, cx: &mut EventContext<'_>, target: HitTarget) {
        cx.click(target);
    }

    fn plan_gesture(&self, plan: &mut GesturePlan<'_>) -> Result<(), Refusal> {
        plan.click_widget::<MenuItem>();
        Ok(())
    }

    fn is_same_input(&self, pair: InputPair<'_>) -> bool {
        pair.decodes_alike::<MenuItem>()
    }

    fn accessible(&self, cx: AccessContext<'_>, id: NodeId) -> Option<Accessible> {
        let text = cx.tree.widget::<MenuItem>(id)?.text();
        Some(Accessible::pressable(id, Role::MenuItem, text))
    }
}
