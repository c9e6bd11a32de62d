//! A window with a row of buttons.

use dacapo_model::widgets::dialog::DialogInput;
use dacapo_model::widgets::{Dialog, DialogButton};
use dacapo_model::{Node, NodeId, Refusal, Shortcut};
use iced::widget::Column;

use crate::accessibility::{AccessContext, Accessible, Role};
use crate::description::{FocusPolicy, WindowSpec};
use crate::elements::surfaces::MARGIN;
use crate::gestures::input_pair::InputPair;
use crate::hit_target::{HitTarget, Part};
use crate::keyboard::Handled;
use crate::message::Message;
use crate::style::ButtonVariant;
use crate::widget_view::{ElementContext, EventContext, GesturePlan, WidgetView};

pub(super) struct DialogView;

impl WidgetView for DialogView {
    fn window<'a>(&self, node: &'a Node) -> Option<WindowSpec<'a>> {
        let dialog = node.downcast::<Dialog>()?;
        let part = |button| parts(dialog).find(|part| *part == Part::Button(button));
        Some(WindowSpec {
            size: dialog.size(),
            default_button: dialog.default_button().and_then(part),
            own_buttons: dialog.own_buttons(),
            own_default: dialog.own_default(),
            cancel_button: part(DialogButton::Cancel).or(part(DialogButton::Close)),
            ..WindowSpec::titled(dialog.text())
        })
    }

    fn window_content<'a>(&self, cx: ElementContext<'a>) -> Option<Column<'a, Message>> {
        let dialog = cx.tree.widget::<Dialog>(cx.surface)?;
        let body = cx.window_body(MARGIN);
        if dialog.buttons().next().is_none() && dialog.own_buttons().is_empty() {
            return Some(body);
        }
        let buttons = dialog.buttons().map(|(button, text)| {
            let variant = ButtonVariant::plain_or_primary(Some(button) == dialog.default_button());
            (Part::Button(button), text, variant)
        });
        Some(body.push(cx.window_buttons(buttons)))
    }

    fn focus_policy(&self, node: &Node) -> FocusPolicy {
        match node.downcast::<Dialog>() {
            Some(dialog) => FocusPolicy::Window(parts(dialog).collect()),
            None => FocusPolicy::Skip,
        }
    }

    fn on_press(&self, cx: &mut EventContext<'_>, target: HitTarget) {
        let Part::Button(button) = target.part else {
            return;
        };
        // What has been typed no longer matters, and must not be able to keep the dialog open.
        if button == DialogButton::Cancel {
            cx.state.abandon_draft();
        }
        cx.activate(target, target.node, DialogInput::Press(button));
    }

    fn on_key(&self, cx: &mut EventContext<'_>, target: HitTarget, keys: Shortcut) -> Handled {
        cx.window_button_key(target, keys)
    }

    fn plan_gesture(&self, plan: &mut GesturePlan<'_>) -> Result<(), Refusal> {
        // A resize or a close is made on the window's frame, which is not ours.
        if let Some((_, DialogInput::Press(button))) = plan.decode::<Dialog>() {
            plan.click(Part::Button(button).of(plan.id));
        }
        Ok(())
    }

    fn is_same_input(&self, pair: InputPair<'_>) -> bool {
        pair.decodes_alike::<Dialog>()
    }

    fn accessible(&self, cx: AccessContext<'_>, id: NodeId) -> Option<Accessible> {
        let dialog = cx.tree.widget::<Dialog>(id)?;
        let buttons = dialog.buttons().map(|(button, text)| {
            Accessible::pressable(Part::Button(button).of(id), Role::Button, text)
        });
        let whole = Accessible::new(id, Role::Dialog).named(dialog.text());
        Some(whole.with_contents().with_children(buttons))
    }
}

fn parts(dialog: &Dialog) -> impl Iterator<Item = Part> {
    dialog.buttons().map(|(button, _)| Part::Button(button))
}
