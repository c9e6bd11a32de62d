//! A message with a sign, and a button for each answer.

use dacapo_model::widgets::{Answer, MessageBox, Severity};
use dacapo_model::{Node, NodeId, Refusal, Shortcut};
use iced::widget::{Column, column, container, row, text};
use iced::{Length, Padding, Theme};

use crate::accessibility::{AccessContext, Accessible, Role};
use crate::description::{FocusPolicy, WindowSpec};
use crate::elements::layouts::scroll_area;
use crate::elements::surfaces::MARGIN;
use crate::gestures::input_pair::InputPair;
use crate::hit_target::{HitTarget, Part};
use crate::keyboard::Handled;
use crate::message::{Element, Message};
use crate::primitives::icon::{self, icon};
use crate::style::{self, ButtonVariant, text_width};
use crate::text::stand_ins::shapeable;
use crate::widget_view::{ElementContext, EventContext, GesturePlan, WidgetView};

const NARROWEST_TEXT: f32 = 220.0;
/// A longer text wraps.
const WIDEST_TEXT: f32 = 420.0;
/// A taller one scrolls.
const TALLEST_TEXT: f32 = 400.0;
/// Escape gives the first of these that the box has.
const WAYS_OUT: [Answer; 4] = [Answer::Cancel, Answer::No, Answer::Abort, Answer::Ok];

pub(super) struct MessageBoxView;

impl WidgetView for MessageBoxView {
    fn window<'a>(&self, node: &'a Node) -> Option<WindowSpec<'a>> {
        let message = node.downcast::<MessageBox>()?;
        let mut ways_out = WAYS_OUT.into_iter().map(Part::Answer);
        Some(WindowSpec {
            is_resizable: false,
            default_button: Some(Part::Answer(message.default_answer())),
            cancel_button: ways_out.find(|way_out| parts(message).any(|part| part == *way_out)),
            ..WindowSpec::titled(message.title())
        })
    }

    fn window_content<'a>(&self, cx: ElementContext<'a>) -> Option<Column<'a, Message>> {
        let message = cx.tree.widget::<MessageBox>(cx.surface)?;
        let body = row![sign(message.severity()), words(message.text())]
            .spacing(14)
            .padding(MARGIN + 2.0)
            .height(cx.fill_height(Length::Shrink));
        let buttons = message.answers().map(|(answer, text)| {
            let variant = ButtonVariant::plain_or_primary(answer == message.default_answer());
            (Part::Answer(answer), text, variant)
        });
        Some(column![body, cx.window_buttons(buttons)])
    }

    fn focus_policy(&self, node: &Node) -> FocusPolicy {
        match node.downcast::<MessageBox>() {
            Some(message) => FocusPolicy::Window(parts(message).collect()),
            None => FocusPolicy::Skip,
        }
    }

    fn on_press(&self, cx: &mut EventContext<'_>, target: HitTarget) {
        if let Part::Answer(answer) = target.part {
            cx.activate(target, target.node, answer);
        }
    }

    fn on_key(&self, cx: &mut EventContext<'_>, target: HitTarget, keys: Shortcut) -> Handled {
        cx.window_button_key(target, keys)
    }

    fn plan_gesture(&self, plan: &mut GesturePlan<'_>) -> Result<(), Refusal> {
        if let Some((_, answer)) = plan.decode::<MessageBox>() {
            plan.click(Part::Answer(answer).of(plan.id));
        }
        Ok(())
    }

    fn is_same_input(&self, pair: InputPair<'_>) -> bool {
        pair.decodes_alike::<MessageBox>()
    }

    fn accessible(&self, cx: AccessContext<'_>, id: NodeId) -> Option<Accessible> {
        let message = cx.tree.widget::<MessageBox>(id)?;
        let buttons = message.answers().map(|(answer, text)| {
            Accessible::pressable(Part::Answer(answer).of(id), Role::Button, text)
        });
        let whole = Accessible::new(id, Role::AlertDialog)
            .named(message.title())
            .with(|node| node.set_description(message.text()))
            .with_child(Accessible::words(id, "message", message.text()));
        Some(whole.with_children(buttons))
    }
}

fn parts(message: &MessageBox) -> impl Iterator<Item = Part> {
    message.answers().map(|(answer, _)| Part::Answer(answer))
}

fn sign<'a>(severity: Severity) -> Element<'a> {
    let sign = match severity {
        Severity::Question => icon::QUESTION,
        Severity::Warning => icon::WARNING,
        Severity::Error => icon::ERROR,
        _ => icon::INFORMATION,
    };
    let sign_style = move |theme: &Theme| {
        let colours = style::colours(theme);
        let colour = match severity {
            Severity::Warning => colours.warning,
            Severity::Error => colours.danger,
            _ => colours.accent,
        };
        container::Style::default().color(colour)
    };
    container(icon(sign, 34.0)).style(sign_style).into()
}

fn words(content: &str) -> Element<'_> {
    // A little to spare, so that rounding does not wrap the last word.
    let width = text_width(content).clamp(NARROWEST_TEXT, WIDEST_TEXT) + 2.0;
    let words = text(shapeable(content))
        .wrapping(text::Wrapping::WordOrGlyph)
        .width(width);
    let padded = container(words).padding(Padding::new(8.0).left(0));
    container(scroll_area(padded))
        .max_height(TALLEST_TEXT)
        .into()
}
