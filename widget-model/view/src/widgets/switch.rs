//! A knob in a track, which is filled while the switch is on.

use dacapo_model::widgets::Switch;
use dacapo_model::{Key, Node, NodeId, Refusal, Shortcut};
use iced::widget::toggler;
use iced::widget::toggler::{Status, Style};
use iced::{Length, Theme};

use crate::accessibility::{AccessContext, Accessible, Role};
use crate::description::FocusPolicy;
use crate::gestures::input_pair::InputPair;
use crate::hit_target::HitTarget;
use crate::keyboard::Handled;
use crate::message::{Element, Message};
use crate::style;
use crate::text::stand_ins::shapeable;
use crate::widget_view::{ElementContext, EventContext, GesturePlan, WidgetView};

pub(super) struct SwitchView;

impl WidgetView for SwitchView {
    fn element<'a>(&self, cx: ElementContext<'a>, id: NodeId) -> Option<Element<'a>> {
        let widget = cx.tree.widget::<Switch>(id)?;
        let on_toggle = move |_| Message::Press(id.into());
        let toggler = toggler(widget.is_checked())
            .label(shapeable(widget.text()))
            .spacing(8)
            .width(cx.width_of(id, Length::Shrink))
            .style(toggler_style)
            .on_toggle_maybe(cx.is_enabled.then_some(on_toggle));
        Some(cx.control(id.into(), toggler))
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
        cx.press_on(target, keys, &[Key::Space])
    }

    fn plan_gesture(&self, plan: &mut GesturePlan<'_>) -> Result<(), Refusal> {
        plan.click_widget::<Switch>();
        Ok(())
    }

    fn is_same_input(&self, pair: InputPair<'_>) -> bool {
        pair.decodes_alike::<Switch>()
    }

    fn accessible(&self, cx: AccessContext<'_>, id: NodeId) -> Option<Accessible> {
        let widget = cx.tree.widget::<Switch>(id)?;
        Some(Accessible::pressable(id, Role::Switch, widget.text()).checked(widget.is_checked()))
    }
}

fn toggler_style(theme: &Theme, status: Status) -> Style {
    let colours = style::colours(theme);
    let track = match status {
        Status::Disabled { is_toggled: true } => colours.disabled,
        Status::Disabled { .. } => colours.line,
        Status::Active { is_toggled: true } | Status::Hovered { is_toggled: true } => {
            colours.accent
        }
        Status::Active { .. } | Status::Hovered { .. } => colours.outline,
    };
    let text = match status {
        Status::Disabled { .. } => colours.disabled,
        _ => colours.text,
    };
    Style {
        background: track.into(),
        foreground: colours.field.into(),
        text_color: Some(text),
        ..toggler::default(theme, status)
    }
}
