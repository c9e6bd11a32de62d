//! What the keyboard and the pointer mean to a table.

use dacapo_model::widgets::row_input::RowInput;
use dacapo_model::widgets::table::{TableInput, WIDTHS};
use dacapo_model::widgets::{SelectMode, Table};
use dacapo_model::{Codec, Input, Key, Node, NodeId, Refusal, Shortcut};

use super::{accessible, editing, element, gestures};
use crate::accessibility::{AccessContext, Accessible};
use crate::description::FocusPolicy;
use crate::events::rows::row_after_key;
use crate::gestures::aim::{AimPoint, MIDDLE};
use crate::gestures::input_kind::{InputKind, decode};
use crate::gestures::input_pair::InputPair;
use crate::gestures::table::TablePlace;
use crate::hit_target::HitTarget;
use crate::keyboard::Handled;
use crate::message::{ColumnsEvent, Element, RowsEvent};
use crate::recipient::Recipient;
use crate::row_source::RowSource;
use crate::state::ViewState;
use crate::widget_view::{ElementContext, EventContext, GesturePlan, WidgetView};

/// How much Alt and an arrow changes a column's width.
const RESIZE_STEP: i32 = 16;

pub(crate) struct TableView;

impl WidgetView for TableView {
    fn element<'a>(&self, cx: ElementContext<'a>, id: NodeId) -> Option<Element<'a>> {
        Some(element::build(cx, id, cx.tree.widget::<Table>(id)?))
    }

    fn sync(&self, state: &mut ViewState, recipient: &dyn Recipient, id: NodeId) {
        if let Some(table) = recipient.app().tree().widget::<Table>(id) {
            editing::follow_row(state, id, table);
        }
    }

    fn focus_policy(&self, _: &Node) -> FocusPolicy {
        FocusPolicy::Control
    }

    fn on_key(&self, cx: &mut EventContext<'_>, target: HitTarget, keys: Shortcut) -> Handled {
        let id = target.node;
        if is_editing(cx, id) {
            return key_in_field(cx, id, keys);
        }
        if editing::loss(cx.state, id).is_some() && !is_move(keys.key) {
            if keys.key == Key::Escape {
                editing::dismiss_loss(cx.state, id);
            }
            // It was meant for the field that has gone.
            return Handled::Yes;
        }
        editing::finish(cx, id);
        let Some(table) = cx.tree().widget::<Table>(id) else {
            return Handled::No;
        };
        let column = editing::current_column(cx.state, id);
        let last = table.columns().len() - 1;
        match (keys.key, table.cursor()) {
            (Key::Left, _) => editing::set_current_column(cx.state, id, column.saturating_sub(1)),
            (Key::Right, _) => editing::set_current_column(cx.state, id, last.min(column + 1)),
            (Key::F(2), Some(position)) if table.is_editable_at(position, column) => {
                editing::begin(cx, id, position, None);
            }
            _ => return cx.rows_key::<Table>(id, keys),
        }
        Handled::Yes
    }

    /// An application's own shortcut comes before any of these.
    fn on_unbound_key(&self, cx: &mut EventContext<'_>, id: NodeId, keys: Shortcut) -> Handled {
        let Some(table) = cx.tree().widget::<Table>(id) else {
            return Handled::No;
        };
        if is_editing(cx, id) {
            return Handled::No;
        }
        if keys.modifiers.ctrl && matches!(keys.key, Key::Home | Key::End) {
            return cx.rows_key::<Table>(id, keys);
        }
        let column = editing::current_column(cx.state, id);
        let resized_by = |step| {
            let width = table.columns()[column].width().saturating_add_signed(step);
            TableInput::Resize(column, width.clamp(*WIDTHS.start(), *WIDTHS.end()))
        };
        let input = if keys == Shortcut::new('A').ctrl() {
            TableInput::SelectAll
        } else if keys == Shortcut::new('C').ctrl() {
            TableInput::Copy
        } else if keys == Shortcut::new(Key::Down).alt() {
            TableInput::Sort(column, table.next_order(column))
        } else if keys == Shortcut::new(Key::Left).alt() {
            resized_by(-RESIZE_STEP)
        } else if keys == Shortcut::new(Key::Right).alt() {
            resized_by(RESIZE_STEP)
        } else {
            return Handled::No;
        };
        give_if_it_matters(cx, id, input);
        Handled::Yes
    }

    fn on_typed(&self, cx: &mut EventContext<'_>, id: NodeId, text: String) {
        if is_editing(cx, id) {
            cx.state.set_draft(id, text);
        } else if editing::loss(cx.state, id).is_none()
            && let Some(position) = cx.tree().widget::<Table>(id).and_then(Table::cursor)
        {
            editing::begin(cx, id, position, Some(text));
        }
    }

    fn undoable_text(&self, state: &ViewState, id: NodeId, _: &Node) -> Option<String> {
        state.draft_of(id).map(str::to_owned)
    }

    fn commit_input(
        &self,
        state: &ViewState,
        id: NodeId,
        node: &Node,
        draft: &str,
    ) -> Option<Input> {
        editing::commit_input(state, id, node.downcast()?, draft)
    }

    fn on_rows(&self, cx: &mut EventContext<'_>, target: HitTarget, event: RowsEvent) {
        let id = target.node;
        match event {
            RowsEvent::Columns(ColumnsEvent::PressCell { position, column }) => {
                press_cell(cx, id, position, column);
            }
            RowsEvent::Columns(ColumnsEvent::ClickHeading(column)) => {
                if take_focus(cx, id)
                    && let Some(table) = cx.tree().widget::<Table>(id)
                {
                    let sort = TableInput::Sort(column, table.next_order(column));
                    give_if_it_matters(cx, id, sort);
                }
            }
            RowsEvent::Columns(ColumnsEvent::Resize(column, width)) => {
                if take_focus(cx, id) {
                    give_if_it_matters(cx, id, TableInput::Resize(column, width));
                }
            }
            // It ends the double click that has opened the field, or the click that it refused.
            RowsEvent::Release(_) if is_editing(cx, id) => {}
            _ => {
                if editing::finish(cx, id) {
                    cx.rows_event::<Table>(target, event);
                }
            }
        }
    }

    fn plan_gesture(&self, plan: &mut GesturePlan<'_>) -> Result<(), Refusal> {
        if let Some((table, input)) = plan.decode::<Table>() {
            gestures::plan(plan, table, input);
        }
        Ok(())
    }

    /// A right click on a selected row leaves the selection as it is.
    fn context_click_point(&self, node: &Node) -> Box<dyn AimPoint> {
        if let Some(table) = node.downcast::<Table>()
            && let Some(position) = table.cursor()
            && table.is_row_selected(position)
        {
            return Box::new(gestures::point(table, TablePlace::Row(position)));
        }
        Box::new(MIDDLE)
    }

    fn input_kind(&self, node: &Node, input: &Input) -> InputKind {
        match decode::<Table>(node, input) {
            Some(TableInput::Select(..)) => InputKind::Select,
            _ => InputKind::Other,
        }
    }

    fn is_same_input(&self, pair: InputPair<'_>) -> bool {
        pair.decodes_alike::<Table>()
    }

    fn accessible(&self, cx: AccessContext<'_>, id: NodeId) -> Option<Accessible> {
        Some(accessible::describe(cx, id, cx.tree.widget::<Table>(id)?))
    }
}

fn is_editing(cx: &EventContext<'_>, id: NodeId) -> bool {
    let table = cx.tree().widget::<Table>(id);
    table.is_some_and(|table| editing::under_way(cx.state, id, table).is_some())
}

/// `false` if an edit stands in the way.
fn take_focus(cx: &mut EventContext<'_>, id: NodeId) -> bool {
    editing::finish(cx, id) && cx.focus_by_pointer(id.into())
}

/// A key that the field has had no use for.
fn key_in_field(cx: &mut EventContext<'_>, id: NodeId, keys: Shortcut) -> Handled {
    if !matches!(keys.key, Key::Enter | Key::Up | Key::Down) {
        return Handled::No;
    }
    select_edited_row(cx, id);
    let Some(table) = cx.tree().widget::<Table>(id) else {
        return Handled::Yes;
    };
    // Before the commit, which may sort the edited row elsewhere.
    let edited = editing::under_way(cx.state, id, table).map(|(_, position)| position);
    match row_after_key(edited, table.count(), keys.key) {
        Some(next) if edited.is_some() => {
            if let Some(next) = finish_edit_and_follow(cx, id, next) {
                cx.move_to_row::<Table>(id, next, keys.modifiers);
            }
        }
        _ => {
            editing::finish(cx, id);
        }
    }
    Handled::Yes
}

/// A selection with no keys keeps its number when the edited row moves, so it is brought along.
fn select_edited_row(cx: &mut EventContext<'_>, id: NodeId) {
    if let Some(table) = cx.tree().widget::<Table>(id)
        && let Some(position) = editing::away_from_cursor(cx.state, id, table)
    {
        let select = table.encode(TableInput::Select(position, SelectMode::Replace));
        cx.give(id, select);
    }
}

fn is_move(key: Key) -> bool {
    use Key::{Down, End, Home, Left, PageDown, PageUp, Right, Up};
    matches!(
        key,
        Left | Right | Up | Down | PageUp | PageDown | Home | End
    )
}

fn press_cell(cx: &mut EventContext<'_>, id: NodeId, position: usize, column: usize) {
    let Some(position) = finish_edit_and_follow(cx, id, position) else {
        return;
    };
    // Two clicks on different cells are no double click.
    if column != editing::current_column(cx.state, id) {
        cx.state.last_row_press = None;
    }
    editing::set_current_column(cx.state, id, column);

    let press = RowsEvent::Press(position);
    let Some(history) = cx.begin_rows_event(id.into(), press) else {
        return;
    };
    let is_plain = !cx.state.modifiers.ctrl && !cx.state.modifiers.shift;
    let opens_field = history.is_double && is_plain && editing::begin(cx, id, position, None);
    if !opens_field {
        cx.finish_rows_event::<Table>(id, press, history);
    }
}

/// Where a row is once any edit is committed, which may sort the rows anew. `None` if the edit is
/// refused, or the row has gone.
fn finish_edit_and_follow(cx: &mut EventContext<'_>, id: NodeId, position: usize) -> Option<usize> {
    let table = cx.tree().widget::<Table>(id)?;
    if position >= table.count() {
        return None;
    }
    let bookmark = table.bookmark(position);
    let row = table.row_at(position);
    let count = table.count();
    if !editing::finish(cx, id) {
        return None;
    }
    let table = cx.tree().widget::<Table>(id)?;
    table.follow(&bookmark).or_else(|| {
        // The edit may have changed this very row. With no key it keeps its number, as a selection
        // does.
        let keeps_number = table.count() == count && table.rows().key(row).is_none();
        keeps_number.then(|| table.position_of(row))
    })
}

/// A key that is held, or a click on an edge, must not fill the record.
fn give_if_it_matters(cx: &mut EventContext<'_>, id: NodeId, input: TableInput) {
    let Some(table) = cx.tree().widget::<Table>(id) else {
        return;
    };
    let matters = match input {
        TableInput::SelectAll => table.is_multiple() && table.selection().len() < table.count(),
        TableInput::Copy => table.selected().is_some(),
        TableInput::Resize(column, width) => table.columns()[column].width() != width,
        _ => true,
    };
    if matters {
        let input = table.encode(input);
        cx.give(id, input);
    }
}

impl RowSource for Table {
    fn count(&self) -> usize {
        Table::count(self)
    }

    fn cursor_row(&self) -> Option<usize> {
        self.cursor()
    }

    fn is_row_selected(&self, position: usize) -> bool {
        position < Table::count(self) && self.is_selected(self.row_at(position))
    }

    fn can_select_several(&self) -> bool {
        self.is_multiple()
    }

    fn has_several_selected(&self) -> bool {
        self.selection().len() > 1
    }

    fn row_input(&self, input: RowInput<usize>) -> Option<Input> {
        let (position, typed) = match input {
            RowInput::Select(position, mode) => (position, TableInput::Select(position, mode)),
            RowInput::Activate(position) => (position, TableInput::Activate(position)),
            RowInput::Drag(_) | RowInput::Drop(_) => return None,
        };
        (position < Table::count(self)).then(|| self.encode(typed))
    }
}
