//! Clicks and keys on rows.

use std::time::Duration;

use dacapo_model::widgets::row_input::RowInput;
use dacapo_model::widgets::{ItemActivated, RowActivated, SelectMode};
use dacapo_model::{Input, Key, Modifiers, NodeId, Shortcut};

use crate::hit_target::HitTarget;
use crate::keyboard::Handled;
use crate::message::RowsEvent;
use crate::row_source::RowSource;
use crate::state::RowPress;
use crate::widget_view::EventContext;

/// The longest time between the presses of a double click.
const DOUBLE_CLICK: Duration = Duration::from_millis(400);
/// How many rows Page Up and Page Down move by.
const PAGE_ROWS: usize = 10;

/// What the events before one on rows make of it.
#[derive(Clone, Copy)]
pub(crate) struct ClickHistory {
    /// It is the second press of a double click.
    pub(crate) is_double: bool,
    /// The press before it left the selecting to its release.
    selects_on_release: bool,
}

/// What a press on a row does.
enum PressEffect {
    Give(RowInput<usize>),
    SelectOnRelease,
}

impl EventContext<'_> {
    /// Focuses the rows, and counts the click. `None` if the event is not to be acted on.
    pub(crate) fn begin_rows_event(
        &mut self,
        target: HitTarget,
        event: RowsEvent,
    ) -> Option<ClickHistory> {
        if !self.focus_by_pointer(target) {
            return None;
        }
        let is_double = match event {
            RowsEvent::Press(row) => self.count_press(target, row),
            _ => false,
        };
        Some(ClickHistory {
            is_double,
            selects_on_release: std::mem::take(&mut self.state.selects_on_release),
        })
    }

    /// The pointer, on the rows of a `W`.
    pub(crate) fn rows_event<W: RowSource>(&mut self, target: HitTarget, event: RowsEvent) {
        if let Some(history) = self.begin_rows_event(target, event) {
            self.finish_rows_event::<W>(target.node, event, history);
        }
    }

    /// Gives the input of an event that has been [begun](Self::begin_rows_event).
    pub(crate) fn finish_rows_event<W: RowSource>(
        &mut self,
        id: NodeId,
        event: RowsEvent,
        history: ClickHistory,
    ) {
        let Some(rows) = self.recipient.app().tree().widget::<W>(id) else {
            return;
        };
        let select_only = |row| rows.row_input(RowInput::Select(row, SelectMode::Replace));
        let input = match event {
            RowsEvent::Press(row) => match press_effect(rows, row, self.state.modifiers, history) {
                PressEffect::Give(input) => rows.row_input(input),
                PressEffect::SelectOnRelease => {
                    self.state.selects_on_release = true;
                    None
                }
            },
            RowsEvent::Release(row) if history.selects_on_release => select_only(row),
            // A contextual menu is about the whole selection, if the row is part of it.
            RowsEvent::RightPress(row) if !rows.is_row_selected(row) => select_only(row),
            RowsEvent::Release(_) | RowsEvent::RightPress(_) | RowsEvent::Columns(_) => None,
            RowsEvent::Toggle(row) => {
                let is_open = rows.is_row_open(row);
                is_open.and_then(|is_open| rows.expand_input(row, !is_open))
            }
            RowsEvent::Drag(row) => {
                let drag = rows.row_input(RowInput::Drag(row));
                self.state.drag = drag.map(|input| (id, input));
                self.state.last_row_press = None;
                None
            }
            RowsEvent::Drop(on) => {
                // A drop on a row that has gone meanwhile is one below the last.
                let on = on.filter(|(row, _)| *row < rows.count());
                if let Some(drop) = rows.row_input(RowInput::Drop(on)) {
                    self.drop_on(id, drop);
                }
                return;
            }
        };
        if let Some(input) = input {
            self.give(id, input);
        }
    }

    /// A key, on the rows of a `W`.
    pub(crate) fn rows_key<W: RowSource>(&mut self, id: NodeId, keys: Shortcut) -> Handled {
        let Some(rows) = self.tree().widget::<W>(id) else {
            return Handled::No;
        };
        let cursor = rows.cursor_row();
        let input = if let Some(row) = row_after_key(cursor, rows.count(), keys.key) {
            select_by_key(rows, row, keys.modifiers)
        } else {
            match keys.key {
                Key::Enter if self.activates_on_enter(id) => {
                    cursor.and_then(|row| rows.row_input(RowInput::Activate(row)))
                }
                Key::Left => cursor.and_then(|row| set_open(rows, row, false)),
                Key::Right => cursor.and_then(|row| set_open(rows, row, true)),
                _ => return Handled::No,
            }
        };
        if let Some(input) = input {
            self.give(id, input);
        }
        Handled::Yes
    }

    /// Selects a row of a `W`, as a key that leads there does.
    pub(crate) fn move_to_row<W: RowSource>(&mut self, id: NodeId, row: usize, held: Modifiers) {
        let rows = self.tree().widget::<W>(id);
        if let Some(input) = rows.and_then(|rows| select_by_key(rows, row, held)) {
            self.give(id, input);
        }
    }

    /// Where there is an OK, Enter is left to it unless activation is heard.
    fn activates_on_enter(&self, id: NodeId) -> bool {
        let is_heard = self.hears::<RowActivated>(id) || self.hears::<ItemActivated>(id);
        is_heard || !self.has_default_button(id)
    }

    /// Notes a press, and says whether it makes a double click.
    fn count_press(&mut self, target: HitTarget, row: usize) -> bool {
        let time = self.now;
        let is_double = self.state.last_row_press.is_some_and(|last| {
            let is_in_time = time.saturating_sub(last.time) <= DOUBLE_CLICK;
            last.target == target && last.row == row && is_in_time
        });
        // The click after a double click starts afresh.
        self.state.last_row_press = if is_double {
            None
        } else {
            Some(RowPress { target, row, time })
        };
        is_double
    }
}

fn press_effect(
    rows: &impl RowSource,
    row: usize,
    held: Modifiers,
    history: ClickHistory,
) -> PressEffect {
    let select = |mode| PressEffect::Give(RowInput::Select(row, mode));
    let is_selected = rows.is_row_selected(row);
    if held.shift && rows.can_select_several() {
        select(SelectMode::Extend)
    } else if held.ctrl && is_selected {
        select(SelectMode::Remove)
    } else if held.ctrl && rows.can_select_several() {
        select(SelectMode::Add)
    } else if history.is_double {
        PressEffect::Give(RowInput::Activate(row))
    } else if is_selected && rows.has_several_selected() {
        PressEffect::SelectOnRelease
    } else {
        select(SelectMode::Replace)
    }
}

fn select_by_key(rows: &impl RowSource, row: usize, held: Modifiers) -> Option<Input> {
    // A key that is held at an end of the rows must not fill the record.
    if rows.cursor_row() == Some(row) && rows.is_row_selected(row) {
        return None;
    }
    let mode = if held.shift && rows.can_select_several() {
        SelectMode::Extend
    } else {
        SelectMode::Replace
    };
    rows.row_input(RowInput::Select(row, mode))
}

/// The input that opens or closes a row, if that would change it.
fn set_open(rows: &impl RowSource, row: usize, open: bool) -> Option<Input> {
    if rows.is_row_open(row)? == open {
        return None;
    }
    rows.expand_input(row, open)
}

/// The row that a key moves to. `None` if it is no such key, or there are no rows.
pub(crate) fn row_after_key(cursor: Option<usize>, count: usize, key: Key) -> Option<usize> {
    let last = count.checked_sub(1)?;
    let row = match key {
        Key::Up => cursor.map_or(0, |row| row.saturating_sub(1)),
        Key::Down => cursor.map_or(0, |row| row + 1),
        Key::PageUp => cursor.map_or(0, |row| row.saturating_sub(PAGE_ROWS)),
        Key::PageDown => cursor.map_or(0, |row| row + PAGE_ROWS),
        Key::Home => 0,
        Key::End => last,
        _ => return None,
    };
    Some(row.min(last))
}
