//! The text of a baseline: a header, then a block of lines for each interaction.

use std::fmt;
use std::str::FromStr;

use super::folding::Folded;
use super::lines::{LINE_EDIT_INDENT, is_line_edit};
use crate::id::Id;

pub(super) const HEADER: &str = "# dacapo effects, format ";
/// Format 1 has neither the state at start-up nor digests.
const VERSION: u64 = 2;
const START_UP_WORDS: &str = "The application starts";
const INDENT: &str = "    ";

/// Why a text is no baseline.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[expect(missing_docs)]
pub enum ParseBaselineError {
    #[error("it does not start with `{HEADER}{VERSION}`")]
    Foreign,
    #[error(
        "it is in format {0}, and this dacapo reads up to format {VERSION}: use a newer dacapo"
    )]
    Newer(u64),
    #[error("line {0} is neither `[ID] words` nor an indented effect below one")]
    Line(usize),
}

/// The effects of a record's interactions, in order. One that has none has no block.
///
/// It is parsed from the text of its file, and displays as that.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Baseline {
    /// The blocks. That of [start-up](Id::start_up) comes first, if there is one.
    pub blocks: Vec<Block>,
    /// Whether it is in format 2.
    checks_start_up: bool,
}

/// What one interaction did.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Block {
    /// The interaction.
    pub id: Id,
    /// The interaction as a sentence, which is only for the reader.
    pub(crate) words: String,
    /// Each ends with a line feed, and has no indent. As one string they are quick to read.
    pub(super) lines: String,
}

impl Block {
    /// One line each, with no indent.
    pub fn effects(&self) -> impl Iterator<Item = &str> {
        self.lines.lines()
    }

    /// Its interaction as a sentence.
    pub fn words(&self) -> &str {
        &self.words
    }

    /// Whether it holds the state at start-up, and so is no interaction's.
    pub fn is_start_up(&self) -> bool {
        self.id.is_start_up()
    }

    /// The block that says of the same interaction that it does nothing.
    #[must_use]
    pub fn without_effects(&self) -> Self {
        Self::new(self.id.clone(), self.words.clone())
    }

    fn new(id: Id, words: String) -> Self {
        Self {
            id,
            words,
            lines: String::new(),
        }
    }

    /// An empty block, if the line is a heading such as `[CR1] Push "OK"`.
    fn from_heading(line: &str) -> Option<Self> {
        let (id, words) = line.strip_prefix('[')?.split_once(']')?;
        Some(Self::new(Id::from_bracketed(id), words.trim().to_owned()))
    }

    fn push_line(&mut self, line: &str) {
        self.lines.push_str(line.trim());
        self.lines.push('\n');
    }
}

impl Baseline {
    /// Whether the state at start-up is compared. If it then has no block, there must be nothing.
    pub fn checks_start_up(&self) -> bool {
        self.checks_start_up || self.blocks.first().is_some_and(Block::is_start_up)
    }

    /// One of the same format that has no blocks.
    #[must_use]
    pub fn emptied(&self) -> Self {
        Self {
            blocks: Vec::new(),
            checks_start_up: self.checks_start_up(),
        }
    }

    /// The same, except that it says nothing of start-up.
    #[must_use]
    pub fn without_start_up(&self) -> Self {
        Self {
            blocks: self.steps().cloned().collect(),
            checks_start_up: false,
        }
    }

    /// The blocks of interactions.
    pub fn steps(&self) -> impl Iterator<Item = &Block> {
        self.blocks.iter().filter(|block| !block.is_start_up())
    }

    /// Adds the first block. `lines` come from [`start_up_lines`](crate::start_up_lines).
    pub fn add_start_up(&mut self, lines: &[String]) {
        self.checks_start_up = true;
        self.add(Id::start_up(), START_UP_WORDS.to_owned(), lines);
    }

    /// With its long lists [folded](Folded), if its format allows that. It must be masked first.
    #[must_use]
    pub fn folded(&self) -> Self {
        if !self.checks_start_up() {
            return self.clone();
        }
        let mut folded = self.emptied();
        for block in &self.blocks {
            // An empty block stays, as it overrides that of a part.
            let mut shorter = block.without_effects();
            for line in Folded::of(block.effects()).lines {
                shorter.push_line(&line);
            }
            folded.blocks.push(shorter);
        }
        folded
    }

    /// Adds the block of an interaction, unless it did nothing.
    ///
    /// `words` are the interaction's, and `lines` come from [`effect_lines`](crate::effect_lines).
    pub fn add(&mut self, id: Id, words: String, lines: &[String]) {
        if lines.is_empty() {
            return;
        }
        let mut block = Block::new(id, words);
        for line in lines {
            block.push_line(line);
        }
        self.blocks.push(block);
    }

    /// Passes each heading's words, and each line from its first value on, through `mask`.
    pub fn mask(&mut self, mask: impl Fn(String) -> String) {
        for block in &mut self.blocks {
            let mut masked = Block::new(block.id.clone(), mask(block.words.clone()));
            for line in block.effects() {
                let (names, values) = line.split_at(line.find('"').unwrap_or(line.len()));
                masked.push_line(&format!("{names}{}", mask(values.to_owned())));
            }
            *block = masked;
        }
    }
}

impl FromStr for Baseline {
    type Err = ParseBaselineError;

    /// Blank lines, comments and the depth of indents do not matter.
    fn from_str(text: &str) -> Result<Self, ParseBaselineError> {
        let numbered = (1..).zip(text.lines().map(str::trim_end));
        let mut lines = numbered.filter(|(_, line)| !line.is_empty());
        let (_, header) = lines.next().ok_or(ParseBaselineError::Foreign)?;
        let version = version_in(header).ok_or(ParseBaselineError::Foreign)?;
        if version > VERSION {
            return Err(ParseBaselineError::Newer(version));
        }

        let mut blocks: Vec<Block> = Vec::new();
        for (number, line) in lines {
            if line.starts_with('#') {
                continue;
            }
            if let Some(block) = Block::from_heading(line) {
                blocks.push(block);
            } else if line.starts_with(char::is_whitespace)
                && let Some(block) = blocks.last_mut()
            {
                block.push_line(line);
            } else {
                return Err(ParseBaselineError::Line(number));
            }
        }
        Ok(Self {
            blocks,
            checks_start_up: version > 1,
        })
    }
}

impl fmt::Display for Baseline {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let version = if self.checks_start_up() { VERSION } else { 1 };
        writeln!(f, "{HEADER}{version}")?;
        for block in &self.blocks {
            writeln!(f, "\n[{}] {}", block.id.bracketed(), block.words)?;
            for line in block.effects() {
                if is_line_edit(line) {
                    writeln!(f, "{INDENT}{LINE_EDIT_INDENT}{line}")?;
                } else {
                    writeln!(f, "{INDENT}{line}")?;
                }
            }
        }
        Ok(())
    }
}

fn version_in(header: &str) -> Option<u64> {
    header.trim_start().strip_prefix(HEADER)?.parse().ok()
}
