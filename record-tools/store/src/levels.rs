//! `capture.ver`: the format version, and the level of each component.

use std::io;
use std::path::Path;

use dacapo_format::FORMAT_VERSION;

use crate::layout::VERSION_FILE;
use crate::text_file::{content_lines, read_optional, read_text};

/// The one name in the file that is no component's.
const FORMAT_KEY: &str = "format";

/// Why `capture.ver` cannot be used.
#[derive(Debug, thiserror::Error)]
#[expect(missing_docs)]
pub enum LevelsError {
    #[error(
        "{VERSION_FILE} says format {0}, and this dacapo reads up to format {FORMAT_VERSION}: \
         use a newer dacapo"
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
            let name = name.trim();
            let level = level.trim();
            if name.eq_ignore_ascii_case(FORMAT_KEY) {
                let version = level.parse().map_err(|_| LevelsError::Line(number))?;
                if version > u64::from(FORMAT_VERSION) {
                    return Err(LevelsError::Newer(version));
                }
            } else {
                levels.push((name.to_owned(), level.to_owned()));
            }
        }
        Ok(Self(levels))
    }

    /// The text of a file to replace the one in `folder`, whose comments it starts with.
    pub fn text(&self, folder: &Path) -> String {
        let earlier = read_text(&folder.join(VERSION_FILE)).unwrap_or_default();
        let mut text = String::new();
        for comment in earlier.lines().filter(|line| line.trim().starts_with('#')) {
            text += &format!("{comment}\n");
        }
        text += &format!("{FORMAT_KEY} = {FORMAT_VERSION}\n");
        for (name, level) in &self.0 {
            text += &format!("{name} = {level}\n");
        }
        text
    }

    /// A sentence for each component whose level is not what it was.
    pub fn differences(&self, current: &Self) -> Vec<String> {
        let mut sentences = Vec::new();
        for (name, then) in &self.0 {
            if let Some(now) = current.level_of(name)
                && now != then
            {
                sentences.push(format!(
                    "{name} was at level {then} when this was captured, and is now at {now}"
                ));
            }
        }
        sentences
    }

    fn level_of(&self, component: &str) -> Option<&str> {
        let (_, level) = self
            .0
            .iter()
            .find(|(name, _)| name.eq_ignore_ascii_case(component))?;
        Some(level)
    }
}

/// Each name and level is made what the file can hold, so that it compares equal once read back.
impl<'a> FromIterator<(&'a str, &'a str)> for Levels {
    fn from_iter<I: IntoIterator<Item = (&'a str, &'a str)>>(levels: I) -> Self {
        let storable = levels
            .into_iter()
            .map(|(name, level)| (one_line(name).replace('=', "-"), one_line(level)));
        Self(storable.collect())
    }
}

fn one_line(text: &str) -> String {
    text.replace(['\r', '\n'], " ").trim().to_owned()
}
