//! `capture.env`: the authorised folders, and paths stored relative to them.
//!
//! A record names a folder only by its variable, so it holds no path of the recording machine.

use std::cmp::Reverse;
use std::io;
use std::path::{MAIN_SEPARATOR, Path, PathBuf, is_separator};

use crate::layout::{ENV_FILE, INPUT_VARIABLE, OUTPUT_VARIABLE, TEMPORARY_VARIABLE};
use crate::real_path::real_path;
use crate::text_file::{content_lines, read_optional};

/// The folders of a scenario that has no `capture.env`.
const DEFAULTS: [(&str, Access); 3] = [
    (INPUT_VARIABLE, Access::Read),
    (OUTPUT_VARIABLE, Access::Write),
    (TEMPORARY_VARIABLE, Access::Write),
];

/// What may be done with the files in a folder. Writing includes reading.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[expect(missing_docs)]
pub enum Access {
    Read,
    Write,
}

impl Access {
    /// As `capture.env` has it.
    fn keyword(self) -> &'static str {
        match self {
            Self::Read => "read",
            Self::Write => "write",
        }
    }

    /// As a message has it.
    fn verb(self) -> &'static str {
        match self {
            Self::Read => "open",
            Self::Write => "save",
        }
    }
}

/// Why `capture.env` cannot be used.
#[derive(Debug, thiserror::Error)]
#[expect(missing_docs)]
pub enum FoldersError {
    #[error("{ENV_FILE}, line {0}: expected `read VARIABLE` or `write VARIABLE`")]
    Line(usize),
    #[error("{ENV_FILE}: {0}")]
    Io(#[from] io::Error),
}

/// Why a path cannot be stored or used.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[expect(missing_docs)]
pub enum PathError {
    #[error("{path} is outside the folders where a scenario may {verb} files: {folders}")]
    Outside {
        path: String,
        verb: &'static str,
        folders: String,
    },
    #[error("the variable {0} is not set")]
    Unset(String),
    #[error("{0} has a name that is not Unicode, which a record cannot hold")]
    NotUnicode(String),
}

#[derive(Clone, Debug)]
struct Folder {
    variable: String,
    access: Access,
    /// `None` when the variable is not set.
    place: Option<PathBuf>,
}

impl Folder {
    fn new(name: &str, access: Access, lookup: impl Fn(&str) -> Option<String>) -> Self {
        // A file from Windows, where the case of variables does not matter, may spell ours any way.
        let mut ours = DEFAULTS.into_iter().map(|(variable, _)| variable);
        let variable = ours.find(|ours| ours.eq_ignore_ascii_case(name));
        let variable = variable.unwrap_or(name).to_owned();
        let value = lookup(&variable).filter(|value| !value.is_empty());
        Self {
            variable,
            access,
            place: value.map(|value| real_path(Path::new(&value))),
        }
    }
}

/// The folders whose files a scenario may use.
#[derive(Clone, Debug)]
pub struct Folders(Vec<Folder>);

impl Folders {
    /// The folders of the scenario in `folder`, placed by `lookup`, which gives a variable's value.
    pub fn read(
        folder: &Path,
        lookup: impl Fn(&str) -> Option<String>,
    ) -> Result<Self, FoldersError> {
        let text = read_optional(&folder.join(ENV_FILE))?;
        let entries = match &text {
            Some(text) => parse(text)?,
            None => DEFAULTS.to_vec(),
        };
        let folders = entries
            .into_iter()
            .map(|(name, access)| Folder::new(name, access, &lookup));
        Ok(Self(folders.collect()))
    }

    /// The text of the file.
    pub fn text(&self) -> String {
        let mut text = String::new();
        for entry in &self.0 {
            text += &format!("{} {}\n", entry.access.keyword(), entry.variable);
        }
        text
    }

    /// The variables that allow this access and are set, each with its folder.
    pub fn places(&self, access: Access) -> impl Iterator<Item = (&str, &Path)> {
        self.allowing(access).filter_map(|folder| {
            let place = folder.place.as_deref()?;
            Some((folder.variable.as_str(), place))
        })
    }

    /// A path as a record holds it, such as `${ADL_ODT_IN}/parts/a.json`.
    pub fn store(&self, path: &Path, access: Access) -> Result<String, PathError> {
        let real = real_path(path);
        let containing = self.places(access).filter_map(|(variable, place)| {
            let relative = real.strip_prefix(place).ok()?;
            Some((variable, relative))
        });
        // One folder may be within another, and then the inner one is meant.
        let nearest = containing.min_by_key(|(_, relative)| relative.components().count());
        let Some((variable, relative)) = nearest else {
            return Err(self.outside(&path.display().to_string(), access));
        };

        // Name by name, since a record has `/` on every system.
        let mut stored = format!("${{{variable}}}");
        for name in relative {
            let Some(name) = name.to_str() else {
                return Err(PathError::NotUnicode(path.display().to_string()));
            };
            stored.push('/');
            stored.push_str(name);
        }
        Ok(stored)
    }

    /// The reverse of [`store`](Self::store).
    pub fn resolve(&self, stored: &str, access: Access) -> Result<PathBuf, PathError> {
        let outside = || self.outside(stored, access);
        let (variable, relative) = split_variable(stored).ok_or_else(outside)?;
        let folder = self
            .allowing(access)
            .find(|folder| folder.variable == variable)
            .ok_or_else(outside)?;
        let Some(place) = &folder.place else {
            return Err(PathError::Unset(variable.to_owned()));
        };
        let path = real_path(&place.join(relative.trim_start_matches('/')));
        if path.starts_with(place) {
            Ok(path)
        } else {
            Err(outside())
        }
    }

    /// Text with each folder replaced by its variable, so that it reads the same in any checkout.
    pub fn mask(&self, mut text: String) -> String {
        // Every value of every effect comes here, and few hold a path.
        if !text.contains(is_separator) {
            return text;
        }
        let mut places: Vec<_> = self.places(Access::Read).collect();
        // The longest first, as one may be within another.
        places.sort_by_key(|(_, place)| Reverse(place.as_os_str().len()));
        for (variable, place) in places {
            text = mask_folder(&text, &place.to_string_lossy(), variable, MAIN_SEPARATOR);
        }
        text
    }

    fn allowing(&self, access: Access) -> impl Iterator<Item = &Folder> {
        self.0.iter().filter(move |folder| folder.access >= access)
    }

    fn outside(&self, path: &str, access: Access) -> PathError {
        let variables: Vec<String> = self
            .allowing(access)
            .map(|folder| format!("${}", folder.variable))
            .collect();
        PathError::Outside {
            path: path.to_owned(),
            verb: access.verb(),
            folders: variables.join(", "),
        }
    }
}

/// Replaces a folder by its variable. Where the system's `separator` is a backslash, the path after
/// it gets slashes, so that a baseline is the same on every system.
fn mask_folder(text: &str, folder: &str, variable: &str, separator: char) -> String {
    let name = format!("${{{variable}}}");
    if separator == '/' {
        return text.replace(folder, &name);
    }
    let text = text.replace(&folder.replace(separator, "/"), folder);
    let mut pieces = text.split(folder);
    let mut masked = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let (path, rest) = piece.split_at(path_length(piece, separator));
        masked.extend([&name, &path.replace(separator, "/"), rest]);
    }
    masked
}

/// How much of the text after a folder may be the rest of a path: names may have spaces, so it is all
/// up to the first character that Windows allows in none.
fn path_length(text: &str, separator: char) -> usize {
    if !text.starts_with([separator, '/']) {
        return 0;
    }
    let ends_path = |character: char| character.is_control() || r#":*?"<>|"#.contains(character);
    text.find(ends_path).unwrap_or(text.len())
}

/// The variable of `${VARIABLE}/rest`, and what follows it.
fn split_variable(stored: &str) -> Option<(&str, &str)> {
    stored.strip_prefix("${")?.split_once('}')
}

fn parse(text: &str) -> Result<Vec<(&str, Access)>, FoldersError> {
    content_lines(text)
        .map(|(number, line)| parse_line(line).ok_or(FoldersError::Line(number)))
        .collect()
}

fn parse_line(line: &str) -> Option<(&str, Access)> {
    let (keyword, variable) = line.split_once(char::is_whitespace)?;
    let access = [Access::Read, Access::Write]
        .into_iter()
        .find(|access| keyword.eq_ignore_ascii_case(access.keyword()))?;
    let variable = variable.trim().trim_start_matches('$');
    let is_name = variable
        .chars()
        .all(|c| c.is_ascii_alphanumeric() || c == '_');
    is_name.then_some((variable, access))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_path_of_windows_is_masked_as_on_unix() {
        for (text, masked) in [
            (
                r"C:\in\my parts\a.json: no \d",
                r"${IN}/my parts/a.json: no \d",
            ),
            (r"C:/in/a\b and C:\in\c", "${IN}/a/b and ${IN}/c"),
            (r"C:\in has \d", r"${IN} has \d"),
        ] {
            assert_eq!(mask_folder(text, r"C:\in", "IN", '\\'), masked);
        }
        assert_eq!(mask_folder(r"/in/a\b", "/in", "IN", '/'), r"${IN}/a\b");
    }
}
