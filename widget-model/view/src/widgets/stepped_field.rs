//! What a spinner and a date field share: a value that is typed, or stepped with the arrow keys.

use dacapo_model::{Key, NodeId};

use crate::keyboard::Handled;
use crate::widget_view::EventContext;

/// Up and Down call `step` with 1 and -1, and Enter commits what has been typed.
pub(super) fn on_key(
    cx: &mut EventContext<'_>,
    id: NodeId,
    key: Key,
    step: fn(&mut EventContext<'_>, NodeId, i8),
) -> Handled {
    match key {
        Key::Up => step(cx, id, 1),
        Key::Down => step(cx, id, -1),
        // Where there is an OK, pressing that commits the draft too.
        Key::Enter if !cx.has_default_button(id) => {
            cx.commit_draft();
        }
        _ => return Handled::No,
    }
    Handled::Yes
}
