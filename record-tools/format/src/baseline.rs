//! `<Name>.effects`: what each interaction did, as text.

use std::collections::{HashMap, VecDeque};
use std::io;
use std::path::Path;

use crate::{Id, Interaction, NewFile, read_text};

const HEADER: &str = "# dacapo effects, format ";
const VERSION: u64 = 1;
const INDENT: &str = "    ";

/// Why a baseline cannot be used.
#[derive(Debug, thiserror::Error)]
#[expect(missing_docs)]
pub enum BaselineError {
    #[error("it does not start with `{HEADER}{VERSION}`")]
    Foreign,
    #[error("it is in format {0}, and this dacapo reads up to format {VERSION}: use a newer dacapo")]
    Newer(u64),
    #[error("line {0} is neither `[ID] words` nor an indented effect below one")]
    Line(usize),
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// The effects of a record's interactions. One that has none has no block.
#[derive(Debug, Default)]
pub struct Baseline {
    /// What has been added, to be written.
    text: String,
    /// What has been read, by ID, with the line where each block starts.
    blocks: HashMap<String, VecDeque<(usize, Vec<String>)>>,
}

impl Baseline {
    /// Reads a file. Blank lines, comments and the depth of indents do not matter.
    pub fn read(path: &Path) -> Result<Self, BaselineError> {
        let text = read_text(path)?;
        let mut lines = (1..).zip(text.lines().map(str::trim_end)).filter(|(_, line)| !line.is_empty());
        let version = lines.next().and_then(|(_, line)| line.trim_start().strip_prefix(HEADER)?.parse().ok());
        match version.ok_or(BaselineError::Foreign)? {
            newer if newer > VERSION => return Err(BaselineError::Newer(newer)),
            _ => {}
        }
        let mut blocks: Vec<(&str, usize, Vec<String>)> = Vec::new();
        for (number, line) in lines.filter(|(_, line)| !line.starts_with('#')) {
            match (line.strip_prefix('[').and_then(|rest| rest.split_once(']')), blocks.last_mut()) {
                (Some((id, _)), _) => blocks.push((id, number, Vec::new())),
                (None, Some((.., effects))) if line.starts_with(char::is_whitespace) => {
                    effects.push(line.trim_start().to_owned())
                }
                _ => return Err(BaselineError::Line(number)),
            }
        }
        let mut baseline = Self::default();
        for (id, number, effects) in blocks {
            baseline.blocks.entry(id.to_owned()).or_default().push_back((number, effects));
        }
        Ok(baseline)
    }

    /// Takes out the effects that were read for an interaction, without their indents.
    pub fn take(&mut self, id: &Id) -> Vec<String> {
        self.blocks.get_mut(&spelling(id)).and_then(VecDeque::pop_front).unwrap_or_default().1
    }

    /// The ID of the first block that has not been taken.
    pub fn first_left(&self) -> Option<&str> {
        self.blocks.iter().filter_map(|(id, blocks)| Some((blocks.front()?.0, id.as_str()))).min().map(|(_, id)| id)
    }

    /// Adds an interaction's effects, each of which is one line.
    pub fn add(&mut self, interaction: &Interaction, effects: &[String]) {
        if !effects.is_empty() {
            self.text += &format!("\n[{}] {}\n", spelling(&interaction.id), interaction.words());
            self.text.extend(effects.iter().flat_map(|effect| [INDENT, effect, "\n"]));
        }
    }

    /// Replaces the file with what has been added.
    pub fn write(&self, path: &Path) -> io::Result<()> {
        NewFile::replace(path, format!("{HEADER}{VERSION}\n{}", self.text).as_bytes())
    }
}

fn spelling(id: &Id) -> String {
    id.to_string().replace('%', "%25").replace(']', "%5D").replace('\n', "%0A").replace('\r', "%0D")
}
