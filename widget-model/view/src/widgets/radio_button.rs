//! One choice among its siblings. In a toolbar it is a tool that stays down.

use dacapo_model::widgets::RadioButton;
use dacapo_model::{Key, Node, NodeId, Refusal, Shortcut};
use iced::widget::radio;
use iced::widget::radio::{Status, Style};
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

pub(super) struct RadioButtonView;

impl WidgetView for RadioButtonView {
    fn element<'a>(&self, cx: ElementContext<'a>, id: NodeId) -> Option<Element<'a>> {
        let widget = cx.tree.widget::<RadioButton>(id)?;
        if cx.is_in_toolbar {
            let variant = ButtonVariant::flat_or_selected(widget.is_checked());
            return Some(cx.tool_button(id, widget.text(), widget.icon(), variant));
        }
        // iced's radio shows its dot when its own value is the selected one.
        let selected = Some(widget.is_checked());
        let is_enabled = cx.is_enabled;
        let caption = shapeable(widget.text());
        let radio = radio(caption, true, selected, |_| Message::Press(id.into()))
            .size(16)
            .spacing(8)
            .width(cx.width_of(id, Length::Shrink))
            .style(move |theme, status| radio_style(theme, status, is_enabled));
        Some(cx.control(id.into(), radio))
    }

    fn is_cacheable(&self) -> bool {
        true
    }

    fn focus_policy(&self, _: &Node) -> FocusPolicy {
        FocusPolicy::Control
    }

    fn shortcut(&self, node: &Node) -> Option<Shortcut> {
        node.downcast::<RadioButton>()?.shortcut()
    }

    fn on_press(&self, cx: &mut EventContext<'_>, target: HitTarget) {
        cx.click(target);
    }

    fn on_key(&self, cx: &mut EventContext<'_>, target: HitTarget, keys: Shortcut) -> Handled {
        if keys.key == Key::Space {
            cx.press(target);
            return Handled::Yes;
        }
        cx.press_neighbour::<RadioButton>(target, keys)
    }

    fn plan_gesture(&self, plan: &mut GesturePlan<'_>) -> Result<(), Refusal> {
        plan.click_widget::<RadioButton>();
        Ok(())
    }

    fn is_same_input(&self, pair: InputPair<'_>) -> bool {
        pair.decodes_alike::<RadioButton>()
    }

    fn accessible(&self, cx: AccessContext<'_>, id: NodeId) -> Option<Accessible> {
        let widget = cx.tree.widget::<RadioButton>(id)?;
        Some(
            Accessible::pressable(id, Role::RadioButton, widget.text())
                .checked(widget.is_checked()),
        )
    }
}

/// iced's radio has no status for being disabled.
fn radio_style(theme: &Theme, status: Status, is_enabled: bool) -> Style {
    let colours = style::colours(theme);
    if !is_enabled {
        return Style {
            background: colours.window.into(),
            dot_color: colours.disabled,
            border_width: 1.0,
            border_color: colours.line,
            text_color: Some(colours.disabled),
        };
    }
    let border_color = match status {
        Status::Active { is_selected: false } => colours.outline,
        _ => colours.accent,
    };
    Style {
        background: colours.field.into(),
        dot_color: colours.accent,
        border_width: 1.0,
        border_color,
        text_color: Some(colours.text),
    }
}
