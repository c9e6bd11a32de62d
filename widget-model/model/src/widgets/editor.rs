use crate::{Content, Context, Input, Refusal, Sends, Widget};

const EDIT: &str = "CATDlgEditModifyNotification";
const SUBMIT: &str = "CATDlgEditModifyExtNotification";

/// A change that leaves an editor with this text.
pub fn edit(text: &str) -> Input {
    Input::new(EDIT).with(text)
}

/// Enter, in an editor with this text.
pub fn submit(text: &str) -> Input {
    Input::new(SUBMIT).with(text)
}

/// The person changed the text. A password or path editor says so only when the text is committed.
#[derive(Debug)]
#[non_exhaustive]
pub struct Edited;

/// The person pressed Enter in a one-line editor. In a dialog, Enter presses OK unless something listens to this.
#[derive(Debug)]
#[non_exhaustive]
pub struct Submitted;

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
        let placeholder = String::new();
        Self {
            text: text.into(),
            placeholder,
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

    fn shown_text(&self) -> &str {
        if self.content == Content::Secret && !self.text.is_empty() {
            "(secret)"
        } else {
            &self.text
        }
    }
}

impl std::fmt::Debug for Editor {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("Editor").field(&self.shown_text()).finish()
    }
}

impl Sends<Edited> for Editor {}
impl Sends<Submitted> for Editor {}

impl Widget for Editor {
    fn class(&self) -> &'static str {
        "CATDlgEditor"
    }

    fn label(&self) -> Option<&str> {
        Some(self.placeholder()).filter(|hint| !hint.is_empty())
    }

    fn apply(&mut self, input: &Input, context: &mut Context<'_>) -> Result<(), Refusal> {
        if ![EDIT, SUBMIT].contains(&input.event()) {
            return Err(input.unknown(&[EDIT, SUBMIT]));
        }
        let text = input.text(0)?;
        if self.is_read_only {
            return Err(Refusal::new(
                "an editor that can be typed in",
                "one that is read-only",
            ));
        }
        if input.event() == EDIT || text != self.text {
            text.clone_into(&mut self.text);
            context.notify(Edited);
        }
        if input.event() == SUBMIT {
            context.notify(Submitted);
        }
        Ok(())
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
}
