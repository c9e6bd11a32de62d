//! The value and the placeholder of each text input.
//!
//! An operation and a drawing both give whichever of the two is shown, without saying which.

use iced_program::core::widget::{Tree, tree};
use iced_program::graphics::text::Paragraph;
use iced_widget::text_input;

use super::debug_text::strings_after;

type State = text_input::State<Paragraph>;

pub(super) struct Field {
    pub(super) address: usize,
    /// A password's is a row of bullets.
    pub(super) value: String,
    pub(super) placeholder: String,
    pub(super) is_focused: bool,
}

/// In the order of the widget tree.
pub(super) fn fields_of(tree: &Tree) -> Vec<Field> {
    let mut fields = Vec::new();
    gather(tree, &mut fields);
    fields
}

fn gather(tree: &Tree, fields: &mut Vec<Field>) {
    if let tree::State::Some(state) = &tree.state
        && let Some(state) = state.downcast_ref::<State>()
    {
        let mut contents = strings_after(&format!("{state:?}"), "content: ").into_iter();
        fields.push(Field {
            address: std::ptr::from_ref(state).addr(),
            value: contents.next().unwrap_or_default(),
            placeholder: contents.next().unwrap_or_default(),
            is_focused: state.is_focused(),
        });
    }
    for child in &tree.children {
        gather(child, fields);
    }
}
