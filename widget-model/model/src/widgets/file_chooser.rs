//! File choosers.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use dacapo_target::{Control, Dice};

use super::caption::{caption_accessors, caption_as_property};
use super::dialog::DialogButton;
use crate::codec::shared_text;
use crate::{
    Codec, Content, Context, Input, NodeId, Refusal, Role, Surroundings, Ui, Widget, Wording,
};

const SELECT: &str = "CATDlgFileSelectNotification";

/// What a file chooser asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FileMode {
    /// A file that exists.
    Open,
    /// A file to write, in a folder that exists.
    Save,
    /// A folder that exists.
    Folder,
}

/// A blocking box that asks for a path. [`Ui::choose_file`] shows one. Only its answer is recorded.
#[derive(Debug)]
pub struct FileChooser {
    text: String,
    mode: FileMode,
    folder: Option<PathBuf>,
    name: String,
    extension: Option<String>,
    prefers_system_dialog: bool,
}

impl FileChooser {
    /// A chooser with this title.
    pub fn new(mode: FileMode, title: impl Into<String>) -> Self {
        Self {
            text: title.into(),
            mode,
            folder: None,
            name: String::new(),
            extension: None,
            prefers_system_dialog: false,
        }
    }

    /// Sets the folder that is shown first.
    #[must_use]
    pub fn with_folder(self, folder: impl Into<PathBuf>) -> Self {
        Self {
            folder: Some(folder.into()),
            ..self
        }
    }

    /// Suggests a file name.
    #[must_use]
    pub fn with_name(self, name: impl Into<String>) -> Self {
        Self {
            name: name.into(),
            ..self
        }
    }

    /// Lists only the files with this extension, such as `json`, and adds it to a new name that has
    /// none.
    #[must_use]
    pub fn with_extension(self, extension: &str) -> Self {
        Self {
            extension: Some(extension.trim_start_matches(['*', '.']).to_owned()),
            ..self
        }
    }

    /// Shows a person the system's own file dialog, if there is one. The record is the same, and a
    /// replay never opens it.
    #[must_use]
    pub fn with_system_dialog(self) -> Self {
        Self {
            prefers_system_dialog: true,
            ..self
        }
    }

    /// Whether the system's dialog is to stand in for it.
    #[doc(hidden)]
    pub fn prefers_system_dialog(&self) -> bool {
        self.prefers_system_dialog
    }

    /// What it asks for.
    pub fn mode(&self) -> FileMode {
        self.mode
    }

    /// The folder that is shown first.
    pub fn folder(&self) -> Option<&Path> {
        self.folder.as_deref()
    }

    /// The suggested file name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The extension of the files that are listed.
    pub fn extension(&self) -> Option<&str> {
        self.extension.as_deref()
    }

    fn verify(&self, path: &Path) -> Result<(), Refusal> {
        let (fits, expected) = match self.mode {
            FileMode::Open => (path.is_file(), "a file that exists"),
            FileMode::Save => (can_be_new_file(path), "a file in a folder that exists"),
            FileMode::Folder => (path.is_dir(), "a folder that exists"),
        };
        if fits {
            return Ok(());
        }
        let found = format!("none at {}", path.display());
        Err(Refusal::new(expected, found))
    }
}

caption_accessors!(FileChooser);

fn can_be_new_file(path: &Path) -> bool {
    !path.is_dir() && path.parent().is_some_and(Path::is_dir)
}

/// Only [`Ui::choose_file`] listens for it. It has no path after Cancel.
struct Answered(Option<PathBuf>);

/// A file chooser's answer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum FileChooserInput {
    /// This path.
    Select(Arc<str>),
    /// A click on Cancel, which is recorded as a dialog's is.
    Cancel,
}

impl From<FileChooserInput> for Input {
    fn from(typed: FileChooserInput) -> Self {
        match typed {
            FileChooserInput::Select(path) => Self::new(SELECT).with(&*path),
            FileChooserInput::Cancel => Self::new(DialogButton::Cancel.event()),
        }
    }
}

impl Codec for FileChooser {
    type Typed = FileChooserInput;

    fn encode(&self, typed: FileChooserInput) -> Input {
        typed.into()
    }

    fn decode(&self, input: &Input) -> Result<FileChooserInput, Refusal> {
        let cancel = DialogButton::Cancel.event();
        match input.event() {
            SELECT => Ok(FileChooserInput::Select(shared_text(input, 0)?)),
            event if event == cancel => Ok(FileChooserInput::Cancel),
            _ => Err(input.unknown(&[SELECT, cancel])),
        }
    }
}

impl Widget for FileChooser {
    fn class(&self) -> &'static str {
        "CATDlgFile"
    }

    caption_as_property!();

    fn apply(&mut self, input: &Input, context: &mut Context<'_>) -> Result<(), Refusal> {
        let path = match self.decode(input)? {
            FileChooserInput::Select(path) => {
                let path = PathBuf::from(&*path);
                self.verify(&path)?;
                Some(path)
            }
            FileChooserInput::Cancel => None,
        };
        context.notify(Answered(path));
        context.close();
        Ok(())
    }

    fn sentence(wording: &Wording<'_>) -> Option<String> {
        if !wording.is(SELECT) {
            return None;
        }
        let path = wording.datum(0);
        Some(format!("Choose {path} in {}", wording.subject()))
    }

    fn content(&self) -> Content {
        if self.mode == FileMode::Save {
            Content::PathToWrite
        } else {
            Content::PathToRead
        }
    }

    fn role_in_tree(&self) -> Role {
        Role::Blocking
    }

    fn random_inputs(&self, _: &Surroundings<'_>, dice: &mut Dice) -> Vec<Input> {
        let path = match self.mode {
            FileMode::Open => dice.file_to_read(self.extension()),
            FileMode::Save => Some(dice.file_to_write(self.extension())),
            FileMode::Folder => Some(dice.folder()),
        };
        let mut inputs = Vec::new();
        if let Some(path) = path {
            inputs.push(self.encode(FileChooserInput::Select(path.into())));
        }
        inputs.push(self.encode(FileChooserInput::Cancel));
        inputs
    }

    fn is_closing_input(&self, input: &Input) -> bool {
        self.decode(input) == Ok(FileChooserInput::Cancel)
    }

    fn coverage_controls(&self) -> Vec<Control> {
        vec![
            Control::button("Ok", SELECT),
            DialogButton::Cancel.control(),
        ]
    }
}

impl<S: 'static> Ui<S> {
    /// Shows a file chooser. `then` runs when a path is chosen, or with `None` on Cancel, never
    /// before this returns.
    #[track_caller]
    pub fn choose_file(
        &mut self,
        owner: impl Into<NodeId>,
        name: &str,
        chooser: FileChooser,
        then: impl FnOnce(&mut S, &mut Self, Option<PathBuf>) + 'static,
    ) {
        let chooser = self.add(owner.into(), name, chooser);
        self.once(chooser.id(), move |state, ui, answered: &Answered| {
            // First, so that `then` may show another chooser of the same name.
            ui.destroy(chooser);
            then(state, ui, answered.0.clone());
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::codec::assert_round_trips;

    #[test]
    fn its_inputs_come_back_from_their_records() {
        let inputs = [
            FileChooserInput::Select("a/b.json".into()),
            FileChooserInput::Cancel,
        ];
        assert_round_trips(&FileChooser::new(FileMode::Open, ""), &inputs);
    }
}
