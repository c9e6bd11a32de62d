//! A date to type, or to pick from a calendar. What is typed stays a draft until it is committed.

use dacapo_model::widgets::DateField;
use dacapo_model::widgets::date_field::SetDate;
use dacapo_model::{Codec, Icon, Input, Key, Node, NodeId, Refusal, Shortcut};
use iced::widget::{button, column, row};
use iced::{Alignment, Size};
use jiff::civil::Date;
use jiff::{Span, ZonedDateTime};

use super::calendar::{self, Calendar};
use super::stepped_field;
use crate::accessibility::{AccessContext, Accessible, Role};
use crate::description::FocusPolicy;
use crate::editing::FieldAccess;
use crate::gestures::input_pair::InputPair;
use crate::hit_target::{HitTarget, Part};
use crate::keyboard::Handled;
use crate::message::Element;
use crate::primitives::icon::icon;
use crate::primitives::popup::Anchor;
use crate::state::{OpenPopup, ViewState};
use crate::style::ButtonVariant;
use crate::widget_view::{ElementContext, EventContext, GesturePlan, WidgetView};

const NATURAL_WIDTH: f32 = 150.0;
const PLACEHOLDER: &str = "YYYY-MM-DD";
const SIGN: Icon = Icon::new("M4 6 H20 V20 H4 Z M4 10.5 H20 M8.5 3.5 V7.5 M15.5 3.5 V7.5");

pub(super) struct DateFieldView;

impl WidgetView for DateFieldView {
    fn element<'a>(&self, cx: ElementContext<'a>, id: NodeId) -> Option<Element<'a>> {
        let text = self.undoable_text(cx.state, id, &cx.tree[id])?;
        let target = Part::Field.of(id);
        let input = cx.text_input(target, PLACEHOLDER, &text);
        let field = cx.line_field(target, input, &text, FieldAccess::Writable);
        let opener = button(icon(SIGN, 18.0)).padding(6);
        let opener = cx.button(Part::Calendar.of(id), ButtonVariant::Flat, opener);
        let line = row![field, opener].spacing(2).align_y(Alignment::Center);
        let whole = column![line, cx.refusal_text(id)]
            .spacing(3)
            .width(cx.width_of(id, cx.fill_width(NATURAL_WIDTH)));
        Some(cx.container(id, whole))
    }

    fn popup<'a>(
        &self,
        cx: ElementContext<'a>,
        id: NodeId,
        _: Option<usize>,
    ) -> Option<Element<'a>> {
        let range = cx.tree.widget::<DateField>(id)?.range();
        Some(cx.state.local::<Calendar>(id)?.element(cx, id, &range))
    }

    fn popup_room(&self) -> Size {
        calendar::SIZE
    }

    fn focus_policy(&self, _: &Node) -> FocusPolicy {
        FocusPolicy::Field(Part::Field)
    }

    fn on_press(&self, cx: &mut EventContext<'_>, target: HitTarget) {
        let id = target.node;
        match target.part {
            Part::Calendar => open_calendar(cx, id),
            Part::Months(months) => move_cursor(cx, id, |calendar| calendar.after_months(months)),
            Part::Day(date) => set(cx, id, date),
            _ => {}
        }
    }

    fn on_key(&self, cx: &mut EventContext<'_>, target: HitTarget, keys: Shortcut) -> Handled {
        stepped_field::on_key(cx, target.node, keys.key, step)
    }

    fn on_unbound_key(&self, cx: &mut EventContext<'_>, id: NodeId, keys: Shortcut) -> Handled {
        if keys != Shortcut::new(Key::Down).alt() && keys != Shortcut::new(Key::F(4)) {
            return Handled::No;
        }
        open_calendar(cx, id);
        Handled::Yes
    }

    fn on_popup_key(&self, cx: &mut EventContext<'_>, id: NodeId, keys: Shortcut) -> Handled {
        let Some(calendar) = cx.state.local::<Calendar>(id).copied() else {
            return Handled::No;
        };
        match keys.key {
            Key::Enter | Key::Space => set(cx, id, calendar.cursor),
            Key::F(4) => cx.state.popups.clear(),
            _ => match calendar.after_key(keys) {
                Some(date) => move_cursor(cx, id, |_| date),
                None => return Handled::No,
            },
        }
        Handled::Yes
    }

    fn on_typed(&self, cx: &mut EventContext<'_>, id: NodeId, text: String) {
        cx.state.set_draft(id, text);
    }

    fn undoable_text(&self, state: &ViewState, id: NodeId, node: &Node) -> Option<String> {
        match state.draft_of(id) {
            Some(draft) => Some(draft.to_owned()),
            None => Some(node.downcast::<DateField>()?.text()),
        }
    }

    fn draft_error(&self, node: &Node, draft: &str) -> Option<String> {
        let refusal = node.downcast::<DateField>()?.read(draft).err()?;
        Some(format!("Enter {}, not {}", refusal.expected, refusal.found))
    }

    fn commit_input(&self, _: &ViewState, _: NodeId, node: &Node, draft: &str) -> Option<Input> {
        let field = node.downcast::<DateField>()?;
        let SetDate(date) = field.read(draft).ok()?;
        (date != field.date()).then(|| field.encode(SetDate(date)))
    }

    /// It is always typed, since where a day is in the calendar may depend on today's date.
    fn plan_gesture(&self, plan: &mut GesturePlan<'_>) -> Result<(), Refusal> {
        if let Some((field, SetDate(date))) = plan.decode::<DateField>()
            && date != field.date()
        {
            let text = date.map(|date| date.to_string()).unwrap_or_default();
            plan.fill(Part::Field.of(plan.id), &text);
            plan.key(Key::Tab);
        }
        Ok(())
    }

    fn is_same_input(&self, pair: InputPair<'_>) -> bool {
        pair.decodes_alike::<DateField>()
    }

    /// The calendar is left out, as the field takes any date that it offers.
    fn accessible(&self, cx: AccessContext<'_>, id: NodeId) -> Option<Accessible> {
        let text = self.undoable_text(cx.state, id, &cx.tree[id])?;
        let field = Accessible::field(id, Role::TextInput, &text)
            .with(|node| node.set_description(PLACEHOLDER))
            .refused(cx.state.refusal_of(id));
        Some(field)
    }
}

/// It only says where a person starts to look. What they pick is recorded as a date.
fn today() -> Date {
    ZonedDateTime::now().date()
}

/// The date that has been typed, or else the one that the field has.
fn shown_date(cx: &EventContext<'_>, id: NodeId, field: &DateField) -> Option<Date> {
    let typed = cx.state.draft_of(id).and_then(|text| field.read(text).ok());
    typed.map_or(field.date(), |SetDate(date)| date)
}

fn open_calendar(cx: &mut EventContext<'_>, id: NodeId) {
    if !cx.move_focus(Part::Field.of(id)) {
        return;
    }
    let Some(field) = cx.tree().widget::<DateField>(id) else {
        return;
    };
    let today = today();
    let cursor = field.nearest(shown_date(cx, id, field).unwrap_or(today));
    cx.state.set_local(id, Calendar { cursor, today });
    cx.state.popups = vec![OpenPopup::new(id, Anchor::Below(Part::Field.of(id)))];
}

fn move_cursor(cx: &mut EventContext<'_>, id: NodeId, to: impl FnOnce(Calendar) -> Date) {
    if let Some(calendar) = cx.state.local::<Calendar>(id).copied()
        && let Some(field) = cx.tree().widget::<DateField>(id)
    {
        let cursor = field.nearest(to(calendar));
        cx.state.set_local(id, Calendar { cursor, ..calendar });
    }
}

/// Moves by so many days. An empty field starts at today.
fn step(cx: &mut EventContext<'_>, id: NodeId, days: i8) {
    let Some(field) = cx.tree().widget::<DateField>(id) else {
        return;
    };
    let date = match shown_date(cx, id, field) {
        Some(date) => date.saturating_add(Span::new().days(days)),
        None => today(),
    };
    set(cx, id, date);
}

fn set(cx: &mut EventContext<'_>, id: NodeId, date: Date) {
    cx.state.popups.clear();
    cx.state.take_draft_of(id);
    cx.state.refusal = None;
    let Some(field) = cx.tree().widget::<DateField>(id) else {
        return;
    };
    let date = Some(field.nearest(date));
    if date != field.date() {
        let input = field.encode(SetDate(date));
        cx.give(id, input);
    }
}
