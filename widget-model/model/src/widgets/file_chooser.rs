use std::path::{Path, PathBuf};

use super::DialogButton;
use crate::{Content, Context, Input, NodeId, Refusal, Ui, Widget};

const SELECT: &str = "CATDlgFileSelectNotification";

/// A file chooser's answer.
pub fn select_file(path: &str) -> Input {
    Input::new(SELECT).with(path)
}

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
}

caption!(FileChooser);

impl FileChooser {
    /// A chooser with this title.
    pub fn new(mode: FileMode, title: impl Into<String>) -> Self {
        Self {
            text: title.into(),
            mode,
            folder: None,
            name: String::new(),
            extension: None,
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

    /// Lists only the files with this extension, such as `json`, and adds it to a new name that has none.
    #[must_use]
    pub fn with_extension(self, extension: &str) -> Self {
        Self {
            extension: Some(extension.trim_start_matches(['*', '.']).to_owned()),
            ..self
        }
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

    fn accept(&self, path: &Path) -> Result<(), Refusal> {
        let (fits, expected) = match self.mode {
            FileMode::Open => (path.is_file(), "a file that exists"),
            FileMode::Save => (
                !path.is_dir() && path.parent().is_some_and(Path::is_dir),
                "a file in a folder that exists",
            ),
            FileMode::Folder => (path.is_dir(), "a folder that exists"),
        };
        if fits {
            Ok(())
        } else {
            Err(Refusal::new(
                expected,
                format!("none at {}", path.display()),
            ))
        }
    }
}

struct Answered(Option<PathBuf>);

impl Widget for FileChooser {
    captioned!("CATDlgFile");

    fn apply(&mut self, input: &Input, context: &mut Context<'_>) -> Result<(), Refusal> {
        let cancel = DialogButton::Cancel.event();
        let path = match input.event() {
            SELECT => Some(PathBuf::from(input.text(0)?)),
            event if event == cancel => None,
            _ => return Err(input.unknown(&[SELECT, cancel])),
        };
        path.as_deref().map(|path| self.accept(path)).transpose()?;
        context.notify(Answered(path));
        context.close();
        Ok(())
    }

    fn content(&self) -> Content {
        if self.mode == FileMode::Save {
            Content::PathToWrite
        } else {
            Content::PathToRead
        }
    }
}

impl<S: 'static> Ui<S> {
    /// Shows a file chooser. `then` runs when a path is chosen, or with `None` on Cancel, never before this returns.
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
            ui.destroy(chooser);
            then(state, ui, answered.0.clone());
        });
    }
}
