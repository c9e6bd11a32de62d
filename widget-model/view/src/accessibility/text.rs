//! Text as AccessKit takes it: in runs, through which a client reads by character, word and line.

use accesskit::{Node, NodeId, Role, TextPosition};
use iced::widget::text_input::Value;
use iced::widget::text_input::cursor::{Cursor, State};
use unicode_segmentation::UnicodeSegmentation;

use super::accessible::{TextSelection, digest};

/// AccessKit counts a run's characters, and a character's bytes, in one byte.
const LONGEST: usize = u8::MAX as usize;

/// A line, or a part of a long one.
#[derive(Default)]
struct Run {
    /// Its offset in the whole text.
    start: usize,
    text: String,
    character_lengths: Vec<u8>,
    word_starts: Vec<u8>,
}

impl Run {
    fn ends_line(&self) -> bool {
        self.text.ends_with('\n')
    }
}

/// The runs of one node's text. There is always at least one.
pub(super) struct Runs {
    owner: NodeId,
    runs: Vec<Run>,
}

impl Runs {
    pub(super) fn new(owner: NodeId, text: &str) -> Self {
        let mut runs = Vec::new();
        let mut run = Run::default();
        let mut follows_space = true;
        for character in text.graphemes(true).flat_map(within_limit) {
            let is_space = character.chars().all(char::is_whitespace);
            if follows_space && !is_space {
                run.word_starts.push(run.character_lengths.len() as u8);
            }
            follows_space = is_space;
            run.text.push_str(character);
            run.character_lengths.push(character.len() as u8);
            if run.ends_line() || run.character_lengths.len() == LONGEST {
                let next = Run {
                    start: run.start + run.text.len(),
                    ..Run::default()
                };
                runs.push(std::mem::replace(&mut run, next));
            }
        }
        // An empty last line is a place for the caret.
        if !run.text.is_empty() || runs.last().is_none_or(Run::ends_line) {
            runs.push(run);
        }
        Self { owner, runs }
    }

    pub(super) fn selection(&self, selection: TextSelection) -> accesskit::TextSelection {
        accesskit::TextSelection {
            anchor: self.position(selection.anchor),
            focus: self.position(selection.caret),
        }
    }

    pub(super) fn nodes(&self) -> impl Iterator<Item = (NodeId, Node)> {
        self.runs.iter().enumerate().map(|(index, run)| {
            let mut node = Node::new(Role::TextRun);
            node.set_value(run.text.as_str());
            node.set_character_lengths(run.character_lengths.as_slice());
            node.set_word_starts(run.word_starts.as_slice());
            if index > 0 && !self.runs[index - 1].ends_line() {
                node.set_previous_on_line(self.id(index - 1));
            }
            if index + 1 < self.runs.len() && !run.ends_line() {
                node.set_next_on_line(self.id(index + 1));
            }
            (self.id(index), node)
        })
    }

    fn id(&self, index: usize) -> NodeId {
        NodeId(digest((self.owner, "run", index)))
    }

    fn position(&self, offset: usize) -> TextPosition {
        let index = self.runs.partition_point(|run| run.start <= offset) - 1;
        let run = &self.runs[index];
        let mut end = run.start;
        let before = run.character_lengths.iter().take_while(|length| {
            end += usize::from(**length);
            end <= offset
        });
        TextPosition {
            node: self.id(index),
            character_index: before.count(),
        }
    }
}

/// A character with hundreds of accents is given as its code points.
fn within_limit(character: &str) -> impl Iterator<Item = &str> {
    let is_too_long = character.len() > LONGEST;
    character.split_inclusive(move |_| is_too_long)
}

/// What iced's caret selects in a field that shows this text.
pub(super) fn selection_at(caret: Cursor, text: &str) -> TextSelection {
    let offset = |characters| text.graphemes(true).take(characters).map(str::len).sum();
    let (anchor, caret) = match caret.state(&Value::new(text)) {
        State::Index(index) => (index, index),
        State::Selection { start, end } => (start, end),
    };
    TextSelection {
        anchor: offset(anchor),
        caret: offset(caret),
    }
}

/// D-Bus drops a connection that sends a NUL. A space keeps every offset as it is.
pub(super) fn without_nul(text: &str) -> String {
    text.replace('\0', " ")
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn nodes_of(text: &str) -> Vec<Node> {
        let runs = Runs::new(NodeId(1), text);
        runs.nodes().map(|(_, node)| node).collect()
    }

    #[test]
    fn each_line_is_a_run_with_its_words() {
        let nodes = nodes_of("né  à\nParis\n");
        let lines: Vec<_> = nodes.iter().filter_map(Node::value).collect();
        assert_eq!(lines, ["né  à\n", "Paris\n", ""]);
        assert_eq!(nodes[0].word_starts(), [0, 4]);
    }

    #[test]
    fn an_offset_in_bytes_becomes_a_character_of_its_line() {
        let runs = Runs::new(NodeId(1), "a\néé");
        let position = runs.position(4);
        assert_eq!(position.node, runs.id(1));
        assert_eq!(position.character_index, 1);
    }

    proptest! {
        #[test]
        fn runs_hold_any_text_whole(
            characters in prop::collection::vec(any::<char>(), 0..600),
            accents in 0..300_usize,
        ) {
            let text = String::from_iter(characters) + &"\u{301}".repeat(accents);
            let mut joined = String::new();
            for node in nodes_of(&text) {
                let value = node.value().unwrap();
                let lengths = node.character_lengths().iter().map(|length| usize::from(*length));
                prop_assert_eq!(lengths.sum::<usize>(), value.len());
                joined += value;
            }
            prop_assert_eq!(joined, text);
        }
    }
}
