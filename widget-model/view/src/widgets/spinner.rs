//! A number to type, or to step with arrows. What is typed stays a draft until it is committed.

use dacapo_model::widgets::Spinner;
use dacapo_model::widgets::range::SetValue;
use dacapo_model::{Codec, Icon, Input, Key, Node, NodeId, Refusal, Shortcut};
use iced::Alignment;
use iced::widget::{button, column, row};

use super::stepped_field;
use crate::accessibility::{AccessContext, Accessible, Role};
use crate::description::FocusPolicy;
use crate::editing::FieldAccess;
use crate::gestures::input_pair::InputPair;
use crate::hit_target::{HitTarget, Part};
use crate::keyboard::Handled;
use crate::message::Element;
use crate::primitives::icon::{self, icon};
use crate::state::ViewState;
use crate::style::ButtonVariant;
use crate::widget_view::{ElementContext, EventContext, GesturePlan, WidgetView};

const NATURAL_WIDTH: f32 = 120.0;
/// Values are kept to nine decimals.
const PRECISION: f64 = 1e-9;

pub(super) struct SpinnerView;

impl WidgetView for SpinnerView {
    fn element<'a>(&self, cx: ElementContext<'a>, id: NodeId) -> Option<Element<'a>> {
        let value = cx.tree.widget::<Spinner>(id)?.value().to_string();
        let text = cx.state.draft_of(id).unwrap_or(&value);
        let target = Part::Field.of(id);
        let input = cx.text_input(target, "", text);
        let field = cx.line_field(target, input, text, FieldAccess::Writable);
        let arrows = column![
            arrow(cx, Part::Increase.of(id), icon::UP),
            arrow(cx, Part::Decrease.of(id), icon::DOWN)
        ];
        let width = cx.width_of(id, cx.fill_width(NATURAL_WIDTH));
        let line = row![field, arrows]
            .spacing(2)
            .align_y(Alignment::Center)
            .width(width);
        let whole = column![line, cx.refusal_text(id)].spacing(3).width(width);
        Some(cx.container(id, whole))
    }

    fn focus_policy(&self, _: &Node) -> FocusPolicy {
        FocusPolicy::Field(Part::Field)
    }

    fn on_press(&self, cx: &mut EventContext<'_>, target: HitTarget) {
        match target.part {
            Part::Increase => step(cx, target.node, 1),
            Part::Decrease => step(cx, target.node, -1),
            _ => {}
        }
    }

    fn on_key(&self, cx: &mut EventContext<'_>, target: HitTarget, keys: Shortcut) -> Handled {
        stepped_field::on_key(cx, target.node, keys.key, step)
    }

    fn on_typed(&self, cx: &mut EventContext<'_>, id: NodeId, text: String) {
        cx.state.set_draft(id, text);
    }

    fn undoable_text(&self, state: &ViewState, id: NodeId, node: &Node) -> Option<String> {
        match state.draft_of(id) {
            Some(draft) => Some(draft.to_owned()),
            None => Some(node.downcast::<Spinner>()?.value().to_string()),
        }
    }

    fn draft_error(&self, node: &Node, draft: &str) -> Option<String> {
        let range = node.downcast::<Spinner>()?.range();
        if parse(draft).is_some_and(|value| (range.min..=range.max).contains(&value)) {
            return None;
        }
        let expected = format!("a number from {} to {}", range.min, range.max);
        Some(format!("Enter {expected}, not {draft:?}"))
    }

    fn commit_input(&self, _: &ViewState, _: NodeId, node: &Node, draft: &str) -> Option<Input> {
        let spinner = node.downcast::<Spinner>()?;
        let value = spinner.range().clamp(parse(draft)?);
        (value != spinner.value()).then(|| spinner.encode(SetValue(value)))
    }

    fn plan_gesture(&self, plan: &mut GesturePlan<'_>) -> Result<(), Refusal> {
        let Some((spinner, SetValue(value))) = plan.decode::<Spinner>() else {
            return Ok(());
        };
        let current = spinner.value();
        if value == current {
            return Ok(());
        }
        if value == stepped(spinner, current, 1) {
            plan.click(Part::Increase.of(plan.id));
        } else if value == stepped(spinner, current, -1) {
            plan.click(Part::Decrease.of(plan.id));
        } else {
            plan.fill(Part::Field.of(plan.id), &value.to_string());
            plan.key(Key::Tab);
        }
        Ok(())
    }

    fn is_same_input(&self, pair: InputPair<'_>) -> bool {
        pair.compare_decoded::<Spinner>(|_, SetValue(wanted), SetValue(got)| {
            (wanted - got).abs() <= PRECISION
        })
    }

    fn accessible(&self, cx: AccessContext<'_>, id: NodeId) -> Option<Accessible> {
        let spinner = cx.tree.widget::<Spinner>(id)?;
        let range = spinner.range();
        let value = spinner.value().to_string();
        let field = Accessible::field(
            id,
            Role::SpinButton,
            cx.state.draft_of(id).unwrap_or(&value),
        );
        Some(
            field
                .with_number(spinner.value(), range.min, range.max)
                .with_step(range.step)
                .refused(cx.state.refusal_of(id)),
        )
    }
}

fn arrow(cx: ElementContext<'_>, target: HitTarget, sign: Icon) -> Element<'_> {
    let button = button(icon(sign, 14.0)).padding([0, 3]);
    cx.button(target, ButtonVariant::Flat, button)
}

/// Moves by so many steps, from what has been typed if anything has.
fn step(cx: &mut EventContext<'_>, id: NodeId, steps: i8) {
    let draft = cx.state.take_draft_of(id);
    cx.state.refusal.take_if(|(node, _)| *node == id);
    let Some(spinner) = cx.tree().widget::<Spinner>(id) else {
        return;
    };
    let typed = draft.and_then(|text| parse(&text));
    let typed = typed.map(|value| spinner.range().clamp(value));
    let value = stepped(spinner, typed.unwrap_or(spinner.value()), steps);
    if value == spinner.value() {
        return;
    }
    let input = spinner.encode(SetValue(value));
    if cx.move_focus(Part::Field.of(id)) {
        cx.give(id, input);
    }
}

fn stepped(spinner: &Spinner, start: f64, steps: i8) -> f64 {
    let range = spinner.range();
    range.clamp(start + f64::from(steps) * range.step)
}

/// A comma is a decimal point too, so no locale matters.
fn parse(text: &str) -> Option<f64> {
    let value: f64 = text.trim().replace(',', ".").parse().ok()?;
    value.is_finite().then_some(value)
}
