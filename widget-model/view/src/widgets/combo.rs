//! A button that shows one line, and drops down a list of them all.

use dacapo_model::widgets::Combo;
use dacapo_model::widgets::combo::Choose;
use dacapo_model::{Codec, Key, Node, NodeId, Refusal, Shortcut};
use iced::widget::{button, container, row};
use iced::{Alignment, Length, Padding, Size};

use crate::accessibility::{AccessContext, Accessible, Command, Role};
use crate::description::FocusPolicy;
use crate::elements::texts::caption;
use crate::events::direction::Direction;
use crate::gestures::input_pair::InputPair;
use crate::gestures::rows::RowPoint;
use crate::hit_target::{HitTarget, Part};
use crate::keyboard::Handled;
use crate::message::{Element, RowsEvent};
use crate::primitives::icon::{self, icon};
use crate::primitives::popup::Anchor;
use crate::primitives::rows::{self, Line};
use crate::state::OpenPopup;
use crate::style::{ButtonVariant, text_width};
use crate::widget_view::{ElementContext, EventContext, GesturePlan, WidgetView};

/// A combo is as wide as these first lines need, within the two limits.
const MEASURED_LINES: usize = 30;
const NARROWEST_TEXT: f32 = 60.0;
const WIDEST_TEXT: f32 = 360.0;
/// The room beside the text: the arrow, and padding.
const EXTRA_WIDTH: f32 = 48.0;
/// The open list scrolls if it has more lines.
const MOST_OPEN_LINES: usize = 12;

pub(super) struct ComboView;

impl WidgetView for ComboView {
    fn element<'a>(&self, cx: ElementContext<'a>, id: NodeId) -> Option<Element<'a>> {
        let combo = cx.tree.widget::<Combo>(id)?;
        // Measuring text is dear, so it is done only where it is needed.
        let width = if cx.can_fill_width() {
            Length::Fill
        } else {
            natural_width(combo).into()
        };
        let text = container(caption(combo.text()))
            .width(Length::Fill)
            .clip(true);
        let content = row![text, icon(icon::DOWN, 16.0)].align_y(Alignment::Center);
        let button = button(content)
            .padding(Padding::new(6.0).left(9))
            .width(cx.width_of(id, width));
        Some(cx.button(id.into(), ButtonVariant::Plain, button))
    }

    fn popup<'a>(
        &self,
        cx: ElementContext<'a>,
        id: NodeId,
        highlight: Option<usize>,
    ) -> Option<Element<'a>> {
        let lines = cx.tree.widget::<Combo>(id)?.rows();
        let line = move |index: usize| Line {
            cells: vec![lines[index].cell(0)],
            is_selected: Some(index) == highlight,
            ..Line::default()
        };
        let height = rows::height_for(lines.len().clamp(1, MOST_OPEN_LINES));
        let size = Size::new(Length::Fill, height.into());
        let mut rows = cx.plain_rows(Part::Rows.of(id), lines.len(), size, line);
        rows.cursor = highlight;
        Some(cx.rows_control(rows))
    }

    fn focus_policy(&self, _: &Node) -> FocusPolicy {
        FocusPolicy::Control
    }

    fn on_press(&self, cx: &mut EventContext<'_>, target: HitTarget) {
        let id = target.node;
        if !cx.move_focus(id.into()) {
            return;
        }
        cx.state.popups = vec![OpenPopup {
            highlight: selected(cx, id),
            ..OpenPopup::new(id, Anchor::DropDown(id.into()))
        }];
    }

    fn on_key(&self, cx: &mut EventContext<'_>, target: HitTarget, keys: Shortcut) -> Handled {
        let direction = match keys.key {
            Key::Up => Direction::Previous,
            Key::Down => Direction::Next,
            _ => return cx.press_on(target, keys, &[Key::Space]),
        };
        if let Some(line) = line_after(selected(cx, target.node), direction) {
            choose(cx, target.node, line);
        }
        Handled::Yes
    }

    fn on_popup_key(&self, cx: &mut EventContext<'_>, id: NodeId, keys: Shortcut) -> Handled {
        match keys.key {
            Key::Up => move_highlight(cx, id, Direction::Previous),
            Key::Down => move_highlight(cx, id, Direction::Next),
            Key::Enter | Key::Space => {
                if let Some(line) = cx.state.popups.last().and_then(|open| open.highlight) {
                    choose(cx, id, line);
                }
            }
            _ => return Handled::No,
        }
        Handled::Yes
    }

    fn on_rows(&self, cx: &mut EventContext<'_>, target: HitTarget, event: RowsEvent) {
        // Not on the press: the list would close, and leave the release to what lies under it.
        if let RowsEvent::Release(line) = event {
            choose(cx, target.node, line);
        }
    }

    fn plan_gesture(&self, plan: &mut GesturePlan<'_>) -> Result<(), Refusal> {
        if let Some((_, Choose(line))) = plan.decode::<Combo>() {
            plan.click(plan.id.into());
            plan.click_at(Part::Rows.of(plan.id), RowPoint::on(line));
        }
        Ok(())
    }

    fn is_same_input(&self, pair: InputPair<'_>) -> bool {
        pair.decodes_alike::<Combo>()
    }

    fn accessible(&self, cx: AccessContext<'_>, id: NodeId) -> Option<Accessible> {
        let combo = cx.tree.widget::<Combo>(id)?;
        let whole = Accessible::pressable(id, Role::ComboBox, "").with(|node| {
            node.set_value(combo.text());
            node.set_expanded(cx.popup_of(id).is_some());
            node.set_size_of_set(combo.rows().len());
        });
        Some(whole.with_children(accessible_lines(cx, id, combo)))
    }
}

fn natural_width(combo: &Combo) -> f32 {
    let measured = combo.rows().iter().take(MEASURED_LINES);
    let widths = measured.map(|row| text_width(row.cell(0)));
    let widest = widths.fold(NARROWEST_TEXT, f32::max);
    widest.min(WIDEST_TEXT) + EXTRA_WIDTH
}

fn selected(cx: &EventContext<'_>, id: NodeId) -> Option<usize> {
    cx.tree().widget::<Combo>(id)?.selected()
}

/// From no line, either way leads to the first.
fn line_after(line: Option<usize>, direction: Direction) -> Option<usize> {
    match line {
        Some(line) => direction.step(line),
        None => Some(0),
    }
}

fn move_highlight(cx: &mut EventContext<'_>, id: NodeId, direction: Direction) {
    let count = cx
        .tree()
        .widget::<Combo>(id)
        .map_or(0, |combo| combo.rows().len());
    if let Some(open) = cx.state.popups.last_mut()
        && let Some(line) = line_after(open.highlight, direction)
        && line < count
    {
        open.highlight = Some(line);
    }
}

fn choose(cx: &mut EventContext<'_>, id: NodeId, line: usize) {
    cx.state.popups.clear();
    if let Some(combo) = cx.tree().widget::<Combo>(id)
        && line < combo.rows().len()
    {
        let input = combo.encode(Choose(line));
        cx.give(id, input);
    }
}

/// The lines in view. While it is closed, all of a short list, and the chosen line of a long one.
fn accessible_lines(cx: AccessContext<'_>, id: NodeId, combo: &Combo) -> Vec<Accessible> {
    let count = combo.rows().len();
    let line = |index: usize| {
        Accessible::row(id, Role::ListBoxOption, index, combo.rows()[index].cell(0))
            .selected(combo.selected() == Some(index))
            .with(|node| node.set_position_in_set(index))
            .on_click(Command::Rows(RowsEvent::Release(index)))
    };
    match cx.popup_of(id) {
        Some(open) => cx.rows_in_view(Part::Rows.of(id), count, |index| {
            line(index).current(open.highlight == Some(index))
        }),
        None if count <= MOST_OPEN_LINES => (0..count).map(line).collect(),
        None => combo.selected().map(line).into_iter().collect(),
    }
}
