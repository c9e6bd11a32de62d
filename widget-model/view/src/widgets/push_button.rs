//! A button. In a toolbar it is a tool.

use dacapo_model::widgets::PushButton;
use dacapo_model::{Key, Node, NodeId, Refusal, Shortcut};
use iced::widget::{button, row};
use iced::{Alignment, Length, Size};

use crate::accessibility::{AccessContext, Accessible, Role};
use crate::description::FocusPolicy;
use crate::elements::texts::{caption, centred};
use crate::gestures::input_pair::InputPair;
use crate::hit_target::HitTarget;
use crate::keyboard::Handled;
use crate::message::Element;
use crate::primitives::icon::icon;
use crate::primitives::text_button::TextButton;
use crate::style::{BUTTON_PADDING, ButtonVariant};
use crate::widget_view::{ElementContext, EventContext, GesturePlan, WidgetView};

pub(super) struct PushButtonView;

impl WidgetView for PushButtonView {
    fn element<'a>(&self, cx: ElementContext<'a>, id: NodeId) -> Option<Element<'a>> {
        let widget = cx.tree.widget::<PushButton>(id)?;
        if cx.is_in_toolbar {
            return Some(cx.tool_button(id, widget.text(), widget.icon(), ButtonVariant::Flat));
        }
        let size = cx.size_of(id, Length::Shrink, Length::Shrink);
        // The usual case has an element of its own, which is much cheaper than iced's button.
        if widget.icon().is_none() && size == Size::new(Length::Shrink, Length::Shrink) {
            let button = TextButton {
                caption: widget.text(),
                target: cx.is_enabled.then_some(id.into()),
            };
            return Some(cx.control(id.into(), Element::new(button)));
        }

        let text = caption(widget.text());
        let content: Element<'a> = match widget.icon() {
            Some(sign) => row![icon(sign, 16.0), text]
                .spacing(6)
                .align_y(Alignment::Center)
                .into(),
            None if size.width == Length::Shrink => text.into(),
            None => centred(widget.text(), Length::Fill),
        };
        let button = button(content)
            .padding(BUTTON_PADDING)
            .width(size.width)
            .height(size.height);
        Some(cx.button(id.into(), ButtonVariant::Plain, button))
    }

    fn is_cacheable(&self) -> bool {
        true
    }

    fn focus_policy(&self, _: &Node) -> FocusPolicy {
        FocusPolicy::Control
    }

    fn on_press(&self, cx: &mut EventContext<'_>, target: HitTarget) {
        cx.click(target);
    }

    fn on_key(&self, cx: &mut EventContext<'_>, target: HitTarget, keys: Shortcut) -> Handled {
        if cx.is_window_button(target.node) {
            return cx.window_button_key(target, keys);
        }
        cx.press_on(target, keys, &[Key::Enter, Key::Space])
    }

    fn plan_gesture(&self, plan: &mut GesturePlan<'_>) -> Result<(), Refusal> {
        plan.click_widget::<PushButton>();
        Ok(())
    }

    fn is_same_input(&self, pair: InputPair<'_>) -> bool {
        pair.decodes_alike::<PushButton>()
    }

    fn accessible(&self, cx: AccessContext<'_>, id: NodeId) -> Option<Accessible> {
        let text = cx.tree.widget::<PushButton>(id)?.text();
        Some(Accessible::pressable(id, Role::Button, text))
    }
}
