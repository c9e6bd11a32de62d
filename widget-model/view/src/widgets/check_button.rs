//! A box to tick. In a toolbar it is a tool that stays down.

use dacapo_model::widgets::CheckButton;
use dacapo_model::{Key, Node, NodeId, Refusal, Shortcut};
use iced::widget::checkbox;
use iced::widget::checkbox::{Status, Style};
use iced::{Length, Theme};

use crate::accessibility::{AccessContext, Accessible, Role};
use crate::description::FocusPolicy;
use crate::gestures::input_pair::InputPair;
use crate::hit_target::HitTarget;
use crate::keyboard::Handled;
use crate::message::{Element, Message};
use crate::style::{self, ButtonVariant};
use crate::text::stand_ins::shapeable;
use crate::widget_view::{ElementContext, EventContext, GesturePlan, WidgetView};

pub(super) struct CheckButtonView;

impl WidgetView for CheckButtonView {
    fn element<'a>(&self, cx: ElementContext<'a>, id: NodeId) -> Option<Element<'a>> {
        let widget = cx.tree.widget::<CheckButton>(id)?;
        if cx.is_in_toolbar {
            let variant = ButtonVariant::flat_or_selected(widget.is_checked());
            return Some(cx.tool_button(id, widget.text(), widget.icon(), variant));
        }
        let on_toggle = move |_| Message::Press(id.into());
        let checkbox = checkbox(widget.is_checked())
            .label(shapeable(widget.text()))
            .size(16)
            .spacing(8)
            .width(cx.width_of(id, Length::Shrink))
            .style(checkbox_style)
            .on_toggle_maybe(cx.is_enabled.then_some(on_toggle));
        Some(cx.control(id.into(), checkbox))
    }

    fn is_cacheable(&self) -> bool {
        true
    }

    fn focus_policy(&self, _: &Node) -> FocusPolicy {
        FocusPolicy::Control
    }

    fn shortcut(&self, node: &Node) -> Option<Shortcut> {
        node.downcast::<CheckButton>()?.shortcut()
    }

    fn on_press(&self, cx: &mut EventContext<'_>, target: HitTarget) {
        cx.click(target);
    }

    fn on_key(&self, cx: &mut EventContext<'_>, target: HitTarget, keys: Shortcut) -> Handled {
        cx.press_on(target, keys, &[Key::Space])
    }

    fn plan_gesture(&self, plan: &mut GesturePlan<'_>) -> Result<(), Refusal> {
        plan.click_widget::<CheckButton>();
        Ok(())
    }

    fn is_same_input(&self, pair: InputPair<'_>) -> bool {
        pair.decodes_alike::<CheckButton>()
    }

    fn accessible(&self, cx: AccessContext<'_>, id: NodeId) -> Option<Accessible> {
        let widget = cx.tree.widget::<CheckButton>(id)?;
        Some(Accessible::pressable(id, Role::CheckBox, widget.text()).checked(widget.is_checked()))
    }
}

fn checkbox_style(theme: &Theme, status: Status) -> Style {
    let colours = style::colours(theme);
    let (background, edge) = match status {
        Status::Disabled { is_checked: true } => (colours.disabled, colours.line),
        Status::Disabled { .. } => (colours.window, colours.line),
        Status::Active { is_checked: true } | Status::Hovered { is_checked: true } => {
            (colours.accent, colours.accent)
        }
        Status::Active { .. } => (colours.field, colours.outline),
        Status::Hovered { .. } => (colours.field, colours.accent),
    };
    let text = match status {
        Status::Disabled { .. } => colours.disabled,
        _ => colours.text,
    };
    Style {
        background: background.into(),
        icon_color: colours.on_accent,
        border: style::outline(edge).rounded(4),
        text_color: Some(text),
    }
}
