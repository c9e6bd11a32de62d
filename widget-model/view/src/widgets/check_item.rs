//! An item to tick in a menu, which draws it.

use dacapo_model::widgets::CheckItem;
use dacapo_model::{Icon, Key, Node, NodeId, Refusal, Shortcut};

use crate::accessibility::{AccessContext, Accessible, Role};
use crate::gestures::input_pair::InputPair;
use crate::hit_target::HitTarget;
use crate::keyboard::Handled;
use crate::primitives::icon;
use crate::widget_view::{EventContext, GesturePlan, WidgetView};

pub(super) struct CheckItemView;

impl WidgetView for CheckItemView {
    fn menu_icon(&self, node: &Node) -> Option<Icon> {
        let item = node.downcast::<CheckItem>()?;
        item.is_checked().then_some(icon::CHECK)
    }

    fn shortcut(&self, node: &Node) -> Option<Shortcut> {
        node.downcast::<CheckItem>()?.shortcut()
    }

    fn on_press(&self, cx: &mut EventContext<'_>, target: HitTarget) {
        cx.click(target);
    }

    /// It can have the focus only if it is straight in a menu bar.
    fn on_key(&self, cx: &mut EventContext<'_>, target: HitTarget, keys: Shortcut) -> Handled {
        cx.press_on(target, keys, &[Key::Space])
    }

    fn plan_gesture(&self, plan: &mut GesturePlan<'_>) -> Result<(), Refusal> {
        plan.click_widget::<CheckItem>();
        Ok(())
    }

    fn is_same_input(&self, pair: InputPair<'_>) -> bool {
        pair.decodes_alike::<CheckItem>()
    }

    fn accessible(&self, cx: AccessContext<'_>, id: NodeId) -> Option<Accessible> {
        let widget = cx.tree.widget::<CheckItem>(id)?;
        Some(
            Accessible::pressable(id, Role::MenuItemCheckBox, widget.text())
                .checked(widget.is_checked()),
        )
    }
}
