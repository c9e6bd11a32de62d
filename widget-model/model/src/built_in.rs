//! What the built-in widgets can say of an input when its own widget cannot: because the node is
//! missing, or is of another kind than it was.

use dacapo_target::{Input, Wording};

use crate::description::{Action, Origin};
use crate::handle::NodeId;
use crate::splitter::SplitterInput;
use crate::tree::Tree;
use crate::widgets::{self, button, combo, editor, file_chooser, range, viewer};

/// Puts an input of a built-in widget into a sentence. It goes by the event, whatever the class.
pub fn sentence(wording: &Wording<'_>) -> Option<String> {
    widgets::first_sentence(wording).or_else(|| SplitterInput::sentence(wording))
}

/// Where an event comes from, whatever its target.
pub fn origin(event: &str) -> Origin {
    widgets::first_origin(event).unwrap_or(Origin::Person)
}

impl Tree {
    /// As [`sentence`], but the application's own widgets of the recorded class are asked first.
    pub fn sentence(&self, wording: &Wording<'_>) -> Option<String> {
        self.classes.sentence(wording).or_else(|| sentence(wording))
    }

    /// The input that an action on the node stands for.
    ///
    /// A widget that does not know the action gets the usual input for it. It may take that, as an
    /// application's own button may take a push. If not, its refusal says what was tried.
    pub fn input_for(&self, id: NodeId, action: Action<'_>) -> Input {
        let own = self[id].widget().input_for(action);
        own.unwrap_or_else(|| usual_input(action))
    }
}

fn usual_input(action: Action<'_>) -> Input {
    match action {
        Action::Click => button::usual_click(),
        Action::Type(text) => editor::EditorInput::Edit(text.into()).into(),
        Action::Choose(text) => combo::choice_of(text),
        Action::SetValue(value) => range::usual_setting(value),
        Action::ChooseFile(path) => file_chooser::FileChooserInput::Select(path.into()).into(),
        Action::PressAt(_) => viewer::left_press((0.0, 0.0)),
        Action::ReleaseAt(_) => viewer::left_release((0.0, 0.0)),
    }
}
