//! A workspace's `mkodt.toml`: its folders, its default flags, and its application.
//!
//! This module only reads the file. Which defaults a command takes is for its arguments to say.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::{env, io};

use dacapo_store::canonical;

use toml::{Spanned, Value};

use crate::local::shell_commands::hiding_operator;
use crate::runner::Workspace;

pub(super) const FILE_NAME: &str = "mkodt.toml";

/// What a key holds.
#[derive(Clone, Copy)]
enum Key {
    Workspace,
    Build,
    Start,
    Watch,
    /// The flag of this name, which is given if the value is `true`.
    Switch,
    /// The flag of this name, with a number or a word.
    Choice,
    /// The flag of this name, with a path.
    Path,
    /// The flag of this name, once for each path.
    Paths,
}

/// Flags that select tests or change files are left out: nobody should get those unawares.
const KEYS: [(&str, Key); 20] = [
    ("workspace", Key::Workspace),
    ("build", Key::Build),
    ("start", Key::Start),
    ("watch", Key::Watch),
    ("path", Key::Paths),
    ("output", Key::Path),
    ("junit", Key::Path),
    ("input", Key::Choice),
    ("jobs", Key::Choice),
    ("retries", Key::Choice),
    ("hang-after", Key::Choice),
    ("strict", Key::Switch),
    ("headless", Key::Switch),
    ("headed", Key::Switch),
    ("fail-fast", Key::Switch),
    ("keep", Key::Switch),
    ("coverage", Key::Switch),
    ("quiet", Key::Switch),
    ("xml", Key::Switch),
    ("html", Key::Switch),
];

#[derive(Debug, thiserror::Error)]
pub(super) enum ConfigFileError {
    #[error("cannot read {}: {}", .0.display(), .1)]
    Read(PathBuf, io::Error),
    #[error("{}:{line}: {problem}", path.display())]
    Line {
        path: PathBuf,
        line: usize,
        problem: String,
    },
}

/// A flag that the file gives.
#[derive(Clone)]
pub(super) struct DefaultFlag {
    /// Such as `--jobs=4`.
    pub(super) word: OsString,
    pub(super) line: usize,
}

/// What the file says. Its paths are absolute.
#[derive(Clone)]
pub(super) struct ConfigFile {
    /// Where the file is, and where its paths and its build start.
    pub(super) folder: PathBuf,
    pub(super) workspace: PathBuf,
    pub(super) flags: Vec<DefaultFlag>,
    /// The shell's command that builds the application.
    pub(super) build: Option<String>,
    /// The shell's command that starts it, for a new test's script.
    pub(super) start: Option<String>,
    /// More files and folders for `--watch`.
    pub(super) watched: Vec<PathBuf>,
}

impl ConfigFile {
    /// The file of the workspace that `-d`, or else the current folder, stands for.
    pub(super) fn find(given: Option<&Path>) -> Result<Option<Self>, ConfigFileError> {
        let Some((mut file, text)) = Self::nearest(given)? else {
            return Ok(None);
        };
        file.read(&text)?;
        Ok(file.governs(given).then_some(file))
    }

    /// The same, from those lines that make sense. A slip must not hide where the reports are.
    pub(super) fn salvage(given: Option<&Path>) -> Option<Self> {
        let (mut file, text) = Self::nearest(given).ok()??;
        for line in text.lines() {
            let _ = file.read(line);
        }
        file.governs(given).then_some(file)
    }

    pub(super) fn path(&self) -> PathBuf {
        self.folder.join(FILE_NAME)
    }

    pub(super) fn error_at(&self, line: usize, problem: impl Into<String>) -> ConfigFileError {
        ConfigFileError::Line {
            path: self.path(),
            line,
            problem: problem.into(),
        }
    }

    /// A file that says nothing yet, and its text.
    fn nearest(given: Option<&Path>) -> Result<Option<(Self, String)>, ConfigFileError> {
        // A folder that is not there gets its error when the workspace is looked for.
        let Ok(start) = given.map_or_else(env::current_dir, canonical) else {
            return Ok(None);
        };
        // A link that leads nowhere is an error, and not the lack of a file.
        let has_file = |folder: &&Path| folder.join(FILE_NAME).symlink_metadata().is_ok();
        let Some(folder) = start.ancestors().find(has_file) else {
            return Ok(None);
        };
        let path = folder.join(FILE_NAME);
        let text = dacapo_store::read_text(&path);
        let text = text.map_err(|error| ConfigFileError::Read(path, error))?;
        let file = Self {
            folder: folder.to_owned(),
            workspace: folder.to_owned(),
            flags: Vec::new(),
            build: None,
            start: None,
            watched: Vec::new(),
        };
        Ok(Some((file, text)))
    }

    /// Another workspace may lie below the file's folder, and is none of its business.
    fn governs(&self, given: Option<&Path>) -> bool {
        match (Workspace::find(given), given) {
            (Ok(found), _) if found.folder() == self.workspace => true,
            (_, Some(given)) => canonical(given).is_ok_and(|it| it == self.folder),
            (Ok(found), None) => self.folder.starts_with(found.folder()),
            (Err(_), None) => true,
        }
    }

    fn read(&mut self, text: &str) -> Result<(), ConfigFileError> {
        let line_at = |offset: usize| {
            let before = text.bytes().take(offset);
            before.filter(|byte| *byte == b'\n').count() + 1
        };
        let table: BTreeMap<Spanned<String>, Value> = toml::from_str(text).map_err(|error| {
            let offset = error.span().unwrap_or_default().start;
            self.error_at(line_at(offset), error.message())
        })?;
        let mut entries = Vec::from_iter(table);
        entries.sort_by_key(|(key, _)| key.span().start);
        let mut names = Vec::new();
        for (key, value) in entries {
            let line = line_at(key.span().start);
            let name = key.get_ref().to_lowercase().replace('_', "-");
            if names.contains(&name) {
                return Err(self.error_at(line, format!("`{name}` is given twice")));
            }
            let taken = self.take(&name, &value, line);
            taken.map_err(|problem| self.error_at(line, problem))?;
            names.push(name);
        }
        Ok(())
    }

    fn take(&mut self, name: &str, value: &Value, line: usize) -> Result<(), String> {
        let Some((_, key)) = KEYS.iter().find(|(known, _)| *known == name) else {
            return Err(unknown_key(name, value));
        };
        let expected = |what: &str| format!("`{name}` must be {what}");
        let text = || {
            let text = value.as_str().filter(|text| !text.trim().is_empty());
            text.ok_or_else(|| expected("a text in quotes, and not empty"))
        };
        let paths = || {
            self.paths(value)
                .ok_or_else(|| expected("a path in quotes, or a list of them"))
        };
        let is_path = matches!(key, Key::Workspace | Key::Watch | Key::Path | Key::Paths);
        if is_path && starts_with_tilde(value) {
            return Err(expected("written out, as `~` is not expanded"));
        }
        let mut values: Vec<OsString> = Vec::new();
        match key {
            Key::Workspace => {
                let folder = self.folder.join(text()?);
                self.workspace = canonical(&folder)
                    .map_err(|error| format!("cannot read {}: {error}", folder.display()))?;
            }
            Key::Build => self.build = Some(checked_build(text()?)?),
            Key::Start => self.start = Some(text()?.to_owned()),
            Key::Watch => self.watched = paths()?,
            Key::Switch => {
                if value.as_bool().ok_or_else(|| expected("true or false"))? {
                    let word = format!("--{name}").into();
                    self.flags.push(DefaultFlag { word, line });
                }
            }
            Key::Choice => match value {
                Value::String(word) => values.push(word.into()),
                other => values.push(other.to_string().into()),
            },
            Key::Path => values.push(self.folder.join(text()?).into()),
            Key::Paths => values.extend(paths()?.into_iter().map(OsString::from)),
        }
        for value in values {
            let mut word = OsString::from(format!("--{name}="));
            word.push(value);
            self.flags.push(DefaultFlag { word, line });
        }
        Ok(())
    }

    fn paths(&self, value: &Value) -> Option<Vec<PathBuf>> {
        let path = |value: &Value| Some(self.folder.join(value.as_str()?));
        match value {
            Value::Array(values) => values.iter().map(path).collect(),
            one => Some(vec![path(one)?]),
        }
    }
}

/// If a failure went unseen, the tests would pass on the last program that did build.
fn checked_build(build: &str) -> Result<String, String> {
    match hiding_operator(build) {
        Some(operator) => Err(format!(
            "a failure before the `{operator}` in `build` would go unseen: \
             put each command on a line of its own, or all of them in a script"
        )),
        None => Ok(build.to_owned()),
    }
}

fn starts_with_tilde(value: &Value) -> bool {
    match value {
        Value::Array(values) => values.iter().any(starts_with_tilde),
        one => one.as_str().is_some_and(|path| path.starts_with("~/")),
    }
}

fn unknown_key(name: &str, value: &Value) -> String {
    if value.is_table() {
        return format!("the file has no sections: remove `[{name}]`, and keep its keys");
    }
    let names = KEYS.map(|(known, _)| known);
    let nearest = names
        .iter()
        .map(|known| (strsim::damerau_levenshtein(name, known), known))
        .min();
    match nearest {
        Some((..=2, nearest)) => format!("there is no key `{name}`; the nearest is `{nearest}`"),
        _ => format!("there is no key `{name}`; there are {}", names.join(", ")),
    }
}
