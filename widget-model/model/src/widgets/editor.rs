//! Fields of text.

use std::fmt;
use std::sync::Arc;

use dacapo_target::{Control, Dice};

use crate::codec::shared_text;
use crate::{
    Codec, Content, Context, Focusability, Input, Refusal, Role, Sends, Surroundings, Widget,
    Wording,
};

const EDIT: &str = "CATDlgEditModifyNotification";
const SUBMIT: &str = "CATDlgEditModifyExtNotification";

/// A field of text.
pub struct Editor {
    text: String,
    placeholder: String,
    content: Content,
    is_multiline: bool,
    is_read_only: bool,
}

impl Editor {
    /// One line, with this text.
    pub fn new(text: impl Into<String>) -> Self {
        Self {
            text: text.into(),
            placeholder: String::new(),
            content: Content::Plain,
            is_multiline: false,
            is_read_only: false,
        }
    }

    /// Any number of lines, with this text.
    pub fn multiline(text: impl Into<String>) -> Self {
        Self {
            is_multiline: true,
            ..Self::new(text)
        }
    }

    /// One line that shows dots. A record holds `${DACAPO_SECRET_<NAME>}` in place of its text.
    pub fn password() -> Self {
        Self {
            content: Content::Secret,
            ..Self::new("")
        }
    }

    /// The path of something to read. A record holds it relative to an authorised folder.
    pub fn path_to_read(text: impl Into<String>) -> Self {
        Self {
            content: Content::PathToRead,
            ..Self::new(text)
        }
    }

    /// The path of something to write. A record holds it relative to an authorised folder.
    pub fn path_to_write(text: impl Into<String>) -> Self {
        Self {
            content: Content::PathToWrite,
            ..Self::new(text)
        }
    }

    /// Sets the hint that is shown while it is empty.
    #[must_use]
    pub fn with_placeholder(self, placeholder: impl Into<String>) -> Self {
        Self {
            placeholder: placeholder.into(),
            ..self
        }
    }

    /// The whole text.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Replaces the text.
    pub fn set_text(&mut self, text: impl Into<String>) {
        self.text = text.into();
    }

    /// Lets a person select and copy the text, but not change it.
    pub fn set_read_only(&mut self, read_only: bool) {
        self.is_read_only = read_only;
    }

    /// The hint that is shown while it is empty.
    pub fn placeholder(&self) -> &str {
        &self.placeholder
    }

    /// Whether it holds any number of lines.
    pub fn is_multiline(&self) -> bool {
        self.is_multiline
    }

    /// Whether a person cannot change the text.
    pub fn is_read_only(&self) -> bool {
        self.is_read_only
    }

    /// The text that may be printed, or kept in a baseline.
    fn shown_text(&self) -> &str {
        if self.content == Content::Secret && !self.text.is_empty() {
            "(secret)"
        } else {
            &self.text
        }
    }
}

impl fmt::Debug for Editor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Editor").field(&self.shown_text()).finish()
    }
}

/// The person changed the text. A password or path editor says so only when the text is committed.
#[derive(Debug)]
#[non_exhaustive]
pub struct Edited;

/// The person pressed Enter in a one-line editor. In a dialog, Enter presses OK unless something
/// listens to this.
#[derive(Debug)]
#[non_exhaustive]
pub struct Submitted;

impl Sends<Edited> for Editor {}
impl Sends<Submitted> for Editor {}

/// What a person does to an editor. Each has the whole text, so that none depends on a cursor.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum EditorInput {
    /// A change that leaves it with this text.
    Edit(Arc<str>),
    /// Enter, while it has this text.
    Submit(Arc<str>),
}

impl From<EditorInput> for Input {
    fn from(typed: EditorInput) -> Self {
        match typed {
            EditorInput::Edit(text) => Self::new(EDIT).with(&*text),
            EditorInput::Submit(text) => Self::new(SUBMIT).with(&*text),
        }
    }
}

impl Codec for Editor {
    type Typed = EditorInput;

    fn encode(&self, typed: EditorInput) -> Input {
        typed.into()
    }

    fn decode(&self, input: &Input) -> Result<EditorInput, Refusal> {
        let typed = match input.event() {
            EDIT => EditorInput::Edit(shared_text(input, 0)?),
            SUBMIT => EditorInput::Submit(shared_text(input, 0)?),
            _ => return Err(input.unknown(&[EDIT, SUBMIT])),
        };
        if self.is_read_only {
            return Err(Refusal::new(
                "an editor that can be typed in",
                "one that is read-only",
            ));
        }
        Ok(typed)
    }
}

impl Editor {
    fn edit(&mut self, text: &str, context: &mut Context<'_>) {
        text.clone_into(&mut self.text);
        context.notify(Edited);
    }
}

impl Widget for Editor {
    fn class(&self) -> &'static str {
        "CATDlgEditor"
    }

    fn focusability_in_window(&self) -> Focusability {
        Focusability::Field
    }

    fn label(&self) -> Option<&str> {
        Some(self.placeholder()).filter(|hint| !hint.is_empty())
    }

    fn apply(&mut self, input: &Input, context: &mut Context<'_>) -> Result<(), Refusal> {
        match self.decode(input)? {
            EditorInput::Edit(text) => self.edit(&text, context),
            EditorInput::Submit(text) => {
                // A password or a path is not recorded as it is typed, so Enter may bring it.
                if *text != *self.text {
                    self.edit(&text, context);
                }
                context.notify(Submitted);
            }
        }
        Ok(())
    }

    fn sentence(wording: &Wording<'_>) -> Option<String> {
        let verb = if wording.is(EDIT) {
            "Type"
        } else if wording.is(SUBMIT) {
            "Enter"
        } else {
            return None;
        };
        let text = wording.datum(0);
        Some(format!("{verb} {text} in {}", wording.subject()))
    }

    fn properties(&self) -> &'static [&'static str] {
        &["text"]
    }

    fn property(&self, name: &str) -> Option<String> {
        (name == "text").then(|| self.shown_text().to_owned())
    }

    fn content(&self) -> Content {
        self.content
    }

    fn role_in_tree(&self) -> Role {
        if self.is_multiline {
            Role::MultilineEditor
        } else {
            Role::Plain
        }
    }

    fn random_inputs(&self, surroundings: &Surroundings<'_>, dice: &mut Dice) -> Vec<Input> {
        if self.is_read_only {
            return Vec::new();
        }
        if self.is_multiline {
            return vec![self.encode(EditorInput::Edit(dice.lines().into()))];
        }
        let text: Arc<str> = dice.line(self.content, surroundings.name).into();
        vec![
            self.encode(EditorInput::Edit(Arc::clone(&text))),
            self.encode(EditorInput::Submit(text)),
        ]
    }

    fn coverage_controls(&self) -> Vec<Control> {
        if self.is_read_only {
            return Vec::new();
        }
        vec![Control::whole_node()]
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::codec::assert_round_trips;

    #[test]
    fn its_inputs_come_back_from_their_records() {
        let inputs = [
            EditorInput::Edit("".into()),
            EditorInput::Edit("é\n漢".into()),
            EditorInput::Submit("a".into()),
        ];
        assert_round_trips(&Editor::new(""), &inputs);
    }
}
