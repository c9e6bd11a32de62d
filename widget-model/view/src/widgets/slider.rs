//! A handle to drag along a rail.

use dacapo_model::widgets::Slider;
use dacapo_model::widgets::range::SetValue;
use dacapo_model::{Codec, Key, Node, NodeId, Refusal, Shortcut};
use iced::widget::slider;
use iced::{Theme, border};

use crate::accessibility::{AccessContext, Accessible, Command, Role};
use crate::description::FocusPolicy;
use crate::gestures::aim::{AimPoint, AimTarget, Aimed};
use crate::gestures::input_pair::InputPair;
use crate::hit_target::HitTarget;
use crate::keyboard::Handled;
use crate::message::{Element, Message};
use crate::style;
use crate::widget_view::{ElementContext, EventContext, GesturePlan, WidgetView};

const NATURAL_WIDTH: f32 = 180.0;
/// A click closer than this many pixels to the handle might change nothing.
const HANDLE_CLEARANCE: f32 = 1.5;
/// A click may be this many pixels off: one for rounding, and the rest to get off the handle.
const CLICK_TOLERANCE: f64 = 2.5;
/// Values are kept to nine decimals.
const PRECISION: f64 = 1e-9;

pub(super) struct SliderView;

impl WidgetView for SliderView {
    fn element<'a>(&self, cx: ElementContext<'a>, id: NodeId) -> Option<Element<'a>> {
        let widget = cx.tree.widget::<Slider>(id)?;
        let range = widget.range();
        let on_change = move |value| {
            let input = widget.encode(SetValue(range.clamp(value)));
            Message::Input(id, input)
        };
        let is_enabled = cx.is_enabled;
        let rail = slider(range.min..=range.max, widget.value(), on_change)
            .step(range.step)
            .width(cx.width_of(id, cx.fill_width(NATURAL_WIDTH)))
            .height(20)
            .style(move |theme, _| slider_style(theme, is_enabled));
        Some(cx.control(id.into(), rail))
    }

    fn focus_policy(&self, _: &Node) -> FocusPolicy {
        FocusPolicy::Control
    }

    fn on_key(&self, cx: &mut EventContext<'_>, target: HitTarget, keys: Shortcut) -> Handled {
        let Some(slider) = cx.tree().widget::<Slider>(target.node) else {
            return Handled::No;
        };
        let range = slider.range();
        let wanted = match keys.key {
            Key::Left | Key::Down => slider.value() - range.step,
            Key::Right | Key::Up => slider.value() + range.step,
            Key::Home => range.min,
            Key::End => range.max,
            _ => return Handled::No,
        };
        let value = range.clamp(wanted);
        if value != slider.value() {
            let input = slider.encode(SetValue(value));
            cx.give(target.node, input);
        }
        Handled::Yes
    }

    fn plan_gesture(&self, plan: &mut GesturePlan<'_>) -> Result<(), Refusal> {
        if let Some((slider, SetValue(value))) = plan.decode::<Slider>()
            && value != slider.value()
        {
            let range = slider.range();
            let fraction = |value: f64| ((value - range.min) / (range.max - range.min)) as f32;
            let point = RailPoint {
                to: fraction(value),
                handle: fraction(slider.value()),
            };
            plan.click_at(plan.id.into(), point);
        }
        Ok(())
    }

    /// A rail has fewer pixels than values, so the nearest that a click can give will do.
    fn is_same_input(&self, pair: InputPair<'_>) -> bool {
        let width = f64::from(pair.aimed_size.width);
        pair.compare_decoded::<Slider>(|slider, SetValue(wanted), SetValue(got)| {
            let range = slider.range();
            let tolerance = CLICK_TOLERANCE * (range.max - range.min) / width + range.step / 2.0;
            (wanted - got).abs() <= tolerance + PRECISION
        })
    }

    fn accessible(&self, cx: AccessContext<'_>, id: NodeId) -> Option<Accessible> {
        let slider = cx.tree.widget::<Slider>(id)?;
        let range = slider.range();
        let rail = Accessible::new(id, Role::Slider)
            .with_number(slider.value(), range.min, range.max)
            .with_step(range.step);
        Some(rail.on_set_value(Command::SetNumber))
    }
}

/// A place on the rail, and where the handle is, as fractions of the rail.
struct RailPoint {
    to: f32,
    handle: f32,
}

impl AimPoint for RailPoint {
    fn aim(&self, target: AimTarget<'_>) -> Result<Aimed, String> {
        let bounds = target.bounds();
        let distance = self.to - self.handle;
        let mut x = self.to * bounds.width;
        if distance.abs() * bounds.width < HANDLE_CLEARANCE {
            x += HANDLE_CLEARANCE.copysign(distance);
        }
        target.at_offset(x.clamp(0.5, bounds.width - 1.0), bounds.height / 2.0)
    }
}

/// iced's slider has no status for being disabled.
fn slider_style(theme: &Theme, is_enabled: bool) -> slider::Style {
    let colours = style::colours(theme);
    let ink = if is_enabled {
        colours.accent
    } else {
        colours.disabled
    };
    slider::Style {
        rail: slider::Rail {
            backgrounds: (ink.into(), colours.outline.into()),
            width: 4.0,
            border: border::rounded(2),
        },
        handle: slider::Handle {
            shape: slider::HandleShape::Circle { radius: 8.0 },
            background: colours.field.into(),
            border_width: 2.0,
            border_color: ink,
        },
    }
}
