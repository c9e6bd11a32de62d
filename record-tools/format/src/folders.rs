//! `capture.env`: the authorised folders, and paths stored relative to them.

use std::path::{Component, Path, PathBuf};
use std::{fs, io};

use crate::files::{content_lines, read_optional};
use crate::{ENV_FILE, NewFile};

const DEFAULTS: [(&str, Access); 3] = [
    ("ADL_ODT_IN", Access::Read),
    ("ADL_ODT_OUT", Access::Write),
    ("ADL_ODT_TMP", Access::Write),
];

/// What may be done with the files in a folder. Writing includes reading.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[expect(missing_docs)]
pub enum Access {
    Read,
    Write,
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
            Some(text) => content_lines(text).map(parse).collect::<Result<_, _>>()?,
            None => DEFAULTS.to_vec(),
        };
        let folders = entries.into_iter().map(|(name, access)| {
            let known = DEFAULTS
                .iter()
                .map(|(known, _)| *known)
                .find(|known| known.eq_ignore_ascii_case(name));
            let variable = known.unwrap_or(name).to_owned();
            let place = lookup(&variable)
                .filter(|value| !value.is_empty())
                .map(|value| real(value.as_ref()));
            Folder {
                variable,
                access,
                place,
            }
        });
        Ok(Self(folders.collect()))
    }

    /// Replaces the file in `folder`.
    pub fn write(&self, folder: &Path) -> io::Result<()> {
        let verb = |access| {
            if access == Access::Read {
                "read"
            } else {
                "write"
            }
        };
        let lines: String = self
            .0
            .iter()
            .map(|f| format!("{} {}\n", verb(f.access), f.variable))
            .collect();
        NewFile::replace(&folder.join(ENV_FILE), lines.as_bytes())
    }

    /// The variables that allow this access and are set, each with its folder.
    pub fn places(&self, access: Access) -> impl Iterator<Item = (&str, &Path)> {
        let allowed = self.0.iter().filter(move |folder| folder.access >= access);
        allowed.filter_map(|folder| Some((folder.variable.as_str(), folder.place.as_deref()?)))
    }

    /// A path as a record holds it, such as `${ADL_ODT_IN}/parts/a.json`.
    pub fn store(&self, path: &Path, access: Access) -> Result<String, PathError> {
        let real = real(path);
        let inside = self
            .places(access)
            .filter_map(|(variable, place)| Some((variable, real.strip_prefix(place).ok()?)));
        let (variable, rest) = inside
            .min_by_key(|(_, rest)| rest.components().count())
            .ok_or_else(|| self.outside(&path.display().to_string(), access))?;
        let names: Option<Vec<&str>> = rest.iter().map(|name| name.to_str()).collect();
        let names = names.ok_or_else(|| PathError::NotUnicode(path.display().to_string()))?;
        Ok(names
            .iter()
            .fold(format!("${{{variable}}}"), |stored, name| {
                format!("{stored}/{name}")
            }))
    }

    /// The reverse of [`store`](Self::store).
    pub fn resolve(&self, stored: &str, access: Access) -> Result<PathBuf, PathError> {
        let outside = || self.outside(stored, access);
        let (variable, rest) = stored
            .strip_prefix("${")
            .and_then(|rest| rest.split_once('}'))
            .ok_or_else(outside)?;
        let folder = self
            .0
            .iter()
            .find(|f| f.variable == variable && f.access >= access)
            .ok_or_else(outside)?;
        let place = folder
            .place
            .as_ref()
            .ok_or_else(|| PathError::Unset(variable.to_owned()))?;
        let path = real(&place.join(rest.trim_start_matches('/')));
        if path.starts_with(place) {
            Ok(path)
        } else {
            Err(outside())
        }
    }

    /// Text with each folder replaced by its variable, so that it reads the same in any checkout.
    pub fn mask(&self, text: String) -> String {
        if !text.contains(std::path::MAIN_SEPARATOR) {
            return text;
        }
        let mut places: Vec<_> = self.places(Access::Read).collect();
        places.sort_by_key(|(_, place)| usize::MAX - place.as_os_str().len());
        places.iter().fold(text, |text, (variable, place)| {
            text.replace(&*place.to_string_lossy(), &format!("${{{variable}}}"))
        })
    }

    fn outside(&self, path: &str, access: Access) -> PathError {
        let allowed = self.0.iter().filter(|folder| folder.access >= access);
        PathError::Outside {
            path: path.to_owned(),
            verb: if access == Access::Read {
                "open"
            } else {
                "save"
            },
            folders: allowed
                .map(|folder| format!("${}", folder.variable))
                .collect::<Vec<_>>()
                .join(", "),
        }
    }
}

fn parse((number, line): (usize, &str)) -> Result<(&str, Access), FoldersError> {
    let (verb, variable) = line
        .split_once(char::is_whitespace)
        .ok_or(FoldersError::Line(number))?;
    let variable = variable.trim().trim_start_matches('$');
    let is_name = variable
        .chars()
        .all(|c| c.is_ascii_alphanumeric() || c == '_');
    match verb.to_ascii_lowercase().as_str() {
        "read" if is_name => Ok((variable, Access::Read)),
        "write" if is_name => Ok((variable, Access::Write)),
        _ => Err(FoldersError::Line(number)),
    }
}

/// Where a path really leads: through links and `..`, in the letter case on disk. It need not exist.
fn real(path: &Path) -> PathBuf {
    let absolute = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    fs::canonicalize(&absolute).unwrap_or_else(|_| {
        absolute
            .components()
            .fold(PathBuf::new(), |mut real, part| {
                if part == Component::ParentDir {
                    real.pop();
                    return real;
                }
                real.push(part);
                // A link to a file that does not exist yet is still followed by a save.
                let dangling = || Some(real.parent()?.join(fs::read_link(&real).ok()?));
                fs::canonicalize(&real)
                    .ok()
                    .or_else(|| dangling().map(|target| without_dots(&target)))
                    .unwrap_or(real)
            })
    })
}

fn without_dots(path: &Path) -> PathBuf {
    path.components().fold(PathBuf::new(), |mut plain, part| {
        match part {
            Component::ParentDir => drop(plain.pop()),
            _ => plain.push(part),
        }
        plain
    })
}
