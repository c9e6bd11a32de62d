//! One choice among its siblings in a menu, which draws it.

use dacapo_model::widgets::RadioItem;
use dacapo_model::{Icon, Key, Node, NodeId, Refusal, Shortcut};

use crate::accessibility::{AccessContext, Accessible, Role};
use crate::gestures::input_pair::InputPair;
use crate::hit_target::HitTarget;
use crate::keyboard::Handled;
use crate::primitives::icon;
use crate::widget_view::{EventContext, GesturePlan, WidgetView};

pub(super) struct RadioItemView;

impl WidgetView for RadioItemView {
    fn menu_icon(&self, node: &Node) -> Option<Icon> {
        let item = node.downcast::<RadioItem>()?;
        item.is_checked().then_some(icon::DOT)
    }

    fn shortcut(&self, node: &Node) -> Option<Shortcut> {
        node.downcast::<RadioItem>()?.shortcut()
    }

    fn on_press(&self, cx: &mut EventContext<'_>, target: HitTarget) {
        cx.click(target);
    }

    /// It can have the focus only if it is straight in a menu bar.
    fn on_key(&self, cx: &mut EventContext<'_>, target: HitTarget, keys: Shortcut) -> Handled {
        cx.press_on(target, keys, &[Key::Space])
    }

    fn plan_gesture(&self, plan: &mut GesturePlan<'_>) -> Result<(), Refusal> {
        plan.click_widget::<RadioItem>();
        Ok(())
    }

    fn is_same_input(&self, pair: InputPair<'_>) -> bool {
        pair.decodes_alike::<RadioItem>()
    }

    fn accessible(&self, cx: AccessContext<'_>, id: NodeId) -> Option<Accessible> {
        let widget = cx.tree.widget::<RadioItem>(id)?;
        Some(
            Accessible::pressable(id, Role::MenuItemRadio, widget.text())
                .checked(widget.is_checked()),
        )
    }
}
