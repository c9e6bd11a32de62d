//! Editing a cell in place. The text is the view's draft, and the model hears of it only when it is
//! committed.

use dacapo_model::widgets::Table;
use dacapo_model::widgets::table::{RowBookmark, TableInput};
use dacapo_model::{Codec, Input, NodeId};

use crate::state::ViewState;
use crate::widget_view::EventContext;

/// What the view keeps for a table.
#[derive(Default)]
struct Local {
    /// The one that keys work on.
    column: usize,
    /// It lasts only as long as the draft.
    edit: Option<Edit>,
    /// What the person is told of an edit that has lost its row. They may still be typing, so keys
    /// start no other edit while it is there.
    loss: Option<String>,
}

pub(super) struct Edit {
    /// The rows may be replaced during an edit.
    row: RowBookmark,
    /// They have been, and a selection with no keys may have stayed behind.
    has_outlasted_rows: bool,
    pub(super) column: usize,
    /// The text that the cell had. Committing it changes nothing, even if it was rounded.
    original: String,
    pub(super) began_by_typing: bool,
}

pub(super) fn current_column(state: &ViewState, id: NodeId) -> usize {
    state.local::<Local>(id).map_or(0, |local| local.column)
}

pub(super) fn set_current_column(state: &mut ViewState, id: NodeId, column: usize) {
    state.set_local(
        id,
        Local {
            column,
            ..Local::default()
        },
    );
}

/// What the person is told of an edit that has lost its row, until they move or click.
pub(super) fn loss(state: &ViewState, id: NodeId) -> Option<&str> {
    state.local::<Local>(id)?.loss.as_deref()
}

pub(super) fn dismiss_loss(state: &mut ViewState, id: NodeId) {
    if let Some(local) = state.local_mut::<Local>(id) {
        local.loss = None;
    }
}

/// Keeps the edit with its row once the rows have been replaced, or else ends it and says so.
pub(super) fn follow_row(state: &mut ViewState, id: NodeId, table: &Table) {
    let local = state.local_mut::<Local>(id);
    let Some(edit) = local.and_then(|local| local.edit.as_mut()) else {
        return;
    };
    if table.is_fresh(&edit.row) {
        return;
    }
    if let Some(position) = table.follow(&edit.row) {
        edit.row = table.bookmark(position);
        edit.has_outlasted_rows = true;
        return;
    }
    let column = edit.column;
    state.refusal.take_if(|(node, _)| *node == id);
    let text = state.take_draft_of(id);
    let loss = text.map(|text| format!("{text:?} was not entered, as its row has changed or gone"));
    state.set_local(
        id,
        Local {
            column,
            edit: None,
            loss,
        },
    );
}

/// The edit under way, and where its row is now.
pub(super) fn under_way<'a>(
    state: &'a ViewState,
    id: NodeId,
    table: &Table,
) -> Option<(&'a Edit, usize)> {
    state.draft_of(id)?;
    last_edit(state, id, table)
}

/// Where the edited row is, if it has moved and the selection has not.
pub(super) fn away_from_cursor(state: &ViewState, id: NodeId, table: &Table) -> Option<usize> {
    let (edit, position) = under_way(state, id, table)?;
    (edit.has_outlasted_rows && table.cursor() != Some(position)).then_some(position)
}

/// `None` if its row has gone.
fn last_edit<'a>(state: &'a ViewState, id: NodeId, table: &Table) -> Option<(&'a Edit, usize)> {
    let edit = state.local::<Local>(id)?.edit.as_ref()?;
    let position = table.follow(&edit.row)?;
    Some((edit, position))
}

/// Opens the field on a row's current cell, with its text or with what has been `typed`. `false` if
/// the cell cannot be edited.
pub(super) fn begin(
    cx: &mut EventContext<'_>,
    id: NodeId,
    position: usize,
    typed: Option<String>,
) -> bool {
    let column = current_column(cx.state, id);
    let Some(table) = cx.tree().widget::<Table>(id) else {
        return false;
    };
    if position >= table.count() || !table.is_editable_at(position, column) {
        return false;
    }
    let edit = Edit {
        row: table.bookmark(position),
        has_outlasted_rows: false,
        column,
        original: table.columns()[column].typed(table.value_at(position, column)),
        began_by_typing: typed.is_some(),
    };
    let text = typed.unwrap_or_else(|| edit.original.clone());
    // What was typed in another cell cannot be undone in this one.
    cx.state.histories.remove(&id);
    cx.state.set_draft(id, text);
    let edit = Some(edit);
    cx.state.set_local(
        id,
        Local {
            column,
            edit,
            loss: None,
        },
    );
    true
}

/// `None` if the draft would change nothing.
pub(super) fn commit_input(
    state: &ViewState,
    id: NodeId,
    table: &Table,
    draft: &str,
) -> Option<Input> {
    let (edit, position) = last_edit(state, id, table)?;
    if draft == edit.original {
        return None;
    }
    Some(table.encode(TableInput::Edit {
        position,
        column: edit.column,
        text: draft.into(),
    }))
}

/// Commits the edit, if there is one. `false` if that is refused, and the field then stays open.
pub(super) fn finish(cx: &mut EventContext<'_>, id: NodeId) -> bool {
    cx.state.refusal.take_if(|(node, _)| *node == id);
    dismiss_loss(cx.state, id);
    cx.state.draft_of(id).is_none() || cx.commit_draft()
}
