//! `<Name>.effects`: what each interaction did, as text.

use std::fmt;
use std::io;
use std::path::{Path, PathBuf};

use crate::{Id, Interaction, NewFile, Scenario, read_text};

const HEADER: &str = "# dacapo effects, format ";
const VERSION: u64 = 1;
const EXTENSION: &str = "effects";

/// Why a baseline cannot be used.
#[derive(Debug, thiserror::Error)]
#[expect(missing_docs)]
pub enum BaselineError {
    #[error("it does not start with `{HEADER}{VERSION}`")]
    Foreign,
    #[error(
        "it is in format {0}, and this dacapo reads up to format {VERSION}: use a newer dacapo"
    )]
    Newer(u64),
    #[error("line {0} is neither `[ID] words` nor an indented effect below one")]
    Line(usize),
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// The effects of a record's interactions, in order. One that has none has no block.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Baseline {
    /// The blocks.
    pub blocks: Vec<Block>,
}

/// What one interaction did.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Block {
    /// The interaction.
    pub id: Id,
    pub(crate) words: String,
    /// Each line ends with a line feed, and has no indent.
    pub(crate) effects: String,
}

impl Block {
    /// One line each, with no indent.
    pub fn effects(&self) -> impl Iterator<Item = &str> {
        self.effects.lines()
    }
}

/// Whether a line of effects is one line of the value that is named above it, as in `+3 "Bolt"`.
pub(crate) fn is_detail(line: &str) -> bool {
    let rest = line
        .strip_prefix(['+', '-'])
        .map(|rest| rest.trim_start_matches(|c: char| c.is_ascii_digit()));
    rest.is_some_and(|rest| rest.starts_with(" \""))
}

impl Baseline {
    /// Where the baseline of a record is, when that is not a scenario's own: `capture.effects` for `capture.rec`.
    pub fn beside(record: &Path) -> PathBuf {
        record.with_extension(EXTENSION)
    }

    /// Where the baseline of a record is: `OutputRef/<Name>.effects` for a scenario's own, and else beside it.
    pub fn of(record: &Path) -> PathBuf {
        Scenario::baselines_of(record).map_or_else(
            || Self::beside(record),
            |stem| stem.with_added_extension(EXTENSION),
        )
    }

    /// Reads a file. Blank lines, comments and the depth of indents do not matter.
    pub fn read(path: &Path) -> Result<Self, BaselineError> {
        let text = read_text(path)?;
        let mut lines = (1..)
            .zip(text.lines().map(str::trim_end))
            .filter(|(_, line)| !line.is_empty());
        let version = lines
            .next()
            .and_then(|(_, line)| line.trim_start().strip_prefix(HEADER)?.parse().ok());
        match version.ok_or(BaselineError::Foreign)? {
            newer if newer > VERSION => return Err(BaselineError::Newer(newer)),
            _ => {}
        }
        let mut blocks: Vec<Block> = Vec::new();
        for (number, line) in lines.filter(|(_, line)| !line.starts_with('#')) {
            match (
                line.strip_prefix('[').and_then(|rest| rest.split_once(']')),
                blocks.last_mut(),
            ) {
                (Some((id, words)), _) => {
                    blocks.push(Block {
                        id: read_id(id),
                        words: words.trim().to_owned(),
                        effects: String::new(),
                    });
                }
                (None, Some(block)) if line.starts_with(char::is_whitespace) => {
                    block.effects.extend([line.trim_start(), "\n"]);
                }
                _ => return Err(BaselineError::Line(number)),
            }
        }
        Ok(Self { blocks })
    }

    /// `None` if there is no such file.
    pub fn read_optional(path: &Path) -> Result<Option<Self>, BaselineError> {
        match Self::read(path) {
            Err(BaselineError::Io(error)) if error.kind() == io::ErrorKind::NotFound => Ok(None),
            read => read.map(Some),
        }
    }

    /// Adds an interaction's effects, each of which is one line.
    pub fn add(&mut self, interaction: &Interaction, effects: &[String]) {
        if !effects.is_empty() {
            let effects = effects
                .iter()
                .flat_map(|effect| [effect.trim(), "\n"])
                .collect();
            self.blocks.push(Block {
                id: interaction.id.clone(),
                words: interaction.words(),
                effects,
            });
        }
    }

    /// Replaces the file.
    pub fn write(&self, path: &Path) -> io::Result<()> {
        NewFile::replace(path, self.to_string().as_bytes())
    }
}

impl fmt::Display for Baseline {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{HEADER}{VERSION}")?;
        for block in &self.blocks {
            let id = ESCAPES
                .iter()
                .fold(block.id.to_string(), |id, (plain, spelt)| {
                    id.replace(plain, spelt)
                });
            writeln!(f, "\n[{id}] {}", block.words)?;
            for line in block.effects() {
                writeln!(f, "    {}{line}", if is_detail(line) { "  " } else { "" })?;
            }
        }
        Ok(())
    }
}

/// What an ID cannot hold between brackets.
const ESCAPES: [(&str, &str); 4] = [("%", "%25"), ("]", "%5D"), ("\n", "%0A"), ("\r", "%0D")];

fn read_id(text: &str) -> Id {
    if !text.contains('%') {
        return text.into();
    }
    ESCAPES
        .iter()
        .rev()
        .fold(text.to_owned(), |id, (plain, spelt)| {
            id.replace(spelt, plain)
        })
        .as_str()
        .into()
}
