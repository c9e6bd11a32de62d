//! Editing a cell in place. The text is the view's draft, and the model hears of it only when it is
//! committed.

use dacapo_model::widgets::Table;
use dacapo_model::widgets::table::{RowAddress, TableInput};
use dacapo_model::{Codec, Input, NodeId};

use crate::state::{Draft, ViewState};
use crate::widget_view::EventContext;

/// What the view keeps for a table.
#[derive(Default)]
struct Local {
    /// The one that keys work on.
    column: usize,
    /// It lasts only as long as the draft.
    edit: Option<Edit>,
}

/// The rows may be replaced during an edit, so it remembers its row as a record would.
pub(super) struct Edit {
    address: RowAddress,
    /// Where the row was when the edit began.
    position: usize,
    pub(super) column: usize,
    /// The text that the cell had. Committing it changes nothing, even if it was rounded.
    original: String,
    pub(super) began_by_typing: bool,
}

pub(super) fn current_column(state: &ViewState, id: NodeId) -> usize {
    state.local::<Local>(id).map_or(0, |local| local.column)
}

pub(super) fn set_current_column(state: &mut ViewState, id: NodeId, column: usize) {
    state.set_local(id, Local { column, edit: None });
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

/// `None` if its row has gone.
fn last_edit<'a>(state: &'a ViewState, id: NodeId, table: &Table) -> Option<(&'a Edit, usize)> {
    let edit = state.local::<Local>(id)?.edit.as_ref()?;
    let position = table.follow(&edit.address, edit.position)?;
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
        address: table.address(position),
        position,
        column,
        original: table.columns()[column].typed(table.value_at(position, column)),
        began_by_typing: typed.is_some(),
    };
    let text = typed.unwrap_or_else(|| edit.original.clone());
    // What was typed in another cell cannot be undone in this one.
    cx.state.histories.remove(&id);
    cx.state.set_draft(id, text);
    let edit = Some(edit);
    cx.state.set_local(id, Local { column, edit });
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
    let Some(text) = cx.state.draft_of(id).map(str::to_owned) else {
        return true;
    };
    let is_taken = cx.commit_draft();
    if !is_taken {
        cx.state.draft = Some(Draft { node: id, text });
    }
    is_taken
}
