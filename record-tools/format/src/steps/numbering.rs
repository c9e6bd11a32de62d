//! The IDs of the lines that have none: their words, and their order among lines with those words.

use std::sync::LazyLock;

use dacapo_target::NodePath;
use foldhash::HashMap;
use regex::Regex;

use super::parse::Step;
use super::path::{parse_path, spell_path};
use crate::id::Id;

/// What to do when a hand-written line would get another ID, as its words have changed or a line
/// like it has gone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ids {
    /// It takes the new one. The baseline and the answers must then [follow](super::Renamed).
    Renewed,
    /// It keeps the old one, in brackets at its end.
    Pinned,
}

/// How many lines so far have had each stem.
#[derive(Debug, Default)]
pub(super) struct Numbering(HashMap<String, usize>);

impl Numbering {
    /// The ID that a step would have as the next one, on line `number`.
    pub(super) fn peek(&self, step: &Step, number: usize) -> Id {
        match (&step.tail.id, step.tail.line) {
            (Some(id), None) => id.clone(),
            (Some(id), Some(number)) => Id::of_line(&id.key(), number),
            (None, _) => {
                let stem = step.stem();
                match self.0.get(&stem) {
                    None => Id::of_line(&stem, number),
                    Some(earlier) => Id::of_line(&format!("{stem} ({})", earlier + 1), number),
                }
            }
        }
    }

    /// Gives the next step its ID.
    pub(super) fn assign(&mut self, step: &mut Step, number: usize) {
        step.interaction.id = self.peek(step, number);
        if step.tail.id.is_none() {
            *self.0.entry(step.stem()).or_default() += 1;
        }
    }
}

/// The key of a part's line, such as `SignIn:type Box/User ~3fa2 (2)`, once its path is renamed.
pub(crate) fn with_path_renamed(
    key: &str,
    rename: impl Fn(&NodePath) -> Option<NodePath>,
) -> Option<String> {
    static KEY: LazyLock<Regex> = LazyLock::new(|| {
        let pattern = r"(?s)^.*?:[a-z-]+ (?<path>.+?)( ~[0-9a-f]{4})?( \(\d+\))?$";
        Regex::new(pattern).expect("it is a regular expression")
    });
    let path = KEY.captures(key)?.name("path")?;
    let renamed = spell_path(&rename(&parse_path(path.as_str()))?);
    let mut key = key.to_owned();
    key.replace_range(path.range(), &renamed);
    Some(key)
}
