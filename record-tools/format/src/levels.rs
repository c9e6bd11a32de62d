//! `capture.ver`: the format version, and the level of each component.

use std::io;
use std::path::Path;

use crate::files::{content_lines, read_optional};
use crate::{FORMAT_VERSION, NewFile, VERSION_FILE};

/// Why `capture.ver` cannot be used.
#[derive(Debug, thiserror::Error)]
#[expect(missing_docs)]
pub enum LevelsError {
    #[error(
        "{VERSION_FILE} says format {0}, and this dacapo reads up to format {FORMAT_VERSION}: use a newer dacapo"
    )]
    Newer(u64),
    #[error("{VERSION_FILE}, line {0}: expected `format = NUMBER` or `COMPONENT = LEVEL`")]
    Line(usize),
    #[error("{VERSION_FILE}: {0}")]
    Io(#[from] io::Error),
}

/// The components that took part in a capture, each with its level.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Levels(Vec<(String, String)>);

impl Levels {
    /// The levels of the scenario in `folder`. Without the file there are none, so none differs.
    pub fn read(folder: &Path) -> Result<Self, LevelsError> {
        let text = read_optional(&folder.join(VERSION_FILE))?.unwrap_or_default();
        let mut levels = Vec::new();
        for (number, line) in content_lines(&text) {
            let (name, level) = line.split_once('=').ok_or(LevelsError::Line(number))?;
            let (name, level) = (name.trim(), level.trim());
            if !name.eq_ignore_ascii_case("format") {
                levels.push((name.to_owned(), level.to_owned()));
                continue;
            }
            let version = level.parse().map_err(|_| LevelsError::Line(number))?;
            if version > FORMAT_VERSION.into() {
                return Err(LevelsError::Newer(version));
            }
        }
        Ok(Self(levels))
    }

    /// Replaces the file in `folder`.
    pub fn write(&self, folder: &Path) -> io::Result<()> {
        let lines: String = self
            .0
            .iter()
            .map(|(name, level)| format!("{name} = {level}\n"))
            .collect();
        NewFile::replace(
            &folder.join(VERSION_FILE),
            format!("format = {FORMAT_VERSION}\n{lines}").as_bytes(),
        )
    }

    /// A sentence for each component whose level is not what it was.
    pub fn differences(&self, current: &Self) -> Vec<String> {
        let differing = self.0.iter().filter_map(|(name, then)| {
            let (_, now) = current
                .0
                .iter()
                .find(|(other, _)| other.eq_ignore_ascii_case(name))?;
            (now != then).then(|| {
                format!("{name} was at level {then} when this was captured, and is now at {now}")
            })
        });
        differing.collect()
    }
}

impl<'a> FromIterator<(&'a str, &'a str)> for Levels {
    fn from_iter<I: IntoIterator<Item = (&'a str, &'a str)>>(levels: I) -> Self {
        let one_line = |text: &str| text.replace(['\r', '\n'], " ").trim().to_owned();
        Self(
            levels
                .into_iter()
                .map(|(name, level)| (one_line(name).replace('=', "-"), one_line(level)))
                .collect(),
        )
    }
}
